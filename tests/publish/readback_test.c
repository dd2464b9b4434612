#include "publish/readback.h"

#include "document/doc_text.h"
#include "tests/support/test.h"

static char *read_back(const Submission *submission, const Value *right)
{
    g_autoptr(Paper) paper = paper_new("CODE", PAPER_EXAM, 1);
    Task *task = task_new(1, "occupancy");
    g_ptr_array_add(paper->tasks, task);
    task->questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    g_ptr_array_add(task->questions, question_new("1.1", "occupancy", &answer_percentage, ""));
    Key *key = key_new();
    g_array_append_vals(key->right, right, 1);
    task->keys = key_list_new();
    g_ptr_array_add(task->keys, key);

    g_autoptr(Doc) doc = doc_new();
    readback_add(doc, submission, paper, wording_builtin(LANGUAGE_EN));
    return doc_to_text(doc);
}

/* The grader lets 62 and 63 agree when the key is 62.5. To say so would tell the key. */
TEST(the_key_changes_nothing)
{
    g_autoptr(Submission) submission = submission_new();
    submission_add_answer(submission, "1.1", "62");
    submission_add_answer(submission, "1.1", "63");
    Value between = value_percent(5, 8), elsewhere = value_percent(1, 4);
    g_autofree char *one = read_back(submission, &between);
    g_autofree char *other = read_back(submission, &elsewhere);
    ck_assert_str_eq(one, other);
    assert_contains(one, "Unreadable: 1");
}
