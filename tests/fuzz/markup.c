/* A template's layout, and the writers of the tree that it gives. A form feed stands for a value.
 */
#include "document/markup.h"

#include "document/doc_html.h"
#include "document/doc_text.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *source = fuzz_text(data, size);
    g_autoptr(Doc) value = doc_new();
    doc_add_text(value, DOC_PARAGRAPH, "<script>");
    g_autoptr(Markup) markup = markup_new();
    for (const char *at = source; *at; at++) {
        if (*at != '\f')
            g_string_append_c(markup_source(markup), *at);
        else if ((at - source) % 2)
            g_string_append(markup_put_text(markup), "<script> **a** | b");
        else
            markup_put_doc(markup, value);
    }
    g_autoptr(Doc) doc = doc_new();
    markup_build(markup, doc);
    g_autofree char *text = doc_to_text(doc), *page = doc_to_html(doc, "", LANGUAGE_RU);
    g_assert(g_utf8_validate(text, -1, NULL) && g_utf8_validate(page, -1, NULL));
    g_assert(!strstr(page, "<script"));
}
