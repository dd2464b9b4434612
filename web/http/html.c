#include "web/http/html.h"

#include "document/doc_html.h"

void page_html(Page *page, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *html = g_markup_vprintf_escaped(format, values);
    va_end(values);
    g_string_append(page->html, html);
}

void page_doc(Page *page, const Doc *doc)
{
    doc_append_html(page->html, doc, NULL);
}

void page_say(Page *page, const char *key, const Arg *args)
{
    g_autoptr(Doc) doc = doc_new();
    wording_add(page->wording, doc, key, args);
    page_doc(page, doc);
}

void page_notice(Page *page, Tone tone, const char *key, const Arg *args)
{
    static const char *const classes[] = {"notice", "notice good", "notice bad"};
    page_html(page, "<div class=\"%s\" role=\"%s\">", classes[tone],
              tone == TONE_BAD ? "alert" : "status");
    page_say(page, key, args);
    page_html(page, "</div>\n");
}

void page_text(Page *page, const char *key, const Arg *args)
{
    g_autofree char *text = wording_text(page->wording, key, args);
    page_html(page, "%s", text);
}

void page_message(Page *page, const Message *message)
{
    page_text(page, message->key, message->args);
}

const char *page_phrase(const Page *page, const char *key)
{
    return wording_phrase(page->wording, key);
}
