/* A list that is dropped waits on the exam's shelf under an id of its own, so that two tabs cannot
 * confirm each other's. Each showing tries it on the exam as that is now. */
#include "web/desk/papers/parts.h"
#include "web/desk/papers/screens.h"

static void upload_free(Upload *upload)
{
    g_free(upload->name);
    g_bytes_unref(upload->bytes);
    g_free(upload);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Upload, upload_free)

static Upload *upload_copy(const Upload *upload)
{
    Upload copy = {g_strdup(upload->name), g_bytes_ref(upload->bytes)};
    return g_memdup2(&copy, sizeof copy);
}

static char *shelf_key(const char *id)
{
    return g_strconcat("class-list ", id, NULL);
}

/* NULL takes it off the shelf. */
static void shelve(const View *view, const char *id, Upload *taken)
{
    g_autofree char *key = shelf_key(id);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&view->shelf->lock);
    g_datalist_set_data_full(&view->shelf->kept, key, taken,
                             taken ? (GDestroyNotify)upload_free : NULL);
}

static Upload *find_list(const View *view)
{
    g_autofree char *key = shelf_key(view_field(view, "id"));
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&view->shelf->lock);
    const Upload *list = g_datalist_get_data(&view->shelf->kept, key);
    return list ? upload_copy(list) : NULL;
}

static Reply ask_for_list(const View *view, const char *why)
{
    Page page = view_start(view, "papers", "desk-papers.list");
    PAGE_NOTICE(&page, TONE_BAD, why);
    parts_drop_list(view, &page);
    return view_finish(&page, HTTP_UNPROCESSABLE);
}

static Reply receive(const View *view)
{
    const GArray *uploads = view->request->uploads;
    if (uploads->len != 1)
        return ask_for_list(view, "desk-papers.no-file");
    g_autofree char *id = g_uuid_string_random();
    shelve(view, id, upload_copy(&g_array_index(uploads, Upload, 0)));
    return reply_redirect(view_address(view, "class-list", "id", id, NULL));
}

static GenerateRequest request_for(const View *view, const Upload *list)
{
    const char *encoding = view_field(view, "encoding");
    return (GenerateRequest){.dir = view->dir,
                             .roster = list->name,
                             .roster_bytes = list->bytes,
                             .encoding = *encoding ? encoding : NULL,
                             .formats = parts_chosen_formats(view)};
}

static void put_count(Page *page, guint count, const char *key)
{
    page_html(page, "<div class=\"card\"><strong>%u</strong>%s</div>\n", count,
              page_phrase(page, key));
}

static void put_counts(Page *page, const GenerateResult *result)
{
    page_html(page, "<div class=\"stats\">\n");
    put_count(page, result->listed->len, "desk-papers.count.listed");
    put_count(page, result->counts.new_students, "desk-papers.count.new");
    put_count(page, result->counts.corrected_students, "desk-papers.count.corrected");
    put_count(page, result->counts.unlisted_students, "desk-papers.count.unlisted");
    page_html(page, "</div>\n");
}

static void put_confirmation(const View *view, Page *page, const GenerateResult *result)
{
    view_form(view, page, "class-list", "card");
    page_html(page,
              "<input type=\"hidden\" name=\"id\" value=\"%s\">\n"
              "<input type=\"hidden\" name=\"encoding\" value=\"%s\">\n",
              view_field(view, "id"), view_field(view, "encoding"));
    parts_formats(page);
    if (result->before->len == 0)
        PAGE_SAY(page, "desk-papers.freezes");
    page_html(page, "<div class=\"row\">\n");
    view_button(page, "issue",
                result->counts.new_students ? "desk-papers.issue" : "desk-papers.accept",
                "primary");
    view_button(page, "cancel", "desk-papers.cancel", "");
    page_html(page, "</div>\n</form>\n");
}

static void put_change(Page *page, const char *was, const char *now)
{
    if (g_str_equal(was, now))
        page_html(page, "<td>%s</td>", now);
    else
        page_html(page, "<td><del>%s</del> <ins>%s</ins></td>", was, now);
}

static void put_corrections(Page *page, const GArray *corrections)
{
    if (corrections->len == 0)
        return;
    page_html(page, "<section class=\"card\">\n<h2>%s</h2>\n",
              page_phrase(page, "desk-papers.corrections"));
    parts_table(
        page, WORDS("key.column.name", "key.column.group", "desk-papers.id", "desk-papers.email"));
    for (guint i = 0; i < corrections->len; i++) {
        const Correction *correction = &g_array_index(corrections, Correction, i);
        page_html(page, "<tr>");
        put_change(page, correction->was->name, correction->now->name);
        put_change(page, correction->was->group, correction->now->group);
        put_change(page, correction->was->id, correction->now->id);
        put_change(page, correction->was->email, correction->now->email);
        page_html(page, "</tr>\n");
    }
    parts_table_end(page);
    page_html(page, "</section>\n");
}

static void put_listed(Page *page, const Student *student, bool is_new)
{
    page_html(page, "<tr><td>%s</td><td>%s</td><td>%s</td><td>%s</td>", student->name,
              student->group, student->id, student->email);
    if (is_new)
        page_html(page, "<td>%d</td><td><span class=\"badge good\">%s</span></td></tr>\n",
                  student->variant, page_phrase(page, "desk-papers.new"));
    else
        page_html(page, "<td></td><td><span class=\"badge\">%s</span></td></tr>\n",
                  page_phrase(page, "desk-papers.known"));
}

/* The new students come first. */
static void put_reading(Page *page, const GenerateResult *result)
{
    page_html(page, "<section class=\"card\">\n<h2>%s</h2>\n",
              page_phrase(page, "desk-papers.as-read"));
    parts_table(page, WORDS("key.column.name", "key.column.group", "desk-papers.id",
                            "desk-papers.email", "key.column.variant", "desk-papers.state"));
    for (guint i = 0; i < result->newcomers->len; i++)
        put_listed(page, result->newcomers->pdata[i], true);
    for (guint i = 0; i < result->listed->len; i++) {
        const Student *student = result->listed->pdata[i];
        if (!*student->paper)
            put_listed(page, student, false);
    }
    parts_table_end(page);
    page_html(page, "</section>\n");
}

static void put_encoding(const View *view, Page *page)
{
    g_autofree char *address = view_address(view, "class-list", NULL);
    const char *encoding = view_field(view, "encoding");
    page_html(page,
              "<details class=\"card\"%s><summary>%s</summary>\n<form action=\"%s\">"
              "<input type=\"hidden\" name=\"id\" value=\"%s\">\n",
              *encoding ? " open" : "", page_phrase(page, "desk-papers.garbled"), address,
              view_field(view, "id"));
    view_input(view, page,
               &(Input){.name = "encoding",
                        .label = "desk-papers.encoding",
                        .hint = "desk-papers.encoding-hint",
                        .value = encoding});
    page_html(page, "<button>%s</button></form></details>\n",
              page_phrase(page, "desk-papers.reread"));
}

static Reply show(const View *view, const Upload *list)
{
    GenerateRequest request = request_for(view, list);
    request.dry_run = true;
    g_autoptr(GError) error = NULL;
    g_autoptr(GenerateResult) result = command_generate(&request, view->outcome, &error);

    Page page = view_start(view, "papers", "desk-papers.list");
    if (!result) {
        view_error(&page, error);
        view_outcome(&page, view->outcome);
        parts_drop_list(view, &page);
        put_encoding(view, &page);
        return view_finish(&page, HTTP_UNPROCESSABLE);
    }
    PAGE_SAY(&page, "desk-papers.not-yet", ARG("file", list->name));
    put_counts(&page, result);
    view_outcome(&page, view->outcome);
    put_confirmation(view, &page, result);
    put_corrections(&page, result->corrections);
    put_reading(&page, result);
    put_encoding(view, &page);
    return view_finish(&page, HTTP_OK);
}

Reply class_list_screen(const View *view)
{
    if (view_does(view, "read"))
        return receive(view);
    g_autoptr(Upload) list = find_list(view);
    if (!list)
        return ask_for_list(view, "desk-papers.list-gone");
    if (!view->request->posted)
        return show(view, list);

    shelve(view, view_field(view, "id"), NULL);
    GenerateRequest request = request_for(view, list);
    return view_does(view, "issue") ? parts_generate(view, &request)
                                    : reply_redirect(view_address(view, "papers", NULL));
}
