#include "publish/readback.h"

#include "exam/settings.h"
#include "grader/collate.h"
#include "grader/quote.h"

/* Enough for collate() to tell an answer from a heading, and two answers from one. */
static bool parse_unknown(const Question *question, const char *text, Value *value, Message **why)
{
    Question decimal = *question, percentage = *question;
    decimal.type = &answer_decimal;
    percentage.type = &answer_percentage;
    return answer_read(&decimal, text, value, NULL) == READING_VALUE ||
           answer_read(&percentage, text, value, why) == READING_VALUE;
}

static const AnswerType answer_unknown = {"unknown", .parse = parse_unknown};

static Paper *guess_paper(const Submission *submission)
{
    enum { MAX_PARTS = 99 };
    gint64 parts[SETTINGS_MAX_TASKS + 1] = {0};
    int tasks = 0;
    for (guint i = 0; i < submission->answers->len; i++) {
        const TypedAnswer *answer = &g_array_index(submission->answers, TypedAnswer, i);
        char *dot;
        gint64 task = g_ascii_strtoll(answer->label, &dot, 10);
        gint64 part = *dot ? g_ascii_strtoll(dot + 1, NULL, 10) : 1;
        if (task < 1 || task > SETTINGS_MAX_TASKS || part > MAX_PARTS ||
            answer->standing == STANDING_NEARBY)
            continue;
        parts[task] = MAX(parts[task], part);
        tasks = MAX(tasks, (int)task);
    }

    Paper *paper = paper_new("", PAPER_EXAM, 0);
    for (int number = 1; number <= tasks; number++) {
        Task *task = task_new(number, "");
        task->questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
        for (int part = 1; part <= MAX(parts[number], 1); part++) {
            g_autofree char *label = g_strdup_printf("%d.%d", number, part);
            g_ptr_array_add(task->questions, question_new(label, "", &answer_unknown, ""));
        }
        g_ptr_array_add(paper->tasks, task);
    }
    return paper;
}

static void add_answer(Doc *parent, const Question *question, const Given *given, Readback *counts,
                       const Wording *wording)
{
    Value value;
    g_autoptr(Message) why = message_copy(given->doubt);
    Reading reading = why ? READING_UNREADABLE : answer_read(question, given->text, &value, &why);
    bool known = question->type != &answer_unknown;
    if (!known && !given->doubt && reading == READING_UNREADABLE)
        reading = READING_VALUE;
    counts->read += reading == READING_VALUE;
    counts->blank += reading == READING_BLANK;
    counts->unreadable += reading == READING_UNREADABLE;

    g_autofree char *typed = given->text ? quote_line(given->text) : NULL;
    g_autofree char *read =
        known && reading == READING_VALUE ? answer_describe(question, &value, wording) : NULL;
    WORDING_ADD(wording, parent, "readback.answer", ARG("label", question->label),
                ARG("typed", reading == READING_BLANK ? NULL : typed),
                ARG("read", g_strcmp0(read, typed) != 0 ? read : NULL),
                ARG("blank", reading == READING_BLANK),
                ARG("why", reading == READING_UNREADABLE ? why : NULL),
                ARG("remark", given->remark));
}

/* A task's number alone is its first label as far as this goes. */
static bool has_label(const Paper *paper, const char *label)
{
    g_autofree char *full = g_strconcat(label, strchr(label, '.') ? NULL : ".1", NULL);
    for (guint i = 0; i < paper->tasks->len; i++) {
        const GPtrArray *questions = ((const Task *)paper->tasks->pdata[i])->questions;
        for (guint j = 0; j < questions->len; j++)
            if (g_str_equal(((const Question *)questions->pdata[j])->label, full))
                return true;
    }
    return false;
}

static guint add_strays(Doc *parent, const Submission *submission, const Paper *paper,
                        const Wording *wording)
{
    guint count = 0;
    for (guint i = 0; i < submission->answers->len; i++) {
        const TypedAnswer *answer = &g_array_index(submission->answers, TypedAnswer, i);
        if (answer->standing != STANDING_STATED || !*answer->text ||
            has_label(paper, answer->label))
            continue;
        g_autofree char *typed = quote_excerpt(answer->text);
        WORDING_ADD(wording, parent, "readback.stray", ARG("label", answer->label),
                    ARG("typed", typed));
        count++;
    }
    return count;
}

Readback readback_add(Doc *parent, const Submission *submission, const Paper *paper,
                      const Wording *wording)
{
    g_autoptr(Paper) guessed = paper ? NULL : guess_paper(submission);
    paper = paper ? paper : guessed;

    Readback counts = {0};
    g_autoptr(Doc) lines = doc_new();
    for (guint i = 0; i < paper->tasks->len; i++) {
        /* With keys, collate() would read an unclear answer as the right one, and give it away. */
        Task task = *(const Task *)paper->tasks->pdata[i];
        task.keys = NULL;
        for (guint j = 0; j < task.questions->len; j++) {
            g_auto(Given) given = collate(submission, &task, j, NULL);
            add_answer(lines, task.questions->pdata[j], &given, &counts, wording);
        }
    }
    counts.strays = add_strays(lines, submission, paper, wording);

    Doc *list = lines->first ? doc_add(parent, DOC_LIST, DOC_PLAIN) : NULL;
    DOC_FOREACH (line, lines)
        doc_add_copy(list, line);
    WORDING_ADD(wording, parent, "readback.counts", ARG("read", counts.read),
                ARG("all", counts.read + counts.blank + counts.unreadable),
                ARG("blank", counts.blank), ARG("unreadable", counts.unreadable),
                ARG("unread", submission->unread));
    return counts;
}
