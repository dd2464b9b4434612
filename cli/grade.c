#include "commands/marking/grade.h"
#include "cli/cli.h"
#include "cli/graded.h"
#include "grader/labs/lab_copying.h"
#include "grader/marking/join.h"
#include "grader/review/concern.h"
#include "grader/review/marks_book.h"

typedef struct {
    char *encoding, *format;
    bool json;
} GradeFlags;

static const Field fields[] = {
    {"encoding", FIELD_TEXT, offsetof(GradeFlags, encoding)},
    {"format", FIELD_TEXT, offsetof(GradeFlags, format)},
    {"json", FIELD_SWITCH, offsetof(GradeFlags, json)},
    {0},
};

static json_t *sources_to_json(const Results *results, const StudentResult *result)
{
    g_autoptr(GArray) sources = join_sources(results, result->scores);
    json_t *all = json_array();
    ARRAY_FOREACH (const Source, source, sources) {
        json_t *labels = json_array();
        for (guint j = 0; j < source->labels->len; j++)
            json_array_append_new(labels, json_text(source->labels->pdata[j]));
        json_array_append_new(all,
                              json_pack("{s:I, s:o, s:o}", "work", (json_int_t)source->work->number,
                                        "file", json_text(source->work->name), "labels", labels));
    }
    return all;
}

static json_t *student_to_json(const Results *results, const StudentResult *result)
{
    const Student *student = result->student;
    return json_pack("{s:o, s:o, s:o, s:s, s:o, s:o, s:o, s:o}", "id", json_text(student->id),
                     "name", json_text(student->name), "group", json_text(student->group), "status",
                     student_status_name(result->status), "points", json_quantity(result->points),
                     "max_points", json_quantity(result->max_points), "grade",
                     json_text(result->grade ? result->grade->name : NULL), "sources",
                     sources_to_json(results, result));
}

static json_t *notice_to_json(const char *file, const Student *student, const Message *message)
{
    g_autofree char *text = wording_message(wording_builtin(LANGUAGE_EN), message);
    return json_pack("{s:o, s:o, s:o, s:o}", "file", json_text(file), "message", json_text(text),
                     "id", json_text(student ? student->id : NULL), "name",
                     json_text(student ? student->name : NULL));
}

static json_t *problem_to_json(const Concern *concern)
{
    const Work *work = concern->work;
    json_t *answers = json_array(), *suggested = json_array();
    for (guint i = 0; work && i < concern->doubts->len; i++)
        json_array_append_new(answers, doubt_to_json(&g_array_index(concern->doubts, Doubt, i),
                                                     wording_builtin(LANGUAGE_EN)));
    for (guint i = 0; work && !concern->student && i < work->match.suggestions->len; i++) {
        const Student *student = work->match.suggestions->pdata[i];
        json_array_append_new(suggested, json_pack("{s:o, s:o, s:o}", "id", json_text(student->id),
                                                   "name", json_text(student->name), "group",
                                                   json_text(student->group)));
    }
    json_t *json = notice_to_json(concern->file, concern->student, concern->message);
    json_object_set_new(json, "work", work ? json_integer(work->number) : json_null());
    json_object_set_new(json, "answers", answers);
    json_object_set_new(json, "suggested", suggested);
    return json;
}

static void print_json(const Grading *grading)
{
    const Results *results = grading->results;
    json_t *students = json_array(), *problems = json_array(), *notes = json_array();
    json_t *changes = json_array();
    for (guint i = 0; i < results->students->len; i++)
        json_array_append_new(students, student_to_json(results, results->students->pdata[i]));
    ARRAY_FOREACH (const Concern, concern, results->concerns) {
        if (concern->needs_action)
            json_array_append_new(problems, problem_to_json(concern));
        else
            json_array_append_new(
                notes, notice_to_json(concern->file, concern->student, concern->message));
    }
    ARRAY_FOREACH (const Change, change, grading->changes)
        json_array_append_new(changes, notice_to_json("", change->student, change->message));
    g_autoptr(json_t) json = json_pack("{s:o, s:o, s:o, s:o}", "students", students, "problems",
                                       problems, "notes", notes, "changes", changes);
    cli_print_json(json);
}

/* With full marks there is nothing to put right, so the note is left to the gradebook. */
static bool is_worth_telling(const Results *results, const Concern *note)
{
    if (!note->is_routine || !note->student)
        return true;
    const StudentResult *result = results_of(results, note->student);
    return result->status != STUDENT_GRADED || result->points < result->max_points;
}

/* Only as many as leave the problems in sight. */
static void tell_notes(const Results *results)
{
    enum { MAX_NOTES = 10 };
    guint notes = 0;
    ARRAY_FOREACH (const Concern, concern, results->concerns) {
        g_autoptr(Message) what = concern_describe(concern);
        if (!concern->needs_action && is_worth_telling(results, concern) && ++notes <= MAX_NOTES)
            TELL("grade.note", ARG("what", what));
    }
    if (notes > MAX_NOTES)
        TELL("grade.more-notes", ARG("count", notes - MAX_NOTES));
}

static void tell_like_programs(const Exam *exam, const Results *results)
{
    g_autoptr(GArray) pairs = lab_copying_find(exam, results);
    if (pairs->len > 0)
        TELL("grade.like-programs", ARG("count", pairs->len),
             ARG("sheet", wording_phrase(exam->wording, "lab-report.like.title")));
}

/* A work gets one line, for the workbook and `show` have the rest. Other problems are told whole,
 * and last, where they are seen. */
static void tell_problems(const Exam *exam, const GArray *concerns)
{
    const Work *first = NULL;
    ARRAY_FOREACH (const Concern, concern, concerns) {
        if (!concern->work)
            continue;
        if (!first)
            TELL("grade.in-review");
        first = first ? first : concern->work;
        g_autoptr(Message) what = concern_summarise(concern);
        TELL("grade.item", ARG("what", what));
    }
    g_autofree char *book = exam_path(exam, MARKS_BOOK);
    if (first)
        TELL("grade.where", ARG("book", book), ARG("dir", exam->dir), ARG("work", first->number));

    ARRAY_FOREACH (const Concern, concern, concerns) {
        g_autoptr(Message) what = concern_describe(concern);
        if (concern->needs_action && !concern->work)
            TELL("grade.problem", ARG("what", what));
    }
}

static void print_summary(const Exam *exam, const Grading *grading, IntakeCounts files)
{
    const Results *results = grading->results;
    g_autofree char *folder = exam_path(exam, "results");
    SAY("grade.done", ARG("files", files.new_files + files.known_files),
        ARG("new", files.new_files), ARG("graded", results_count(results, STUDENT_GRADED)),
        ARG("review", results_count(results, STUDENT_REVIEW)),
        ARG("missing", results_count(results, STUDENT_MISSING)),
        ARG("problems", results_problems(results)), ARG("folder", folder));
}

Status run_grade(Call *call, GError **error)
{
    GradeFlags flags;
    if (!cli_parse(call, fields, &flags, 1, ANY_NUMBER, error))
        return STATUS_FAILED;
    GradeRequest request = {
        .dir = call->words[0],
        .paths = call->words + 1,
        .encoding = flags.encoding,
        .formats = flags.format,
    };
    g_autoptr(GradeResult) result = command_grade(&request, call->outcome, error);
    if (!result)
        return cli_finish(call->outcome, false);

    const Grading *grading = result->grading;
    graded_report(grading, flags.json ? cli_tell : cli_say);
    tell_notes(grading->results);
    tell_like_programs(result->exam, grading->results);
    tell_problems(result->exam, grading->results->concerns);
    if (flags.json)
        print_json(grading);
    else
        print_summary(result->exam, grading, result->files);
    return cli_finish(call->outcome, true);
}
