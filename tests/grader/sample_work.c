#include "tests/grader/sample_work.h"

#include "exam/words.h"
#include "formats/files/input.h"
#include "generator/draw.h"
#include "grader/reading/conclusion.h"
#include "tests/solver/solved.h"

static void add_task(Paper *paper, const char *name, const char *flags, const char *const *asks)
{
    const Wording *wording = wording_builtin(LANGUAGE_RU);
    const Drawer *const *drawer = drawers;
    while (!g_str_equal((*drawer)->kind->name, name))
        drawer++;
    const Kind *kind = (*drawer)->kind;
    g_autoptr(Problem) problem = solved(kind, flags);

    Task *task = task_new((int)paper->tasks->len + 1, name);
    g_autofree char *title = kind_key(kind, "title");
    task->statement = doc_new();
    WORDING_ADD(wording, task->statement, "paper.task", ARG("number", task->number),
                ARG("title", wording_phrase(wording, title)));
    (*drawer)->state(problem->params, wording, task->statement);
    task->questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    for (int i = 0; asks[i]; i++) {
        g_autofree char *label = g_strdup_printf("%d.%d", task->number, i + 1);
        g_ptr_array_add(task->questions,
                        problem_question(problem, kind_result(kind, asks[i]), label, wording));
    }
    task->keys = problem_keys(problem, task->questions, NULL);
    g_ptr_array_add(paper->tasks, task);
}

/* Shared memory holds 4 blocks of 12 warps, which is 48 warps of 64. */
static Paper *sample_paper(void)
{
    Paper *paper = paper_new("AAAAA-BBBBB", PAPER_EXAM, 1);
    add_task(paper, "occupancy", "--device 5.0 --threads 384 --regs 16 --shared 16384",
             WORDS("occupancy", "blocks"));
    add_task(paper, "banks", "--index '8 * tid'", WORDS("degree"));
    return paper;
}

GPtrArray *sample_work_read(const char *text, GPtrArray *warnings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(Book) book = input_read(bytes, NULL, &error);
    assert_ok(error);
    GPtrArray *submissions = submissions_read(book, warnings, &error);
    assert_ok(error);
    return submissions;
}

static void append_answers(GString *out, const Submission *submission, const Paper *paper)
{
    g_autoptr(Conclusion) conclusion = conclusion_new(submission, paper, NULL);
    guint index = 0;
    for (guint i = 0; i < paper->tasks->len; i++) {
        const GPtrArray *questions = ((const Task *)paper->tasks->pdata[i])->questions;
        for (guint j = 0; j < questions->len; j++) {
            const Given *given = &g_array_index(conclusion->givens, Given, index++);
            const char *text = given->text ? given->text : "";
            bool unreadable =
                answer_read(questions->pdata[j], text, &(Value){0}, NULL) == READING_UNREADABLE;
            g_string_append_printf(out, "|%s", given->doubt || unreadable ? "?" : text);
        }
    }
}

char *sample_work_summary(const char *text)
{
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GPtrArray) submissions = sample_work_read(text, warnings);
    g_autoptr(Paper) paper = sample_paper();
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < submissions->len; i++) {
        g_autoptr(json_t) stored = submission_to_json(submissions->pdata[i]);
        g_autoptr(Submission) submission = submission_from_json(stored);
        g_string_append_printf(out, "%s%s", i ? "\n" : "",
                               submission->name ? submission->name : "");
        append_answers(out, submission, paper);
    }
    return g_string_free(out, FALSE);
}
