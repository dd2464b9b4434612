#include "document/pdf/fonts.h"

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
    ck_assert(fonts_have(g_utf8_get_char("Ё")));
    ck_assert(!fonts_have(g_utf8_get_char("李")));
}

/* The crash that cairo's map brings is too rare for a test to wait for. */
TEST(a_context_shares_no_faces_with_other_threads)
{
    PangoContext *one = fonts_context_new(NULL), *other = fonts_context_new(NULL);
    PangoFontMap *map = pango_context_get_font_map(one);
    ck_assert_str_eq(G_OBJECT_TYPE_NAME(map), "PangoFT2FontMap");
    ck_assert_ptr_ne(map, pango_context_get_font_map(other));
    g_object_unref(one);
    g_object_unref(other);
}
