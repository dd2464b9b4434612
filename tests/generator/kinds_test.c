/* Every kind, through thousands of seeds. A new kind is tested once the `full` preset has it. */
#include "document/doc_html.h"
#include "document/doc_store.h"
#include "document/doc_text.h"
#include "document/pdf/doc_pdf.h"
#include "exam/record/paper_storing.h"
#include "generator/form.h"
#include "generator/plan.h"
#include "generator/preset.h"
#include "grader/marking/mark.h"
#include "solver/kinds/lab.h"
#include "solver/kinds/manual.h"
#include "solver/solution.h"
#include "tests/support/seeds.h"
#include "tests/support/test.h"

/* Each row takes its share of the papers, so that none runs long. PDFs and forms are slower. */
enum { ROWS = 20, PAPERS_IN_ROW = TEST_SEEDS(100), PRINTED_IN_ROW = 2 };

TEST(the_two_lists_of_kinds_match)
{
    int count = 0;
    for (; kinds[count] && drawers[count]; count++)
        ck_assert_ptr_eq(drawers[count]->kind, kinds[count]);
    ck_assert(count > 0 && !kinds[count] && !drawers[count]);
}

TEST_ROWS(the_full_preset_has_every_kind_that_marks_itself, LANGUAGE_COUNT)
{
    g_autoptr(Exam) exam = preset_exam(PRESET_FULL, (Language)row);
    for (const Kind *const *kind = kinds; *kind; kind++) {
        bool found = false;
        for (int number = 1; settings_task(exam->settings, number); number++)
            found |= g_str_equal(settings_task(exam->settings, number)->kind, (*kind)->name);
        ck_assert_msg(found != (*kind == &kind_lab || *kind == &kind_manual), "%s", (*kind)->name);
    }
}

static void check_options(const Question *question)
{
    for (guint i = 0; i < question->options->len; i++)
        for (guint j = 0; j < i; j++)
            ck_assert_str_ne(question_option(question, i)->text,
                             question_option(question, j)->text);
}

static Mark mark_alone(const Exam *exam, const Task *task, guint index, const char *text)
{
    const char *typed[KIND_MAX_RESULTS] = {0};
    typed[index] = text;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) marks = mark_task(task, typed, exam->settings, &error);
    assert_ok(error);
    const Mark *mark = &g_array_index(marks, Mark, index);
    return (Mark){mark->verdict, mark->share, .mistake = mark->mistake};
}

static Mark mark_value(const Exam *exam, const Task *task, guint index, const Value *value)
{
    const Question *question = task->questions->pdata[index];
    g_autofree char *text = question->type->print(question, value, exam->wording);
    return mark_alone(exam, task, index, text);
}

static void check_scores(const Exam *exam, const Task *task, guint index)
{
    const Question *question = task->questions->pdata[index];
    const GArray *right = ((const Key *)task->keys->pdata[index])->right;
    for (guint i = 0; i < right->len; i++)
        ck_assert_msg(mark_value(exam, task, index, &g_array_index(right, Value, i)).share == 1,
                      "%s of %s", question->name, task->params);

    Value wrong = question->type->wrong(question, &g_array_index(right, Value, 0));
    ck_assert_msg(mark_value(exam, task, index, &wrong).verdict == VERDICT_WRONG, "%s of %s",
                  question->name, task->params);
    ck_assert_int_eq(mark_alone(exam, task, index, "zzz ?").verdict, VERDICT_UNREADABLE);
    ck_assert_int_eq(mark_alone(exam, task, index, NULL).verdict, VERDICT_BLANK);
    if (question->type == &answer_percentage)
        ck_assert_double_ge(fraction_to_double(g_array_index(right, Value, 0).number), 2);
}

static void check_mistakes(const Exam *exam, const Task *task, const Problem *problem, guint index)
{
    const Question *question = task->questions->pdata[index];
    for (guint i = 0; i < problem->findings->len; i++) {
        const Finding *finding = &g_array_index(problem->findings, Finding, i);
        if (finding->role != FINDING_MISTAKE ||
            finding->result != kind_result(problem->kind, question->name))
            continue;
        ck_assert_msg(wording_has(exam->wording, finding->mistake), "%s", finding->mistake);
        ck_assert_msg(mark_value(exam, task, index, &finding->value).share == 0, "%s pays in %s",
                      finding->mistake, task->params);
    }
}

static void check_task(const Exam *exam, const Task *task)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_load(task, &error);
    assert_ok(error);
    g_autoptr(json_t) params = problem_params(problem);
    g_autofree char *printed = json_print(params);
    ck_assert_str_eq(printed, task->params);
    for (guint i = 0; i < task->questions->len; i++) {
        g_autoptr(Key) key = problem_key(problem, task->questions->pdata[i]);
        ck_assert(key && key_same_answers(key, task->keys->pdata[i]));
        check_options(task->questions->pdata[i]);
        check_scores(exam, task, i);
        check_mistakes(exam, task, problem, i);
    }
}

/* Returns the solution as text, which holds the statements, the questions and the answers. */
static char *check_pages(const Exam *exam, const Paper *paper)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Doc) doc = solution_document(paper, NULL, exam->wording, &error);
    assert_ok(error);
    g_autofree char *html = doc_to_html(doc, "", exam->settings->language);
    char *text = doc_to_text(doc);
    ck_assert(g_utf8_validate(html, -1, NULL) && strstr(html, "<svg"));
    for (const char *const *trace = WORDS("{{", "}}", "**", "(null)", "nan ", "|--"); *trace;
         trace++)
        ck_assert_msg(!strstr(text, *trace), "%s in paper %s", *trace, paper->code);
    return text;
}

static void check_printing(const Exam *exam, const Paper *paper)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Doc) sheet = paper_document(paper, NULL, exam->wording);
    g_autoptr(Doc) solution = solution_document(paper, NULL, exam->wording, &error);
    doc_add_copy(sheet, solution);
    g_autoptr(GBytes) bytes = doc_to_pdf(sheet, "", &error);
    assert_ok(error);
    ck_assert(memcmp(g_bytes_get_data(bytes, NULL), "%PDF", 4) == 0);
    g_autofree char *path = test_path("form.xlsx");
    ck_assert(form_write(path, paper, NULL, exam->wording, &error));
}

static Paper *pass_through(Record *record, const Paper *paper)
{
    g_autoptr(GError) error = NULL;
    record_add_paper(record, paper);
    Paper *stored = record_paper(record, paper->code, PAPER_TEXT | PAPER_KEYS, &error);
    assert_ok(error);
    return stored;
}

TEST_ROWS(every_draw_is_sound, ROWS)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Exam) exam = preset_exam(PRESET_FULL, (Language)(row % LANGUAGE_COUNT));
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(Plan) plan = plan_new(exam, warnings, &error);
    g_autofree char *path = test_path("exam.db");
    g_autoptr(Record) record = plan ? record_open(path, true, &error) : NULL;
    assert_ok(error);
    ck_assert_uint_eq(warnings->len, 0);

    for (int i = 0; i < PAPERS_IN_ROW; i++) {
        g_autofree char *owner = g_strdup_printf("%d %d", row, i);
        g_autoptr(Paper) drawn = plan_draw_paper(plan, &(Seed){"kinds", owner, 1}, &error);
        assert_ok(error);
        g_autoptr(Paper) stored = pass_through(record, drawn);
        g_autofree char *before = check_pages(exam, drawn), *after = check_pages(exam, stored);
        ck_assert(g_str_equal(before, after));
        for (guint task = 0; task < stored->tasks->len; task++)
            check_task(exam, stored->tasks->pdata[task]);
        if (i < PRINTED_IN_ROW)
            check_printing(exam, stored);
    }
}
