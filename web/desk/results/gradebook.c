/* The gradebook. Its search, filters and order are in the address, so a view can be kept. */
#include "commands/results/gradebook.h"

#include "commands/results/summary.h"
#include "grader/reports/report.h"
#include "web/desk/results/screens.h"
#include "web/desk/results/section.h"

static const char *const order_names[ORDER_TASK] = {"name", "group", "status", "points"};
static const char *const statuses[] = {"graded", "review", "missing", "withdrawn"};

static const char *given(const View *view, const char *name)
{
    return *view_field(view, name) ? view_field(view, name) : NULL;
}

/* "sort" is an order's name, or a task's number. */
static GradebookRequest read_request(const View *view)
{
    GradebookRequest request = {.search = given(view, "search"),
                                .group = given(view, "group"),
                                .status = given(view, "status"),
                                .task =
                                    (int)request_number(view->request, "sort", SETTINGS_MAX_TASKS),
                                .descending = given(view, "down") != NULL};
    request.order = request.task ? ORDER_TASK : ORDER_NAME;
    for (GradebookOrder order = 0; order < ORDER_TASK; order++)
        if (g_str_equal(view_field(view, "sort"), order_names[order]))
            request.order = order;
    return request;
}

static void put_figure(Page *page, double number, const char *key)
{
    page_html(page, "<div class=\"card\"><strong>");
    put_number(page, number, 2);
    page_html(page, "</strong>%s</div>\n", page_phrase(page, key));
}

static void put_totals(Page *page, const Marks *marks)
{
    ClassTotals totals = command_totals(marks->results, marks->exam->settings);
    page_html(page, "<div class=\"stats\">\n");
    put_figure(page, results_count(marks->results, STUDENT_GRADED), "desk-results.status.graded");
    put_figure(page, results_count(marks->results, STUDENT_REVIEW), "desk-results.status.review");
    put_figure(page, results_count(marks->results, STUDENT_MISSING), "desk-results.status.missing");
    if (totals.students > 0) {
        put_figure(page, totals.passed, "desk-results.passed");
        put_figure(page, totals.mean_points, "desk-results.mean");
    }
    page_html(page, "</div>\n");
}

static void put_filters(const View *view, Page *page, const Results *results)
{
    filters_start(view, page);
    page_html(page, "<select name=\"group\" aria-label=\"%s\">",
              page_phrase(page, "gradebook.group"));
    put_option(page, "", page_phrase(page, "desk-results.all-groups"), "");
    g_autoptr(GPtrArray) groups = gradebook_groups(results);
    for (guint i = 0; i < groups->len; i++)
        put_option(page, groups->pdata[i], groups->pdata[i], view_field(view, "group"));
    page_html(page, "</select><select name=\"status\" aria-label=\"%s\">",
              page_phrase(page, "gradebook.status"));
    put_option(page, "", page_phrase(page, "desk-results.any-status"), "");
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
        g_autofree char *key = g_strconcat("desk-results.status.", statuses[i], NULL);
        put_option(page, statuses[i], page_phrase(page, key), view_field(view, "status"));
    }
    page_html(page, "</select>");
    put_hidden(page, "sort", view_field(view, "sort"));
    put_hidden(page, "down", view_field(view, "down"));
    filters_end(page);
}

static void put_heading(const View *view, Page *page, const char *sort, const char *title,
                        const char *class)
{
    bool chosen = g_str_equal(given(view, "sort") ? view_field(view, "sort") : "name", sort);
    bool down = given(view, "down") != NULL;
    g_autofree char *address =
        view_address(view, "results", "search", view_field(view, "search"), "group",
                     view_field(view, "group"), "status", view_field(view, "status"), "sort", sort,
                     "down", chosen && !down ? "1" : "", NULL);
    const char *direction = down ? "descending" : "ascending";
    page_html(page, "<th class=\"%s\" aria-sort=\"%s\"><a href=\"%s\">%s</a></th>", class,
              chosen ? direction : "none", address, title);
}

static void put_header(const View *view, Page *page, guint tasks)
{
    page_html(page, "<div class=\"table\"><table class=\"list\">\n<thead><tr>");
    put_heading(view, page, "name", page_phrase(page, "gradebook.name"), "");
    put_heading(view, page, "group", page_phrase(page, "gradebook.group"), "");
    for (guint task = 1; task <= tasks; task++) {
        g_autofree char *sort = g_strdup_printf("%u", task);
        g_autofree char *title = WORDING_TEXT(view->wording, "desk-results.task", ARG("n", task));
        put_heading(view, page, sort, title, "task");
    }
    put_heading(view, page, "points", page_phrase(page, "gradebook.total"), "number");
    page_html(page, "<th class=\"task\">%s</th>", page_phrase(page, "gradebook.grade"));
    put_heading(view, page, "status", page_phrase(page, "gradebook.status"), "");
    page_html(page, "</tr></thead>\n<tbody>\n");
}

static const char *tone_of(TaskPoints points)
{
    if (points.waits)
        return "waits";
    if (points.earned == points.possible)
        return "full";
    return points.earned == 0 ? "none" : "part";
}

static void put_task(Page *page, const Results *results, const StudentResult *result, int task)
{
    TaskPoints points = gradebook_task_points(results, result, task);
    if ((!result->grade && !points.waits) || points.possible == 0) {
        page_html(page, "<td class=\"task minor\">—</td>");
        return;
    }
    page_html(page, "<td class=\"task\"><span class=\"%s\">", tone_of(points));
    if (points.earned > 0 || !points.waits)
        put_number(page, points.earned, 2);
    page_html(page, "%s</span></td>", points.waits ? " ?" : "");
}

static void put_row(const View *view, Page *page, const Marks *marks, const StudentResult *result)
{
    page_html(page, "<tr><td>");
    put_student_link(view, page, result->student);
    page_html(page, "</td><td class=\"group\">%s</td>", result->student->group);
    for (guint task = 1; task <= marks->exam->settings->tasks->len; task++)
        put_task(page, marks->results, result, (int)task);
    page_html(page, "<td class=\"number total\">");
    if (result->grade)
        put_number(page, result->points, 2);
    const GradeStep *grade = report_final_grade(result);
    page_html(page, "</td><td class=\"task grade\">%s</td><td>", grade ? grade->name : "");
    put_status(page, result);
    page_html(page, "</td></tr>\n");
}

static void put_rows(const View *view, Page *page, const Marks *marks)
{
    GradebookRequest request = read_request(view);
    g_autoptr(GPtrArray) rows = command_gradebook(marks->results, &request);
    if (rows->len == 0) {
        view_empty(view, page, "desk-results.nobody", "results", "desk-results.show-all");
        return;
    }
    Part part = part_chosen(view, rows->len);
    put_header(view, page, marks->exam->settings->tasks->len);
    for (guint i = part.first; i < part.end; i++)
        put_row(view, page, marks, rows->pdata[i]);
    table_end(page);
    part_put_buttons(page, part, "filters");
}

static Reply show(const View *view, const Marks *marks)
{
    Page page = section_start(view);
    if (marks->results->works->len == 0)
        view_empty(view, &page, "desk-results.no-works", "mark", "desk-results.to-mark");
    else
        put_totals(&page, marks);
    page_html(&page, "<section class=\"card\">\n");
    put_filters(view, &page, marks->results);
    page_html(&page, "<div id=\"found\">\n");
    put_rows(view, &page, marks);
    page_html(&page, "</div></section>\n");
    return view_finish(&page, HTTP_OK);
}

Reply gradebook_screen(const View *view)
{
    return section_show_marks(view, NULL, show);
}
