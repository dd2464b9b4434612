/* view_start() and view_finish(): what stands around every screen. */
#include "web/desk/view.h"

static void put_head(const View *view, Page *page, const char *title)
{
    page_html(page,
              "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<title>%s · %s</title>\n<link rel=\"icon\" href=\"data:,\">\n"
              "<link rel=\"stylesheet\" href=\"/desk.css\">\n"
              "<script src=\"/desk.js\" defer></script>\n</head>\n",
              language_code(wording_language(view->wording)), title,
              view->name ? view->name : "gpuexam");
}

static void put_navigation(const View *view, Page *page, const char *tab)
{
    page_html(page, "<header class=\"top\">\n<a class=\"brand\" href=\"/\">gpuexam</a>\n");
    if (view->name)
        page_html(page, "<span class=\"where\">%s</span>\n", view->name);
    page_html(page, "<nav>\n");
    for (const Screen *screen = view->screens; screen->name; screen++) {
        if (!screen->tab || screen->of_exam != (view->name != NULL))
            continue;
        g_autofree char *address = view_address(view, screen->name, NULL);
        page_html(page, "<a href=\"%s\" aria-current=\"%s\">%s</a>\n", address,
                  g_str_equal(screen->name, tab) ? "page" : "false",
                  page_phrase(page, screen->tab));
    }
    Language other = wording_language(view->wording) == LANGUAGE_RU ? LANGUAGE_EN : LANGUAGE_RU;
    g_autofree char *address = view_address(view, tab, "language", language_code(other), NULL);
    page_html(page, "</nav>\n<a class=\"language\" lang=\"%s\" href=\"%s\">%s</a>\n</header>\n",
              language_code(other), address,
              wording_phrase(wording_builtin(other), "desk.language"));
}

/* The script follows the progress, and loads the page again at the end. */
static void put_job(const View *view, Page *page)
{
    JobProgress progress = jobs_progress(view->shelf->jobs);
    if (!progress.title) { /* or that reload would wipe what is told */
        g_auto(Outcome) finished = outcome_new();
        jobs_collect(view->shelf->jobs, &finished);
        view_outcome(page, &finished);
        return;
    }
    g_autofree char *address = view_address(view, "progress", NULL);
    page_html(page,
              "<div class=\"job\" role=\"status\" "
              "data-progress=\"%s\"><span>%s</span><progress></progress></div>\n",
              address, page_phrase(page, progress.title));
}

Page view_start(const View *view, const char *tab, const char *title_key)
{
    Page page = {g_string_new(NULL), view->wording};
    put_head(view, &page, page_phrase(&page, title_key));
    page_html(&page, "<body>\n");
    put_navigation(view, &page, tab);
    page_html(&page, "<main class=\"screen-%s\">\n<h1>%s</h1>\n", view->screen,
              page_phrase(&page, title_key));
    if (view->told)
        view_outcome(&page, view->told);
    put_job(view, &page);
    return page;
}

Reply view_finish(Page *page, HttpStatus status)
{
    page_html(page, "</main>\n</body>\n</html>\n");
    return (Reply){status, g_string_free(g_steal_pointer(&page->html), FALSE)};
}
