/* The exam's task files, and the two ways to get another: starting one, and sending one in. */
#include "commands/setup/task_files.h"
#include "web/desk/setup/editing.h"
#include "web/desk/tasks/screens.h"
#include "web/desk/tasks/shared.h"

static void put_task(const View *view, Page *page, const SourceListing *task)
{
    g_autofree char *address = view_address(view, "own-task", "name", task->name, NULL);
    page_html(page, "<tr><td><a href=\"%s\">%s</a></td><td>", address, task->name);
    if (task->fault) {
        page_html(page, "<small class=\"error\">");
        page_message(page, task->fault);
        page_html(page, "</small>");
    } else {
        page_html(page, "%s", task->title);
    }
    page_html(page, "</td><td>");
    PAGE_TEXT(page, "task-editor.place", ARG("number", own_tasks_number(view, task->name)));
    page_html(page, "</td></tr>\n");
}

static void put_list(const View *view, Page *page, Language language)
{
    g_autoptr(GArray) tasks = command_list_tasks(view->dir, language);
    guint shown = 0;
    ARRAY_FOREACH (const SourceListing, task, tasks) {
        if (!task->is_own)
            continue;
        if (shown++ == 0)
            page_html(page, "<section class=\"card\"><table class=\"list\">\n");
        put_task(view, page, task);
    }
    if (shown > 0)
        page_html(page, "</table></section>\n");
    else
        view_empty(view, page, "task-editor.none", NULL, NULL);
}

static void put_new(const View *view, Page *page, Language language, const GError *error)
{
    view_form(view, page, "own-tasks", "card");
    PAGE_SAY(page, "task-editor.new");
    view_input(view, page,
               &(Input){.name = "name",
                        .label = "task-editor.name",
                        .hint = "task-editor.name.hint",
                        .error = error});
    page_html(page,
              "<label class=\"input\"><span>%s</span><select name=\"from\">"
              "<option value=\"\">%s</option>\n",
              page_phrase(page, "task-editor.from"), page_phrase(page, "task-editor.example"));
    g_autoptr(GArray) shipped = command_list_tasks(NULL, language);
    ARRAY_FOREACH (const SourceListing, task, shipped)
        page_html(page, "<option value=\"%s\"%s>%s</option>\n", task->name,
                  g_str_equal(task->name, view_field(view, "from")) ? " selected" : "",
                  task->title ? task->title : task->name);
    page_html(page, "</select></label>\n");
    view_button(page, "new", "task-editor.create", "primary");
    page_html(page, "</form>\n");
}

static void put_upload(const View *view, Page *page)
{
    view_form(view, page, "own-tasks", "card");
    PAGE_SAY(page, "task-editor.upload");
    view_drop(page, "task-editor.drop", true);
    page_html(page, "<div class=\"row\">");
    view_button(page, "upload", "task-editor.send", "primary");
    own_tasks_put_replace(page);
    page_html(page, "</div></form>\n");
}

Reply own_tasks_screen(const View *view)
{
    if (view_does(view, "upload")) {
        own_tasks_take_uploads(view);
        return reply_redirect(view_address(view, "own-tasks", NULL));
    }
    Language language = own_tasks_language(view);
    g_autofree char *name = g_strstrip(g_strdup(view_field(view, "name")));
    const char *from = view_field(view, "from");
    g_autoptr(GError) error = NULL;
    if (view_does(view, "new") &&
        command_new_task(view->dir, name, *from ? from : NULL, language, &error))
        return reply_redirect(view_address(view, "own-task", "name", name, NULL));

    Page page = view_start(view, "settings", "task-editor.title");
    put_list(view, &page, language);
    page_html(&page, "<div class=\"columns\">");
    put_new(view, &page, language, error);
    put_upload(view, &page);
    page_html(&page, "</div>\n");
    return view_finish(&page, editing_status(error));
}
