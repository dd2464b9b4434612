#include "grader/concern.h"

#include "grader/quote.h"

static void concern_clear(void *data)
{
    Concern *concern = data;
    g_free(concern->file);
    message_free(concern->message);
}

GArray *concern_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Concern));
    g_array_set_clear_func(list, concern_clear);
    return list;
}

static void add(Concerns *concerns, const Work *work, const Message *place, Message *taken,
                const Message *remedies, bool needs_action)
{
    g_autoptr(Message) cause = taken;
    if (!place && work && work->submission)
        place = work->submission->place;
    Concern concern = {g_strdup(work ? work->name : ""), concerns->student,
                       MESSAGE("concern.whole", ARG("place", place), ARG("cause", cause),
                               ARG("remedies", remedies)),
                       needs_action};
    g_array_append_val(concerns->list, concern);
}

void concern_raise(Concerns *concerns, const Work *work, const Message *place, Message *cause,
                   Message *remedies)
{
    add(concerns, work, place, cause, remedies, true);
    message_free(remedies);
}

void concern_note(Concerns *concerns, const Work *work, const Message *place, Message *cause)
{
    add(concerns, work, place, cause, NULL, false);
}

void concern_remedy(const Concerns *concerns, Message **remedies, const char *key, const Work *work,
                    const Arg *args)
{
    const Student *student = concerns->student;
    g_autofree char *name = student ? quote_student(student) : NULL;
    g_autofree char *handle = student ? census_handle(concerns->census, student) : NULL;
    g_autoptr(GString) pages = g_string_new(NULL);
    for (guint i = 0; work && work->pages && i < work->pages->len; i++)
        g_string_append_printf(pages, "%" G_GINT64_FORMAT " ",
                               ((Work *)work->pages->pdata[i])->number);
    const Arg common[] = {
        ARG("pages", pages->str), ARG("dir", concerns->dir), ARG("work", work ? work->number : 0),
        ARG("student", name),     ARG("handle", handle),     ARG("joined", concerns->joined)};
    g_autoptr(GArray) all = g_array_new(TRUE, TRUE, sizeof(Arg));
    g_array_append_vals(all, common, G_N_ELEMENTS(common));
    for (const Arg *arg = args; arg->name; arg++)
        g_array_append_vals(all, arg, 1);
    quote_append(remedies, "concern.lines", message_new(key, (const Arg *)all->data));
}

static Message *describe_pages(const Work *work)
{
    g_autoptr(GString) files = g_string_new(NULL);
    for (guint i = 0; i < work->pages->len; i++)
        g_string_append_printf(files, "%s%s", i ? ", " : "", ((Work *)work->pages->pdata[i])->name);
    return MESSAGE("concern.pages", ARG("cause", work->fault), ARG("files", files->str));
}

Message *concern_why_empty(const Work *work)
{
    if (work->stranger)
        return message_copy(work->stranger);
    if (work->pages)
        return describe_pages(work);
    return work->fault ? message_copy(work->fault)
                       : MESSAGE("concern.no-answers", ARG("unread", work->submission->unread));
}

void concern_unowned(Concerns *concerns, const Work *work)
{
    enum { MAX_OFFERED = 5 };
    Message *cause =
        work_is_attempt(work) ? message_copy(work->match.why) : concern_why_empty(work);
    if (work->replaced) {
        concern_note(concerns, work, NULL, MESSAGE("concern.replaced", ARG("cause", cause)));
        message_free(cause);
        return;
    }
    if (work->for_a_person)
        quote_append(&cause, "concern.semicolon", message_copy(work->match.why));

    Message *remedies = NULL;
    const GPtrArray *suggestions = work->match.suggestions;
    for (guint i = 0; i < MIN(suggestions->len, MAX_OFFERED); i++) {
        Concerns about_one = *concerns;
        about_one.student = suggestions->pdata[i];
        REMEDY(&about_one, &remedies, "assign", work);
    }
    if (suggestions->len == 0 || suggestions->len > MAX_OFFERED)
        REMEDY(concerns, &remedies, "assign-anyone", work);
    REMEDY(concerns, &remedies, "ignore", work);
    concern_raise(concerns, work, NULL, cause, remedies);
}

Message *concern_name_work(const Work *work)
{
    const Message *place = work->submission ? work->submission->place : NULL;
    return MESSAGE("concern.work", ARG("work", work->number), ARG("file", work->name),
                   ARG("place", place));
}

Message *concern_describe(const Concern *concern)
{
    g_autofree char *student = concern->student ? quote_student(concern->student) : NULL;
    return MESSAGE("grade.concern", ARG("file", concern->file), ARG("student", student),
                   ARG("what", concern->message));
}
