#include "grader/review/concern.h"

#include "grader/quote.h"

static void concern_clear(void *data)
{
    Concern *concern = data;
    g_free(concern->file);
    message_free(concern->message);
    g_clear_pointer(&concern->doubts, g_array_unref);
    message_free(concern->causes);
    message_free(concern->remedies);
}

GArray *concern_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Concern));
    g_array_set_clear_func(list, concern_clear);
    return list;
}

static const Message *place_or_row(const Work *work, const Message *place)
{
    return !place && work && work->submission ? work->submission->place : place;
}

static Message *word_whole(const Work *work, const Message *place, const Message *cause,
                           const Message *remedies)
{
    return MESSAGE("concern.whole", ARG("place", place_or_row(work, place)), ARG("cause", cause),
                   ARG("remedies", remedies));
}

static Concern *add(Concerns *concerns, const Work *work, bool needs_action)
{
    Concern concern = {.file = g_strdup(work ? work->name : ""),
                       .student = concerns->student,
                       .needs_action = needs_action};
    g_array_append_val(concerns->list, concern);
    return &g_array_index(concerns->list, Concern, concerns->list->len - 1);
}

/* The work's one item. Only a student's work, in that student's list, is raised more than once. */
static Concern *item_of(Concerns *concerns, const Work *work)
{
    for (guint i = 0; concerns->student && i < concerns->list->len; i++)
        if (g_array_index(concerns->list, Concern, i).work == work)
            return &g_array_index(concerns->list, Concern, i);
    Concern *item = add(concerns, work, true);
    item->work = work;
    item->doubts = doubt_list_new();
    return item;
}

void concern_raise(Concerns *concerns, const Work *work, const Message *place, Message *cause,
                   Message *remedies)
{
    Concern *item = work ? item_of(concerns, work) : add(concerns, NULL, true);
    quote_append(&item->message, "concern.parts", word_whole(work, place, cause, remedies));
    quote_append(&item->causes, "concern.semicolon", word_whole(NULL, place, cause, NULL));
    if (remedies)
        quote_append(&item->remedies, "concern.lines", remedies);
    message_free(cause);
}

void concern_doubt(Concerns *concerns, const Work *work, Doubt doubt, Message *remedies)
{
    Concern *item = item_of(concerns, work);
    g_array_append_val(item->doubts, doubt);
    g_autoptr(Message) cause = doubt_describe(&doubt);
    quote_append(&item->message, "concern.parts", word_whole(work, doubt.place, cause, remedies));
    message_free(remedies);
}

void concern_note(Concerns *concerns, const Work *work, const Message *place, Message *cause)
{
    Concern *note = add(concerns, work, false);
    note->message = word_whole(work, place, cause, NULL);
    note->is_routine = work && work->number > 0; /* a file's warning comes with no number */
    message_free(cause);
}

void concern_remedy(const Concerns *concerns, Message **remedies, const char *key, const Work *work,
                    const Arg *args)
{
    const Student *student = concerns->student;
    g_autofree char *name = student ? quote_student(student) : NULL;
    g_autofree char *handle =
        student ? student_index_handle(concerns->student_index, student) : NULL;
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

/* «1.2, 3.1»; NULL when there are none, or too many to take in. */
static char *list_labels(const GArray *doubts)
{
    enum { MAX_LABELS = 6 };
    if (doubts->len == 0 || doubts->len > MAX_LABELS)
        return NULL;
    GString *labels = g_string_new(NULL);
    for (guint i = 0; i < doubts->len; i++)
        g_string_append_printf(labels, "%s%s", i ? ", " : "",
                               g_array_index(doubts, Doubt, i).question->label);
    return g_string_free(labels, FALSE);
}

Message *concern_summarise(const Concern *concern)
{
    g_autoptr(Message) work = concern_name_work(concern->work);
    g_autofree char *student = concern->student ? quote_student(concern->student) : NULL;
    g_autofree char *labels = list_labels(concern->doubts);
    return MESSAGE("concern.summary", ARG("work", work), ARG("student", student),
                   ARG("causes", concern->causes), ARG("count", concern->doubts->len),
                   ARG("labels", labels));
}
