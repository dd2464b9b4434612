/* The name is weaker than the text, since «Задание 1.docx» may as well hold a whole test. So the
 * work is first read as it stands, and what that reading is sure of decides:
 *
 *   answers to several tasks          the name is passed over
 *   answers to one other task         a person says which of the two is right
 *   answers to that task, or none     it is read again, as if under the heading "№2" */
#include "grader/named_task.h"

#include "exam/words.h"
#include "grader/scoring.h"

int named_task_number(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    name[strcspn(name, "(")] = '\0'; /* a browser numbers its downloads in brackets */
    g_auto(GStrv) words = words_of(g_strdelimit(name, "_.-#", ' '), WORDS_WHOLE_NUMBERS);
    guint64 number = 0;
    int mentions = 0;
    for (char **word = words; *word; word++) {
        int length = words_match(word, "join.task-words");
        char **next = word + length + (g_strcmp0(word[length], "№") == 0);
        if (length == 0 || !*next ||
            !g_ascii_string_to_unsigned(*next, 10, 1, G_MAXINT8, &number, NULL))
            continue;
        mentions++;
        if (next[1] && (words_is_number(next[1]) || words_match(next + 1, "join.and-words")))
            return 0;
    }
    return mentions == 1 ? (int)number : 0;
}

static bool is_sure_of(const Conclusion *conclusion, const Paper *paper, const Task *task)
{
    const Given *givens = conclusion_of_task(conclusion, paper, task);
    for (guint i = 0; i < task->questions->len; i++)
        if (givens[i].text && !givens[i].doubt)
            return true;
    return false;
}

static void doubt_task(Conclusion *conclusion, const Paper *paper, const Task *task, int named)
{
    Given *givens = conclusion_of_task(conclusion, paper, task);
    for (Given *given = givens; given < givens + task->questions->len; given++)
        if (given->text && !given->doubt)
            given->doubt = MESSAGE("join.other-task", ARG("number", named));
}

static Conclusion *conclude_under(const Submission *submission, const Paper *paper, int number)
{
    g_autofree char *heading = g_strdup_printf("№%d.", number);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    g_array_append_val(lines, (Line){heading});
    g_array_append_vals(lines, submission->lines->data, submission->lines->len);
    Submission headed = *submission;
    headed.lines = lines;
    return conclusion_new(&headed, paper, NULL);
}

Conclusion *named_task_conclude(const Submission *submission, const Paper *paper, int number)
{
    g_autoptr(Conclusion) plain = conclusion_new(submission, paper, NULL);
    const Task *named = scoring_task(paper, number), *answered = NULL;
    if (!named)
        return g_steal_pointer(&plain);
    for (guint i = 0; i < paper->tasks->len; i++) {
        if (!is_sure_of(plain, paper, paper->tasks->pdata[i]))
            continue;
        if (answered)
            return g_steal_pointer(&plain);
        answered = paper->tasks->pdata[i];
    }
    if (!answered || answered == named)
        return conclude_under(submission, paper, number);
    doubt_task(plain, paper, answered, number);
    return g_steal_pointer(&plain);
}
