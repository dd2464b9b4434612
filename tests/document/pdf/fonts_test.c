#include "document/pdf/fonts.h"

#include <cairo-ft.h>
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include "tests/support/test.h"

TEST(a_missing_font_names_its_package)
{
    g_autofree char *file = test_write("fonts/Present.ttf", "");
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *absent = test_path("absent");
    const char *const folders[] = {absent, folder, NULL};
    g_autofree char *found = fonts_find(folders, "Present.ttf", NULL);
    ck_assert_str_eq(found, file);

    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(fonts_find(folders, "DejaVuSans.ttf", &error));
    assert_error(error, "DejaVuSans.ttf was not found; install the package fonts-dejavu-core");
}

TEST(knows_which_characters_it_has)
{
    g_autoptr(Fonts) fonts = fonts_new(NULL);
    ck_assert(fonts_have(fonts, g_utf8_get_char("Ё")));
    ck_assert(!fonts_have(fonts, g_utf8_get_char("李")));
}

static bool same_outline(const FT_Outline *a, const FT_Outline *b)
{
    return a->n_points == b->n_points &&
           (a->n_points == 0 || memcmp(a->points, b->points, a->n_points * sizeof *a->points) == 0);
}

static bool has_hints(FT_Face face)
{
    return FT_Load_Sfnt_Table(face, TTAG_prep, 0, NULL, &(FT_ULong){0}) == 0;
}

TEST(every_glyph_keeps_its_number_and_outline_but_not_its_hints)
{
    g_autoptr(Fonts) fonts = fonts_new(NULL);
    cairo_matrix_t identity;
    cairo_matrix_init_identity(&identity);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_scaled_font_t *font =
        cairo_scaled_font_create(fonts_face(fonts, NULL), &identity, &identity, options);
    FT_Face ours = cairo_ft_scaled_font_lock_face(font), original;
    FT_Library library;
    ck_assert_int_eq(FT_Init_FreeType(&library), 0);
    ck_assert_int_eq(
        FT_New_Face(library, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 0, &original), 0);

    int changed = 0;
    for (int glyph = 0; glyph < original->num_glyphs; glyph++)
        changed += FT_Load_Glyph(original, glyph, FT_LOAD_NO_SCALE) ||
                   FT_Load_Glyph(ours, glyph, FT_LOAD_NO_SCALE) ||
                   !same_outline(&original->glyph->outline, &ours->glyph->outline);
    ck_assert_int_eq(changed, 0);
    ck_assert(has_hints(original) && !has_hints(ours));

    FT_Done_FreeType(library);
    cairo_ft_scaled_font_unlock_face(font);
    cairo_scaled_font_destroy(font);
    cairo_font_options_destroy(options);
}
