#include "document/pdf/truetype.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include "tests/support/test.h"

#define FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

static bool same_outline(const FT_Outline *a, const FT_Outline *b)
{
    return a->n_points == b->n_points &&
           (a->n_points == 0 || memcmp(a->points, b->points, a->n_points * sizeof *a->points) == 0);
}

TEST(every_glyph_keeps_its_outline)
{
    g_autofree char *data = NULL;
    size_t size;
    ck_assert(g_file_get_contents(FONT, &data, &size, NULL));
    ck_assert(truetype_drop_hints((guint8 *)data, size));

    FT_Library library;
    FT_Face before, after;
    ck_assert_int_eq(FT_Init_FreeType(&library), 0);
    ck_assert_int_eq(FT_New_Face(library, FONT, 0, &before), 0);
    ck_assert_int_eq(FT_New_Memory_Face(library, (FT_Byte *)data, (FT_Long)size, 0, &after), 0);
    int changed = 0;
    for (int glyph = 0; glyph < before->num_glyphs; glyph++) {
        changed += FT_Load_Glyph(before, glyph, FT_LOAD_NO_SCALE) ||
                   FT_Load_Glyph(after, glyph, FT_LOAD_NO_SCALE) ||
                   !same_outline(&before->glyph->outline, &after->glyph->outline);
    }
    ck_assert_int_eq(changed, 0);
    FT_ULong length = 0;
    bool hinted_before = FT_Load_Sfnt_Table(before, TTAG_prep, 0, NULL, &length) == 0;
    length = 0;
    bool hinted_after = FT_Load_Sfnt_Table(after, TTAG_prep, 0, NULL, &length) == 0;
    ck_assert(hinted_before && !hinted_after);
    FT_Done_FreeType(library);
}

TEST(a_font_that_is_cut_short_is_refused)
{
    g_autofree char *data = NULL;
    size_t size;
    ck_assert(g_file_get_contents(FONT, &data, &size, NULL));
    for (size_t length = 1; length < size / 2; length *= 3) {
        g_autofree guint8 *cut = g_memdup2(data, length);
        ck_assert(!truetype_drop_hints(cut, length));
    }
}
