#include "web/desk/marking/mark_screen.h"

#include "grader/review/marks_book.h"
#include "web/desk/marking/drop.h"
#include "web/desk/marking/marks.h"
#include "web/desk/marking/work_list.h"

#define SCREEN "mark"

static void put_works_form(const View *view, Page *page)
{
    view_form(view, page, SCREEN, "card works");
    view_drop(page, "desk-mark.drop-works", true);
    page_html(page, "<div class=\"row\"><label>%s <select name=\"encoding\">\n",
              page_phrase(page, "desk-mark.encoding"));
    page_html(page, "<option value=\"\">%s</option>\n", page_phrase(page, "desk-mark.guess"));
    for (const char *const *name = WORDS("UTF-8", "Windows-1251", "KOI8-R", "CP866", "UTF-16LE");
         *name; name++)
        page_html(page, "<option>%s</option>\n", *name);
    page_html(page, "</select></label>\n");
    view_button(page, "grade", "desk-mark.grade", "primary");
    page_html(page, "</div>\n<small>%s</small>\n</form>\n",
              page_phrase(page, "desk-mark.encoding-hint"));
}

static void put_book_form(const View *view, Page *page)
{
    g_autofree char *address = view_address(view, "reports", "path", MARKS_BOOK, NULL);
    view_form(view, page, SCREEN, "card book");
    view_drop(page, "desk-mark.drop-book", false);
    page_html(page, "<div class=\"row\"><a href=\"%s\">%s</a>\n", address,
              page_phrase(page, "desk-mark.get-book"));
    view_button(page, "take-book", "desk-mark.take-book", "primary");
    page_html(page, "</div>\n<small>%s</small>\n</form>\n",
              page_phrase(page, "desk-mark.book-hint"));
}

static void put_count(Page *page, const char *key, guint count, const char *address,
                      const char *class)
{
    page_html(page, "<a class=\"card %s\" href=\"%s\"><strong>%u</strong>%s</a>\n", class, address,
              count, page_phrase(page, key));
}

static void put_standing(const View *view, Page *page, const Results *results)
{
    static const char *const keys[] = {[STUDENT_GRADED] = "desk-mark.graded",
                                       [STUDENT_MISSING] = "desk-mark.missing",
                                       [STUDENT_REVIEW] = "desk-mark.in-review"};
    page_html(page, "<div class=\"stats\">\n");
    for (StudentStatus status = 0; status < G_N_ELEMENTS(keys); status++) {
        g_autofree char *address =
            view_address(view, "results", "status", student_status_name(status), NULL);
        put_count(page, keys[status], results_count(results, status), address, "");
    }
    guint problems = results_problems(results);
    g_autofree char *review = view_address(view, "review", NULL);
    if (problems > 0)
        put_count(page, "desk-mark.problems", problems, review, "next");
    page_html(page, "</div>\n");
}

static void put_received(const View *view, Page *page)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(HeldMarks) marks = open_marking_hold(view_marking(view), &error);
    if (!marks) {
        view_error(page, error);
    } else if (marks->results->works->len == 0) {
        view_empty(view, page, "desk-mark.no-works", NULL, NULL);
    } else {
        put_standing(view, page, marks->results);
        work_list_put(view, page, marks->results);
    }
}

static Reply show(const View *view, const GError *error)
{
    Page page = view_start(view, SCREEN, "desk-mark.title");
    if (error)
        view_error(&page, error);
    if (!exam_has_record(view->dir)) {
        view_empty(view, &page, "desk-mark.not-issued", "papers", "desk-mark.to-papers");
    } else {
        page_html(&page, "<div class=\"drops\">\n");
        put_works_form(view, &page);
        put_book_form(view, &page);
        page_html(&page, "</div>\n");
        /* A job may have the record to itself, and the progress must show meanwhile. */
        if (!jobs_progress(view->shelf->jobs).title)
            put_received(view, &page);
    }
    return view_finish(&page, error ? HTTP_UNPROCESSABLE : HTTP_OK);
}

Reply mark_screen(const View *view)
{
    g_autoptr(GError) error = NULL;
    bool is_book = view_does(view, "take-book");
    if (is_book && view->request->uploads->len != 1)
        (void)FAIL(&error, "desk-mark.no-book");
    if (error || !(is_book || view_does(view, "grade")) || !exam_has_record(view->dir))
        return show(view, error);
    Job job = is_book ? drop_book_job(view) : drop_works_job(view);
    return view_run(view, SCREEN, &job);
}
