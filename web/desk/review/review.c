/* The address names the case to show, as ?case=12:1.1. It may list several, of which the first that
 * still waits is shown; when none does, the queue starts again, with what was skipped. */
#include "web/desk/review/review.h"

#include "web/desk/marking/marks.h"
#include "web/desk/marking/work_view.h"
#include "web/desk/review/panel.h"
#include "web/desk/review/trail.h"

static const char *const actions[RULING_KINDS] = {
    [RULING_READ] = "read",     [RULING_BLANK] = "blank",   [RULING_RIGHT] = "right",
    [RULING_WRONG] = "wrong",   [RULING_POINTS] = "points", [RULING_OWNER] = "owner",
    [RULING_IGNORE] = "ignore", [RULING_REMEDY] = "remedy",
};

static const Case *case_at(const GArray *queue, guint index)
{
    return &g_array_index(queue, Case, index % queue->len);
}

static guint find_wanted(const View *view, const GArray *queue)
{
    g_auto(GStrv) ids = g_strsplit(view_field(view, "case"), ",", -1);
    for (char **id = ids; *id; id++) {
        int index = queue_find(queue, *id);
        if (index >= 0)
            return (guint)index;
    }
    return 0;
}

static void put_move(const View *view, Page *page, const Case *to, const char *key,
                     const char *code)
{
    g_autofree char *address = view_address(view, "review", "case", to->id, NULL);
    page_html(page, "<a class=\"button\" href=\"%s\">%s ", address, page_phrase(page, key));
    panel_put_key(page, code);
    page_html(page, "</a>\n");
}

static void put_progress(const View *view, Page *page, const GArray *queue, guint index,
                         guint settled)
{
    page_html(page, "<div class=\"queue\"><strong>");
    PAGE_TEXT(page, "desk-review.left", ARG("count", queue->len));
    page_html(page, "</strong><progress value=\"%u\" max=\"%u\"></progress><span class=\"minor\">",
              settled, settled + queue->len);
    PAGE_TEXT(page, "desk-review.position", ARG("settled", settled));
    page_html(page, "</span>\n");
    put_move(view, page, case_at(queue, index + queue->len - 1), "desk-review.back", "ArrowLeft");
    put_move(view, page, case_at(queue, index + 1), "desk-review.skip", "ArrowRight");
    page_html(page, "</div>\n");
}

static void put_last_step(const View *view, Page *page, const Step *last)
{
    view_form(view, page, "review", "last");
    page_html(page, "<input type=\"hidden\" name=\"step\" value=\"%s\">\n<span role=\"status\">",
              last->decisions[0]);
    PAGE_TEXT(page, "desk-review.last", ARG("what", last->summary),
              ARG("more", g_strv_length(last->decisions) - 1));
    page_html(page, "</span><button name=\"do\" value=\"undo\">%s ",
              page_phrase(page, "desk-review.undo"));
    panel_put_key(page, "KeyZ");
    page_html(page, "</button></form>\n");
}

static void put_case(const View *view, Page *page, const HeldMarks *marks, const GArray *queue,
                     const Case *item, const GError *error)
{
    const Doubt *doubt = item->doubt;
    page_html(page, "<div class=\"sides\">\n");
    if (item->concern->work) {
        page_html(page, "<div class=\"side\">\n");
        work_view_put(view, page, marks->exam, item->concern->work, doubt ? doubt->place : NULL,
                      doubt ? doubt->words : NULL);
        page_html(page, "</div>\n");
    }
    panel_put(view, page, marks, queue, item, error);
    page_html(page, "</div>\n");
}

static Reply show(const View *view, const GError *refusal)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(HeldMarks) marks = open_marking_hold(view_marking(view), &error);
    if (!marks)
        return view_failure(view, error);
    g_autoptr(GArray) queue = queue_new(marks->results);
    g_autoptr(Step) last = trail_last(view);
    Page page = view_start(view, "review", "desk-review.title");
    if (queue->len > 0) {
        guint index = find_wanted(view, queue);
        put_progress(view, &page, queue, index, last ? last->settled : 0);
        put_case(view, &page, marks, queue, case_at(queue, index), refusal);
    } else if (marks->results->works->len > 0) {
        view_empty(view, &page, "desk-review.clear", "results", "desk-review.to-results");
    } else {
        view_empty(view, &page, "desk-review.no-works", "mark", "desk-review.to-mark");
    }
    if (last)
        put_last_step(view, &page, last);
    return view_finish(&page, refusal ? HTTP_UNPROCESSABLE : HTTP_OK);
}

static Reply go_to(const View *view, const char *ids)
{
    return reply_redirect(view_address(view, "review", "case", ids, NULL));
}

/* The kind is RULING_KINDS when the button is not one of ours. */
static Ruling read_ruling(const View *view)
{
    const char *pressed = view_field(view, "do"), *colon = strchr(pressed, ':');
    g_autofree char *action = g_strndup(pressed, strcspn(pressed, ":"));
    Ruling ruling = {.text = colon ? colon + 1 : view_field(view, action),
                     .label = view_field(view, "label")};
    while (ruling.kind < RULING_KINDS && !g_str_equal(actions[ruling.kind], action))
        ruling.kind++;
    return ruling;
}

/* Where to go after a case: to the next that is not settled with it. A ruling on a whole work may
 * bring up its answers, and those come first, while its page is in view. */
static char *list_next(const GArray *queue, const Case *item, char *const *like)
{
    guint next = (guint)(item - case_at(queue, 0)) + 1;
    while (next < queue->len &&
           g_strv_contains((const char *const *)like, case_at(queue, next)->id))
        next++;
    guint beyond = next; /* in case the whole work is left out */
    while (beyond < queue->len && case_at(queue, beyond)->concern == item->concern)
        beyond++;
    return g_strjoin(",", item->id, case_at(queue, next)->id, case_at(queue, beyond)->id, NULL);
}

/* What the queue is like, as far as one request cares. */
typedef struct {
    guint length;
    char *next; /* NULL when the request's case no longer waits as it was shown */
} Glance;

static void glance_clear(Glance *glance)
{
    g_free(glance->next);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Glance, glance_clear)

static bool glance_at(const View *view, const RulingRequest *request, Glance *glance,
                      GError **error)
{
    g_autoptr(HeldMarks) marks = open_marking_hold(view_marking(view), error);
    if (!marks)
        return false;
    g_autoptr(GArray) queue = queue_new(marks->results);
    const Case *item = review_find(queue, request);
    *glance = (Glance){queue->len, item ? list_next(queue, item, request->like) : NULL};
    return true;
}

static Reply rule(const View *view)
{
    g_auto(GStrv) like = g_strsplit(view_field(view, "like"), ",", -1);
    RulingRequest request = {.id = view_field(view, "case"),
                             .digest = view_field(view, "digest"),
                             .ruling = read_ruling(view),
                             .like = like};
    if (request.ruling.kind == RULING_KINDS)
        return go_to(view, request.id);

    g_autoptr(GError) error = NULL, refusal = NULL;
    g_auto(Glance) before = {0}, after = {0};
    g_auto(Outcome) outcome = outcome_new();
    if (!glance_at(view, &request, &before, &error))
        return view_failure(view, error);
    bool is_decided = open_marking_rule(view_marking(view), &request, &outcome, &refusal);
    if (!glance_at(view, &request, &after, &error))
        return view_failure(view, error);
    if (is_decided) {
        trail_add(view, request.id, outcome.done,
                  before.length > after.length ? before.length - after.length : 0);
        return go_to(view, before.next ? before.next : request.id);
    }
    if (after.next)
        return show(view, refusal);
    OUTCOME_WARN(view->outcome, "review.settled");
    return go_to(view, request.id);
}

/* Only the step that the page showed is undone. One that was undone in the log is let go. */
static Reply undo(const View *view)
{
    g_autoptr(Step) last = trail_last(view);
    if (!last || !g_str_equal(last->decisions[0], view_field(view, "step"))) {
        OUTCOME_WARN(view->outcome, "desk-review.not-last");
        return go_to(view, "");
    }
    g_autoptr(GError) error = NULL;
    g_auto(Outcome) outcome = outcome_new();
    if (!open_marking_undo(view_marking(view), &(UndoRequest){.decisions = last->decisions},
                           &outcome, &error))
        g_ptr_array_add(view->outcome->warnings, error_message(error));
    trail_drop_last(view);
    return go_to(view, last->id);
}

Reply review_screen(const View *view)
{
    if (!view->request->posted)
        return show(view, NULL);
    return view_does(view, "undo") ? undo(view) : rule(view);
}
