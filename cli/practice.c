#include "publish/practice.h"

#include <stdio.h>

#include "cli/cli.h"
#include "generator/preset.h"
#include "grader/quote.h"
#include "grader/reports/feedback.h"
#include "solver/solution.h"

enum { LAST_SET = 999999 };

typedef struct {
    Preset preset;
    Language language;
    gint64 task, set;
} Flags;

static const Field fields[] = {
    {"preset", FIELD_WORD, offsetof(Flags, preset), .words = WORDS(PRESET_NAMES)},
    {"lang", FIELD_WORD, offsetof(Flags, language), .words = WORDS("ru", "en")},
    {"task", FIELD_INTEGER, offsetof(Flags, task), 1, SETTINGS_MAX_TASKS},
    {"set", FIELD_INTEGER, offsetof(Flags, set), 1, LAST_SET},
    {0},
};

typedef struct {
    const Exam *exam;
    guint right, asked;
    bool ended; /* the input has */
} Session;

static Exam *open_exam(const char *dir, const Flags *flags, GError **error)
{
    bool has_preset = (int)flags->preset != UNSET, has_language = (int)flags->language != UNSET;
    if (!dir)
        return preset_exam(has_preset ? flags->preset : PRESET_COURSE,
                           has_language ? flags->language : wording_language(wording_for_user()));
    if (has_preset || has_language) {
        (void)FAIL_USAGE(error, "practice.folder-decides");
        return NULL;
    }
    return exam_has_record(dir) ? exam_open(dir, EXAM_READ, error) : exam_open_settings(dir, error);
}

static GPtrArray *draw_tasks(Exam *exam, const Flags *flags, GError **error)
{
    guint count = exam->settings->tasks->len;
    if (flags->task > (gint64)count) {
        (void)FAIL_USAGE(error, "practice.no-task", ARG("count", count));
        return NULL;
    }
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(Practice) practice = practice_new(exam, warnings, error);
    cli_warn_all(warnings);
    g_autoptr(GPtrArray) tasks = practice ? practice_round(practice, flags->set, error) : NULL;
    for (guint i = tasks ? tasks->len : 0; flags->task != UNSET && i-- > 0;)
        if (((Task *)tasks->pdata[i])->number != flags->task)
            g_ptr_array_remove_index(tasks, i);
    if (tasks && tasks->len == 0 && !FAIL(error, "practice.none"))
        return NULL;
    return g_steal_pointer(&tasks);
}

#define PRINT(session, key, ...) print_entry(session, key, ARGS(__VA_ARGS__))

static void print_entry(const Session *session, const char *key, const Arg *args)
{
    g_autoptr(Doc) doc = doc_new();
    wording_add(session->exam->wording, doc, key, args);
    cli_print_doc(doc);
}

/* NULL at the end of the input. */
static char *read_line(const char *label)
{
    printf("%s> ", label);
    fflush(stdout);
    char *line = NULL;
    size_t size = 0;
    char *text = getline(&line, &size, stdin) < 0 ? NULL : g_strstrip(quote_line(line));
    free(line);
    return text;
}

/* Asks until the answer can be read, or is left blank. */
static char *ask(Session *session, const Question *question)
{
    /* The field's prompt and options, without the line to write on. */
    g_autoptr(Doc) printed = doc_new(), doc = doc_new();
    question_add_to(printed, question);
    DOC_FOREACH (part, printed->first)
        doc_add_copy(doc, part);
    putchar('\n');
    cli_print_doc(doc);
    for (;;) {
        g_autofree char *text = read_line(question->label);
        g_autoptr(Message) why = NULL;
        Value value;
        session->ended = !text;
        if (answer_read(question, text, &value, &why) != READING_UNREADABLE)
            return g_steal_pointer(&text);
        PRINT(session, "practice.again", ARG("why", why));
    }
}

/* Each answer is marked with those before it, so that follow-through counts. */
static bool work_through(Session *session, const Task *task, GError **error)
{
    const Wording *wording = session->exam->wording;
    g_auto(GStrv) typed = g_new0(char *, task->questions->len + 1);
    putchar('\n');
    cli_print_doc(task->statement);
    for (guint i = 0; i < task->questions->len; i++) {
        typed[i] = ask(session, task->questions->pdata[i]);
        if (session->ended)
            return true;
        g_autoptr(GArray) marks =
            mark_task(task, (const char *const *)typed, session->exam->settings, error);
        if (!marks)
            return false;
        const Mark *mark = &g_array_index(marks, Mark, i);
        session->asked++;
        session->right += mark->verdict == VERDICT_RIGHT;
        g_autoptr(Doc) doc = doc_new();
        feedback_add_mark(doc, task->questions->pdata[i], task->keys->pdata[i], mark, wording);
        cli_print_doc(doc);
    }
    g_autoptr(Doc) solution = doc_new();
    if (!solution_add(solution, task, wording, error))
        return false;
    putchar('\n');
    cli_print_doc(solution);
    return true;
}

Status command_practice(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 0, 1, error))
        return STATUS_FAILED;
    if (flags.set == UNSET)
        flags.set = g_random_int_range(1, LAST_SET + 1);
    g_autoptr(Exam) exam = open_exam(call->words[0], &flags, error);
    g_autoptr(GPtrArray) tasks = exam ? draw_tasks(exam, &flags, error) : NULL;
    if (!tasks)
        return STATUS_FAILED;

    Session session = {exam};
    PRINT(&session, "practice.start", ARG("set", flags.set));
    for (guint i = 0; i < tasks->len && !session.ended; i++)
        if (!work_through(&session, tasks->pdata[i], error))
            return STATUS_FAILED;
    putchar('\n');
    PRINT(&session, "practice.end", ARG("right", session.right), ARG("asked", session.asked));
    return STATUS_DONE;
}
