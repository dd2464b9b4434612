#include "formats/text/encoding.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    static const char *const asked[] = {NULL, "utf-8", "utf-16", "cp1251"};
    for (size_t i = 0; i < G_N_ELEMENTS(asked); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = encoding_decode(data, size, asked[i], &error);
        g_assert(!text != !error);
        g_assert(!text || (g_utf8_validate(text, -1, NULL) && !strchr(text, '\r')));
    }
    g_autofree char *raw = g_strndup(size ? data : "", size);
    g_autofree char *name = encoding_decode_name(raw);
    g_assert(g_utf8_validate(name, -1, NULL));
}
