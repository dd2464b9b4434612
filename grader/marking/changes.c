/* The record keeps each student's last result as JSON, only to compare the next one with. When the
 * points or the grade differ, the two are gone through answer by answer, and each that differs is
 * given its likeliest cause: its worth, a decision, another paper, another text, a doubt about the
 * text, or the key. */
#include "grader/marking/changes.h"

#include "exam/labs/lab.h"
#include "exam/record/marks.h"
#include "grader/marking/join.h"
#include "grader/quote.h"

/* An answer is stored as an array of these. */
enum { AT_POINTS, AT_WORTH, AT_VERDICT, AT_TYPED, AT_PAPER };

static json_t *result_to_json(const Results *results, const StudentResult *result)
{
    json_t *answers = json_array();
    for (guint i = 0; i < results->columns->len; i++) {
        const Score *score = &result->scores[i];
        json_array_append_new(
            answers,
            json_pack("[o, o, i, o, s]", json_quantity(score->points),
                      json_quantity(g_array_index(results->columns, AnswerColumn, i).points),
                      (int)score->mark.verdict, json_text(score->mark.typed), score->paper));
    }
    return json_pack("{s:b, s:o*, s:o, s:o, s:o, s:I, s:o}", "missing",
                     result->status == STUDENT_MISSING, "review",
                     result->status == STUDENT_REVIEW ? json_true() : NULL, "points",
                     json_quantity(result->points), "max", json_quantity(result->max_points),
                     "grade", json_text(result->grade ? result->grade->name : NULL), "work",
                     (json_int_t)(result->work ? result->work->number : 0), "answers", answers);
}

static bool differs_at(const json_t *old, const json_t *new, size_t at)
{
    return !json_equal(json_array_get(old, at), json_array_get(new, at));
}

static bool differs_in(const json_t *old, const json_t *new, const char *name)
{
    return !json_equal(json_object_get(old, name), json_object_get(new, name));
}

static Message *find_cause(const json_t *old, const json_t *new, const Score *score)
{
    Verdict before = (Verdict)json_integer_value(json_array_get(old, AT_VERDICT));
    Verdict now = score->mark.verdict;
    if (differs_at(old, new, AT_WORTH) && now == before)
        return MESSAGE("change.worth");
    if (now == VERDICT_VOID)
        return MESSAGE("change.voided", ARG("note", score->mark.note));
    if (score->mark.note && (now != VERDICT_UNREADABLE || task_is_lab(score->task)))
        return message_copy(score->mark.note);
    if (before == VERDICT_VOID || before == VERDICT_OVERRIDDEN)
        return MESSAGE("change.undone");
    if (differs_at(old, new, AT_PAPER))
        return MESSAGE("change.paper", ARG("code", score->paper));
    if (differs_at(old, new, AT_TYPED)) {
        g_autofree char *text = score->mark.typed ? quote_excerpt(score->mark.typed) : NULL;
        return MESSAGE("change.answer", ARG("text", text));
    }
    if (now == VERDICT_UNREADABLE)
        return MESSAGE("change.doubt", ARG("note", score->mark.note));
    if (before == VERDICT_UNREADABLE)
        return MESSAGE("change.no-doubt");
    return MESSAGE(before == VERDICT_FOLLOWS || now == VERDICT_FOLLOWS ? "change.follow"
                                                                       : "change.key");
}

static Message *find_reasons(const Results *results, const StudentResult *result, const json_t *old,
                             const json_t *new)
{
    Message *reasons = NULL;
    if (differs_in(old, new, "work")) {
        g_autofree char *file = result->work ? quote_line(result->work->name) : NULL;
        g_autoptr(Message) sources = join_describe(results, result->scores);
        reasons = sources ? MESSAGE("join.joined", ARG("sources", sources))
                          : MESSAGE("change.work", ARG("file", file));
        if (!result->work || !json_get_text(old, "grade"))
            return reasons;
    }
    for (guint i = 0; i < results->columns->len; i++) {
        const json_t *before = json_array_get(json_object_get(old, "answers"), i);
        const json_t *now = json_array_get(json_object_get(new, "answers"), i);
        const Score *score = &result->scores[i];
        bool was_void = json_integer_value(json_array_get(before, AT_VERDICT)) == VERDICT_VOID;
        if (!differs_at(before, now, AT_POINTS) && !differs_at(before, now, AT_WORTH) &&
            was_void == (score->mark.verdict == VERDICT_VOID))
            continue;
        g_autoptr(Message) cause = find_cause(before, now, score);
        quote_append(&reasons, "concern.lines",
                     MESSAGE("change.part",
                             ARG("label", g_array_index(results->columns, AnswerColumn, i).label),
                             ARG("before", json_number_value(json_array_get(before, AT_POINTS))),
                             ARG("after", score->points), ARG("cause", cause)));
    }
    return reasons ? reasons : MESSAGE(result->grade ? "change.scale" : "change.undone");
}

static Message *describe_mark(const json_t *json)
{
    if (json_object_get(json, "review"))
        return MESSAGE("change.review");
    const char *grade = json_get_text(json, "grade");
    return MESSAGE(grade ? "change.mark" : "change.no-mark", ARG("grade", grade),
                   ARG("points", json_number_value(json_object_get(json, "points"))),
                   ARG("max", json_number_value(json_object_get(json, "max"))));
}

static Message *describe(const Results *results, const StudentResult *result, GHashTable *reread,
                         const json_t *old, const json_t *new)
{
    bool moved = differs_in(old, new, "grade") ||
                 (result->grade && (differs_in(old, new, "points") || differs_in(old, new, "max")));
    bool was_missing = !old || json_is_true(json_object_get(old, "missing"));
    bool is_reread = reread && result->work && g_hash_table_contains(reread, &result->work->file);
    if (!moved || (was_missing && !(is_reread && result->grade)))
        return NULL;
    g_autofree char *student = quote_student(result->student);
    g_autoptr(Message) before = describe_mark(old);
    g_autoptr(Message) after = describe_mark(new);
    g_autoptr(Message) reasons = NULL;
    if (is_reread) {
        g_autofree char *file = quote_line(result->work->name);
        reasons = MESSAGE("change.reread", ARG("file", file));
    }
    if (!was_missing)
        quote_append(&reasons, "concern.lines", find_reasons(results, result, old, new));
    bool still_waits = json_object_get(old, "review") && json_object_get(new, "review");
    return MESSAGE(still_waits ? "change.still-review" : "change.whole", ARG("student", student),
                   ARG("before", before), ARG("after", after), ARG("reasons", reasons));
}

static void change_clear(void *data)
{
    message_free(((Change *)data)->message);
}

/* The result as new JSON, or NULL when the record has it so. `old` gets what the record has. */
static json_t *find_news(Record *record, const Results *results, const StudentResult *result,
                         json_t **old)
{
    g_autofree char *known = record_last_result_text(record, result->student->number);
    if (!known && result->status == STUDENT_MISSING)
        return NULL;
    g_autoptr(json_t) new = result_to_json(results, result);
    g_autofree char *text = json_print(new);
    if (known && g_str_equal(text, known))
        return NULL;
    *old = record_last_result(record, result->student->number);
    return g_steal_pointer(&new);
}

GArray *changes_note(Record *record, const Results *results, GHashTable *reread)
{
    GArray *changes = ARRAY_NEW(Change, change_clear);
    PTR_ARRAY_FOREACH (const StudentResult, result, results->students) {
        gint64 number = result->student->number;
        g_autoptr(json_t) old = NULL;
        g_autoptr(json_t) new = find_news(record, results, result, &old);
        if (!new)
            continue;
        Change change = {result->student, describe(results, result, reread, old, new)};
        if (change.message) {
            record_log(record, number, NULL, change.message);
            g_array_append_val(changes, change);
        }
        record_set_last_result(record, number, new);
    }
    return changes;
}
