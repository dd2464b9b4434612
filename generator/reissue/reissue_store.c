#include "generator/reissue/reissue_store.h"

#include "base/array.h"
#include "exam/record/draft.h"
#include "exam/record/paper_storing.h"
#include "exam/record/reissues.h"

static void keep_keys(const PaperChange *change, const Paper *old, Paper *new)
{
    PTR_ARRAY_FOREACH (Task, task, new->tasks) {
        if (change->tasks[task->number] > REISSUE_WORDING)
            continue;
        g_ptr_array_unref(task->keys);
        task->keys = g_ptr_array_ref(paper_task(old, task->number)->keys);
    }
}

static void log_keys(Exam *exam, const Task *old, const Task *new, const char *code)
{
    for (guint i = 0; i < old->keys->len; i++) {
        const Key *before = old->keys->pdata[i], *after = new->keys->pdata[i];
        if (key_same_answers(before, after))
            continue;
        const Question *question = new->questions->pdata[i];
        g_autofree char *was = key_describe(old->questions->pdata[i], before->right, exam->wording);
        g_autofree char *now = key_describe(question, after->right, exam->wording);
        g_autoptr(Message) entry =
            MESSAGE("solve.changed", ARG("paper", code), ARG("label", question->label),
                    ARG("was", was), ARG("now", now));
        record_log(exam->record, 0, code, entry);
    }
}

/* Saved answers to a task that is gone pass from the draft to the log. */
static void mend_draft(Record *record, gint64 student, const PaperChange *change, const Paper *old)
{
    g_auto(Draft) draft = draft_load(record, student);
    g_autoptr(GString) dropped = g_string_new(NULL);
    PTR_ARRAY_FOREACH (const Task, task, old->tasks) {
        PTR_ARRAY_FOREACH (const Question, question, task->questions) {
            const char *answer = json_get_text(draft.answers, question->label);
            if (change->tasks[task->number] != REISSUE_NUMBERS)
                continue;
            if (answer)
                g_string_append_printf(dropped, "%s%s: %s", dropped->len ? "; " : "",
                                       question->label, answer);
            draft_forget(&draft, question->label);
        }
    }
    draft_save(record, student, &draft);
    draft_forget_checks(record, student);
    if (dropped->len == 0)
        return;
    g_autoptr(Message) entry =
        MESSAGE("reissue.draft", ARG("code", old->code), ARG("answers", dropped->str));
    record_log(record, student, old->code, entry);
}

void reissue_store(Exam *exam, const PaperChange *change, const Paper *old, Paper *new)
{
    Record *record = exam->record;
    bool is_replaced = change->kind == REISSUE_NUMBERS;
    g_autoptr(Message) what = paper_change_describe(change);
    g_autoptr(Message) entry =
        MESSAGE("reissue.entry", ARG("old", change->old),
                ARG("code", is_replaced ? change->code : NULL), ARG("what", what));
    record_log(record, 0, change->code, entry);
    PTR_ARRAY_FOREACH (const Task, task, old->tasks)
        if (change->tasks[task->number] == REISSUE_KEY)
            log_keys(exam, task, paper_task(new, task->number), change->code);

    if (change->kind > REISSUE_WORDING) {
        g_autoptr(GArray) students = draft_list_on_paper(record, old->code);
        ARRAY_FOREACH (const gint64, student, students)
            mend_draft(record, *student, change, old);
    }

    keep_keys(change, old, new);
    if (is_replaced) {
        g_autoptr(json_t) tasks = paper_change_tasks(change, REISSUE_NUMBERS);
        record_add_paper(record, new);
        record_replace_paper(record, old->code, new->code, tasks);
    } else {
        g_autoptr(Doc) was = paper_document(old, NULL, exam->wording);
        record_reword(record, old->code, was, new);
    }
}
