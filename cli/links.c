#include "publish/links.h"
#include "cli/cli.h"
#include "grader/identity/student_index.h"
#include "grader/quote.h"
#include "web/http/http.h"

typedef struct {
    char *replace;
    bool json;
} Flags;

static const Field fields[] = {
    {"replace", FIELD_TEXT, offsetof(Flags, replace)},
    {"json", FIELD_SWITCH, offsetof(Flags, json)},
    {0},
};

static const char *base_url(const Exam *exam)
{
    static const char local[] = "http://" HTTP_HOST ":" HTTP_PORT;
    if (exam->settings->server.url)
        return exam->settings->server.url;
    g_autoptr(Message) warning = MESSAGE("links.no-url", ARG("url", local));
    cli_warn(warning);
    return local;
}

static const Student *replace(Exam *exam, const GPtrArray *students, const char *word,
                              GError **error)
{
    g_autoptr(StudentIndex) student_index = student_index_new(students, exam->settings->personal);
    const Student *student = student_index_find(student_index, word, error);
    if (!student)
        return NULL;
    g_autofree char *who = quote_student(student);
    if (student->withdrawn) {
        (void)FAIL(error, "withdraw.is-withdrawn", ARG("student", who));
        return NULL;
    }
    if (!link_renew(exam->record, student, error))
        return NULL;
    g_autoptr(Message) entry = MESSAGE("links.replaced", ARG("student", who));
    record_log(exam->record, student->number, NULL, entry);
    return student;
}

static void print_json(Record *record, const GPtrArray *students, const char *url)
{
    g_autoptr(json_t) json = json_pack("{s:[]}", "students");
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        g_autofree char *link = link_address(record, student, url);
        json_array_append_new(json_object_get(json, "students"),
                              json_pack("{s:o, s:o, s:o, s:o, s:o}", "id", json_text(student->id),
                                        "name", json_text(student->name), "group",
                                        json_text(student->group), "email",
                                        json_text(student->email), "link", json_text(link)));
    }
    cli_print_json(json);
}

Status command_links(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    if (!exam)
        return STATUS_FAILED;
    g_autoptr(GPtrArray) everyone = record_students(exam->record);
    g_autoptr(GPtrArray) students = student_list_enrolled(everyone);
    const Student *replaced = NULL;
    if (flags.replace && !(replaced = replace(exam, everyone, flags.replace, error)))
        return STATUS_FAILED;
    const char *url = base_url(exam);
    if (!links_write(exam, students, url, error) || !exam_commit(exam, "links", error))
        return STATUS_FAILED;

    if (flags.json) {
        print_json(exam->record, students, url);
        return STATUS_DONE;
    }
    g_autofree char *link = replaced ? link_address(exam->record, replaced, url) : NULL;
    SAY("links.done", ARG("dir", exam->dir), ARG("students", students->len),
        ARG("name", replaced ? replaced->name : NULL), ARG("link", link));
    return STATUS_DONE;
}
