#include "document/pdf/fonts.h"

#include <cairo-ft.h>
#include <hb-subset.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>
#include <sys/auxv.h>

#include "base/error.h"

enum { FACE_COUNT = 4, CYRILLIC_YA = 0x42f };

static const char *const face_files[FACE_COUNT] = {
    "DejaVuSans.ttf",
    "DejaVuSans-Bold.ttf",
    "DejaVuSansMono.ttf",
    "DejaVuSansMono-Bold.ttf",
};

typedef struct {
    char *path;
    hb_blob_t *unhinted;
} FontFile;

typedef struct {
    FontFile faces[FACE_COUNT];
    GError *error;
} FontFiles;

struct Fonts {
    PangoContext *context;
    cairo_font_face_t *faces[FACE_COUNT];
    FT_Face regular; /* owned by faces[0] */
};

char *fonts_find(const char *const *folders, const char *name, GError **error)
{
    for (const char *const *folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    (void)FAIL(error, "output.no-font", ARG("file", name));
    return NULL;
}

static char *bundled_folder(void)
{
    /* A chroot may have no /proc. */
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        program = realpath((const char *)getauxval(AT_EXECFN), NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    return g_build_filename(folder, "..", "share", "gpuexam", "fonts", NULL);
}

static Fonts *fail_font(const char *path, GError **error)
{
    (void)FAIL(error, "output.bad-font", ARG("file", path));
    return NULL;
}

/* A printer has no use for hints, yet they are over half of an embedded font, which cairo
 * compresses anew for every PDF. Glyphs keep their numbers, since Pango shapes from the original
 * file. NULL when the font is damaged. */
static hb_blob_t *load_unhinted(const char *path)
{
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(file, 0);
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_RETAIN_GIDS |
                                         HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    hb_face_collect_unicodes(face, hb_subset_input_unicode_set(input));
    hb_set_invert(hb_subset_input_glyph_set(input)); /* from none to all */
    hb_set_t *dropped = hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG);
    hb_set_add(dropped, HB_TAG('G', 'S', 'U', 'B'));
    hb_set_add(dropped, HB_TAG('G', 'P', 'O', 'S'));
    hb_face_t *subset = hb_subset_or_fail(face, input);
    hb_blob_t *unhinted = subset ? hb_face_reference_blob(subset) : NULL;
    hb_face_destroy(subset);
    hb_subset_input_destroy(input);
    hb_face_destroy(face);
    hb_blob_destroy(file);
    return unhinted;
}

static bool load_file(FontFile *file, FcConfig *config)
{
    file->unhinted = load_unhinted(file->path);
    return file->unhinted && FcConfigAppFontAddFile(config, (const FcChar8 *)file->path);
}

static void *find_files(void *data)
{
    FontFiles *files = data;
    g_autofree char *bundled = bundled_folder();
    const char *const folders[] = {
        bundled,
        "/usr/share/fonts/truetype/dejavu",        /* Debian, Ubuntu */
        "/usr/share/fonts/dejavu-sans-fonts",      /* Fedora, RHEL */
        "/usr/share/fonts/dejavu-sans-mono-fonts", /* the same */
        "/usr/share/fonts/ttf/dejavu",             /* ALT */
        "/usr/share/fonts/dejavu",
        "/usr/share/fonts/truetype",
        "/usr/share/fonts/TTF",
        NULL,
    };
    FcConfig *config = FcConfigCreate();
    for (int i = 0; i < FACE_COUNT && !files->error; i++) {
        FontFile *file = &files->faces[i];
        file->path = fonts_find(folders, face_files[i], &files->error);
        if (file->path && !load_file(file, config))
            fail_font(file->path, &files->error);
    }
    /* Pango would otherwise have fontconfig read the machine's configuration, scan all its fonts,
     * and complain where there is none. */
    FcConfigSetCurrent(config);
    FcConfigDestroy(config);
    return files;
}

static const FontFiles *font_files(void)
{
    static GOnce once = G_ONCE_INIT;
    static FontFiles files;
    return g_once(&once, find_files, &files);
}

static void close_library(void *library)
{
    FT_Done_FreeType(library);
}

/* Cairo may let go of a face on any thread, so each has a FreeType library to itself. */
static cairo_font_face_t *open_face(const FontFile *file, FT_Face *face)
{
    static const cairo_user_data_key_t library_key;
    FT_Library library;
    if (FT_Init_FreeType(&library) != 0)
        return NULL;
    unsigned size;
    const char *data = hb_blob_get_data(file->unhinted, &size);
    if (FT_New_Memory_Face(library, (const FT_Byte *)data, size, 0, face) != 0 ||
        !FT_Get_Char_Index(*face, 'A') || !FT_Get_Char_Index(*face, CYRILLIC_YA)) {
        FT_Done_FreeType(library);
        return NULL;
    }
    cairo_font_face_t *drawn = cairo_ft_font_face_create_for_ft_face(*face, FT_LOAD_NO_HINTING);
    cairo_font_face_set_user_data(drawn, &library_key, library, close_library);
    return drawn;
}

static PangoContext *context_new(void)
{
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    PangoContext *context = pango_font_map_create_context(map);
    g_object_unref(map);

    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_cairo_context_set_resolution(context, 72);
    pango_context_set_round_glyph_positions(context, FALSE);
    /* Not the user's, which could change the shapes of letters. */
    pango_context_set_language(context, pango_language_from_string("ru"));
    return context;
}

/* With no font Pango lays out boxes and reports success. */
static bool knows_letters(PangoContext *context)
{
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_from_string(FONT_FAMILY " 10");
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, "Aя1", -1);
    int unknown = pango_layout_get_unknown_glyphs_count(layout);
    pango_font_description_free(font);
    g_object_unref(layout);
    return unknown == 0;
}

Fonts *fonts_new(GError **error)
{
    const FontFiles *files = font_files();
    if (files->error) {
        g_propagate_error(error, g_error_copy(files->error));
        return NULL;
    }
    g_autoptr(Fonts) fonts = g_new0(Fonts, 1);
    for (int i = 0; i < FACE_COUNT; i++) {
        FT_Face face;
        fonts->faces[i] = open_face(&files->faces[i], &face);
        if (!fonts->faces[i])
            return fail_font(files->faces[i].path, error);
        if (i == 0)
            fonts->regular = face;
    }
    fonts->context = context_new();
    return knows_letters(fonts->context) ? g_steal_pointer(&fonts)
                                         : fail_font(files->faces[0].path, error);
}

void fonts_free(Fonts *fonts)
{
    if (!fonts)
        return;
    g_clear_object(&fonts->context);
    for (int i = 0; i < FACE_COUNT; i++)
        cairo_font_face_destroy(fonts->faces[i]);
    g_free(fonts);
}

PangoContext *fonts_context(const Fonts *fonts)
{
    return fonts->context;
}

bool fonts_have(const Fonts *fonts, gunichar character)
{
    return FT_Get_Char_Index(fonts->regular, character) != 0;
}

cairo_font_face_t *fonts_face(const Fonts *fonts, PangoFont *font)
{
    FcChar8 *path = NULL;
    if (font)
        FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_FILE, 0, &path);
    for (int i = 1; path && i < FACE_COUNT; i++)
        if (g_str_has_suffix((const char *)path, face_files[i]))
            return fonts->faces[i];
    return fonts->faces[0];
}
