#include "document/paper_field.h"

#include "document/wording.h"

const char *paper_field_tag(const char *bookmark)
{
    return g_str_has_prefix(bookmark, PAPER_FIELD_BOOKMARK)
               ? bookmark + strlen(PAPER_FIELD_BOOKMARK)
               : "";
}

void paper_field_drop_placeholder(GString *text, size_t start)
{
    static const char *const keys[] = {PAPER_ANSWER_PLACEHOLDER, PAPER_FIELD_PLACEHOLDER};
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
            const char *words = wording_phrase(wording_builtin(language), keys[i]);
            const char *found = strstr(text->str + MIN(start, text->len), words);
            if (found)
                g_string_erase(text, found - text->str, (gssize)strlen(words));
        }
    }
}
