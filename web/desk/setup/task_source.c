#include "web/desk/setup/task_source.h"

#include <glib/gstdio.h>

#include "base/output.h"
#include "commands/papers/reissue.h"
#include "exam/settings/task_order.h"

/* The setting that names the file; NULL when there is none. */
static const char *source_key(const Drawer *drawer)
{
    if (drawer->options && fields_find(drawer->options, "bank"))
        return "bank";
    return drawer->load_definition ? NULL : "table";
}

void task_source_put(const Editing *editing, Page *page, const Drawer *drawer, int number)
{
    const char *key = source_key(drawer);
    if (!key)
        return;
    g_autofree char *title = g_strconcat("columns.upload.", key, NULL);
    g_autofree char *hint = g_strconcat(title, ".hint", NULL);
    editing_form(editing->view, page, editing->now.text->str, "card");
    page_html(page, "<input type=\"hidden\" name=\"number\" value=\"%d\"><h2>%s</h2>\n<p>%s</p>\n",
              number, page_phrase(page, title), page_phrase(page, hint));
    view_drop(page, "columns.upload.drop", false);
    view_button(page, "upload", "columns.upload.send", "");
    page_html(page, "</form>\n");
}

/* No file is ever replaced: another task may be set from it. */
static char *free_name(const char *dir, const char *uploaded, int number)
{
    g_autofree char *base = g_path_get_basename(uploaded), *safe = output_file_name(base);
    for (int copy = 1;; copy++) {
        g_autofree char *name = copy == 1 ? g_strdup_printf("task-%d_%s", number, safe)
                                          : g_strdup_printf("task-%d-%d_%s", number, copy, safe);
        g_autofree char *path = g_build_filename(dir, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&name);
    }
}

/* A bank takes the place of a fixed question or a table, and has categories of its own. */
static bool name_in_settings(Editing *editing, const char *key, const char *name, int number)
{
    g_autofree char *section = task_order_section(number);
    const char *const *stale = WORDS("text", "explanation", "table", "category");
    for (; g_str_equal(key, "bank") && *stale; stale++)
        if (!ini_set(&editing->edited, section, *stale, NULL, &editing->error))
            return false;
    return ini_set(&editing->edited, section, key, name, &editing->error);
}

bool task_source_take(Editing *editing, const Drawer *drawer, int number)
{
    const GArray *uploads = editing->view->request->uploads;
    const char *dir = editing->view->dir, *key = source_key(drawer);
    if (editing->error)
        return false;
    if (!key || uploads->len != 1)
        return FAIL(&editing->error, "desk-papers.no-file");
    const Upload *upload = &g_array_index(uploads, Upload, 0);
    g_autofree char *name = free_name(dir, upload->name, number);
    g_autofree char *path = g_build_filename(dir, name, NULL);
    if (!output_write_bytes(path, upload->bytes, &editing->error))
        return false;
    if (name_in_settings(editing, key, name, number) && editing_save(editing))
        return true;
    if (!command_needs_reissue(editing->error))
        (void)g_remove(path);
    return false;
}
