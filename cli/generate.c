#include "cli/cli.h"
#include "exam/students/roster.h"
#include "generator/issue.h"
#include "generator/papers.h"
#include "publish/practice.h"

typedef struct {
    char *format, *encoding;
    bool json;
} Flags;

static const Field fields[] = {
    {"format", FIELD_TEXT, offsetof(Flags, format)},
    {"encoding", FIELD_TEXT, offsetof(Flags, encoding)},
    {"json", FIELD_SWITCH, offsetof(Flags, json)},
    {0},
};

static void print_json(const GPtrArray *students)
{
    g_autoptr(json_t) json = json_pack("{s:[]}", "students");
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        json_array_append_new(json_object_get(json, "students"),
                              json_pack("{s:o, s:o, s:o, s:i, s:s}", "id", json_text(student->id),
                                        "name", json_text(student->name), "group",
                                        json_text(student->group), "variant", student->variant,
                                        "paper", student->paper));
    }
    cli_print_json(json);
}

/* Without a class list, the files are made again from the record. */
static bool issue(Exam *exam, const char *path, const Flags *flags, IssueCounts *counts,
                  GError **error)
{
    if (!path)
        return true;
    g_autoptr(GPtrArray) warnings = message_list_new();
    RosterOptions options = {(int)exam->settings->variants, flags->encoding};
    g_autoptr(GPtrArray) roster = roster_read(path, &options, warnings, error);
    bool issued = roster && issue_papers(exam, roster, counts, warnings, error) &&
                  practice_check_posted(exam, PAPER_EXAM, warnings, error);
    cli_warn_all(warnings);
    return issued;
}

Status command_generate(Call *call, GError **error)
{
    enum { ALL_FORMATS = FORMAT_BIT(FORMAT_COUNT) - 1 };
    Flags flags;
    Formats formats;
    if (!cli_parse(call, fields, &flags, 1, 2, error) ||
        !cli_formats(flags.format, ALL_FORMATS, ALL_FORMATS, &formats, error))
        return STATUS_FAILED;
    const char *dir = call->words[0], *roster = call->words[1];
    if (!roster && !exam_has_record(dir)) {
        (void)FAIL_USAGE(error, "generate.no-roster");
        return STATUS_FAILED;
    }

    IssueCounts counts = {0};
    g_autoptr(Exam) exam = exam_open(dir, roster ? EXAM_ISSUE : EXAM_WRITE, error);
    if (exam && exam->loss)
        cli_warn(exam->loss);
    if (!exam || !issue(exam, roster, &flags, &counts, error) ||
        !papers_write(exam, formats, error))
        return STATUS_FAILED;
    g_autoptr(GPtrArray) everyone = record_students(exam->record);
    g_autoptr(GPtrArray) students = student_list_enrolled(everyone);
    if (!exam_commit(exam, "generate", error))
        return STATUS_FAILED;

    if (flags.json)
        print_json(students);
    else
        SAY("generate.done", ARG("dir", dir), ARG("students", students->len),
            ARG("new", counts.new_students), ARG("corrected", counts.corrected_students),
            ARG("unlisted", counts.unlisted_students), ARG("papers", counts.new_papers));
    return STATUS_DONE;
}
