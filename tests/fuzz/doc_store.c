/* A statement as the record keeps it. */
#include "document/doc_store.h"

#include "document/doc_html.h"
#include "document/doc_text.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *stored = fuzz_text(data, size);
    g_autoptr(Doc) doc = doc_restore(stored);
    if (!doc)
        return;
    g_autofree char *again = doc_store(doc);
    g_autoptr(Doc) copy = doc_restore(again);
    g_assert(copy);
    g_autofree char *text = doc_to_text(doc), *page = doc_to_html(doc, "", LANGUAGE_RU);
    g_assert(g_utf8_validate(text, -1, NULL) && !strstr(page, "<script"));
}
