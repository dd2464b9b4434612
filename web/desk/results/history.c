#include "web/desk/results/history.h"

#include "commands/results/card.h"
#include "web/desk/marking/marks.h"

static void put_undo(const View *view, Page *page, gint64 decision)
{
    view_form(view, page, view->screen, "");
    put_hidden(page, "id", view_field(view, "id"));
    page_html(page, "<input type=\"hidden\" name=\"decision\" value=\"%" G_GINT64_FORMAT "\">",
              decision);
    view_button(page, "undo", "desk-results.undo", "small");
    page_html(page, "</form>");
}

void history_put(const View *view, Page *page, const GArray *entries, Part part)
{
    page_html(page, "<ol class=\"history\">\n");
    for (guint i = part.first; i < part.end; i++) {
        const LogEntry *entry = &g_array_index(entries, LogEntry, entries->len - 1 - i);
        g_autofree char *time = log_time(entry->time);
        page_html(page, "<li><time class=\"minor\">%s</time><span>", time);
        if (entry->what)
            page_message(page, entry->what);
        page_html(page, "</span>");
        if (entry->decision)
            put_undo(view, page, entry->decision);
        page_html(page, "</li>\n");
    }
    page_html(page, "</ol>\n");
}

bool history_undo(const View *view, GError **error)
{
    char *decisions[] = {(char *)view_field(view, "decision"), NULL};
    UndoRequest request = {.decisions = decisions};
    return open_marking_undo(view_marking(view), &request, view->outcome, error);
}

Reply log_screen(const View *view)
{
    if (!exam_has_record(view->dir))
        return section_no_papers(view);
    g_autoptr(GError) refusal = NULL, error = NULL;
    if (view_does(view, "undo") && history_undo(view, &refusal))
        return reply_redirect(view_address(view, "log", NULL));
    g_autoptr(GArray) entries = command_log_entries(view->dir, &error);
    if (!entries)
        return view_failure(view, error);

    Page page = section_start(view);
    if (refusal)
        view_error(&page, refusal);
    if (entries->len == 0) {
        view_empty(view, &page, "log.empty", NULL, NULL);
    } else {
        Part part = part_chosen(view, entries->len);
        page_html(&page, "<section class=\"card\"><form id=\"parts\"></form>\n");
        history_put(view, &page, entries, part);
        part_put_buttons(&page, part, "parts");
        card_end(&page);
    }
    return view_finish(&page, refusal ? HTTP_UNPROCESSABLE : HTTP_OK);
}
