/* The labs that an exam can set: each to download as a start, and a place for the lecturer's own.
 */
#include "commands/setup/lab_folders.h"
#include "exam/exam.h"
#include "web/desk/setup/editing.h"
#include "web/desk/setup/setup.h"

static void put_lab(const View *view, Page *page, const SourceListing *lab)
{
    page_html(page, "<tr><td><code>%s</code></td><td>", lab->name);
    if (lab->fault) {
        page_html(page, "<small class=\"error\">");
        page_message(page, lab->fault);
        page_html(page, "</small></td><td>");
    } else {
        page_html(page, "%s</td><td>", lab->title);
        PAGE_TEXT(page, "lab-desk.variants", ARG("count", lab->variants));
    }
    g_autofree char *address = view_address(view, "labs", "zip", lab->name, NULL);
    page_html(page, "</td><td>%s</td><td><a href=\"%s\">%s</a></td></tr>\n",
              page_phrase(page, lab->is_own ? "lab-desk.own" : "lab-desk.built-in"), address,
              page_phrase(page, "lab-desk.download"));
}

static void put_list(const View *view, Page *page)
{
    page_html(page, "<section class=\"card\"><table class=\"list\">\n");
    g_autoptr(GArray) labs = command_list_labs(view->dir, wording_language(view->wording));
    ARRAY_FOREACH (const SourceListing, lab, labs)
        put_lab(view, page, lab);
    page_html(page, "</table></section>\n");
}

static void put_upload(const View *view, Page *page)
{
    view_form(view, page, "labs", "card");
    PAGE_SAY(page, "lab-desk.add");
    if (exam_has_record(view->dir))
        PAGE_NOTICE(page, TONE_PLAIN, "lab-desk.issued");
    view_drop(page, "lab-desk.drop", false);
    view_button(page, "add", "lab-desk.upload", "primary");
    page_html(page, "</form>\n");
}

static bool add_lab(const View *view, GError **error)
{
    const GArray *uploads = view->request->uploads;
    if (uploads->len != 1)
        return FAIL(error, "desk-papers.no-file");
    const Upload *upload = &g_array_index(uploads, Upload, 0);
    InputFile zip = {.name = upload->name, .bytes = upload->bytes};
    return command_add_lab(view->dir, &zip, view->outcome, error);
}

static Reply send_lab(const View *view, const char *name)
{
    g_autoptr(GError) error = NULL;
    GBytes *zip = command_pack_lab(view->dir, name, &error);
    g_autofree char *file = g_strconcat(name, ".zip", NULL);
    return zip ? reply_download(zip, file) : view_failure(view, error);
}

Reply labs_screen(const View *view)
{
    if (*view_field(view, "zip"))
        return send_lab(view, view_field(view, "zip"));
    g_autoptr(GError) error = NULL;
    if (view_does(view, "add") && add_lab(view, &error))
        return reply_redirect(view_address(view, "labs", NULL));

    Page page = view_start(view, "settings", "lab-desk.title");
    if (error)
        view_error(&page, error);
    put_list(view, &page);
    put_upload(view, &page);
    return view_finish(&page, editing_status(error));
}
