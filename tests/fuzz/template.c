/* An exam's own templates: entries, tags and markup. */
#include "document/wording.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *source = fuzz_text(data, size);
    g_autoptr(Wording) wording = wording_new(LANGUAGE_RU);
    g_autoptr(GError) error = NULL;
    if (!wording_override(wording, "place.txt", source, &error)) {
        g_assert(error && g_utf8_validate(test_error_text(error), -1, NULL));
        return;
    }
    g_autoptr(Message) cause = MESSAGE("system.disk-full");
    const Arg *args = ARGS(ARG("file", "**a** | `b`"), ARG("line", 21.5), ARG("cause", cause));
    g_autoptr(Doc) doc = doc_new();
    wording_add(wording, doc, "place.line", args);
    g_autofree char *laid_out = doc_plain_text(doc);
    g_autofree char *plain = wording_text(wording, "place.line", args);
    g_assert(g_utf8_validate(laid_out, -1, NULL) && g_utf8_validate(plain, -1, NULL));
}
