#include "web/desk/marking/work_view.h"

#include "exam/record/works.h"
#include "formats/files/input.h"

static void put_line(Page *page, const char *text, const char *words)
{
    const char *found = words && *words ? strstr(text, words) : NULL;
    g_autofree char *before = found ? g_strndup(text, found - text) : g_strdup(text);
    page_html(page, "%s", before);
    if (found)
        page_html(page, "<mark>%s</mark>%s", words, found + strlen(words));
}

void work_view_put(const View *view G_GNUC_UNUSED, Page *page, Exam *exam, const Work *work,
                   const Message *place G_GNUC_UNUSED, const char *words)
{
    g_autoptr(GBytes) bytes = record_work_bytes(exam->record, work->number);
    g_autoptr(Book) book = bytes ? input_read(bytes, NULL, NULL) : NULL;
    page_html(page, "<section class=\"work card\">\n<h2>%s</h2>\n", work->name);
    for (int i = 0; book && i < book->count; i++) {
        for (int j = 0; j < book->sheets[i].count; j++) {
            const Row *row = &book->sheets[i].rows[j];
            page_html(page, "<p>");
            if (row->line)
                put_line(page, row->line, words);
            for (int k = 0; !row->line && k < row->count; k++) {
                put_line(page, row->cells[k].text, words);
                page_html(page, " ");
            }
            page_html(page, "</p>\n");
        }
    }
    page_html(page, "</section>\n");
}
