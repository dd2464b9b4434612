#include "document/pdf/fonts.h"

#include <pango/pangofc-font.h>
#include <pango/pangoft2.h>
#include <sys/auxv.h>

#include "base/error.h"

static const char *const face_names[FACE_COUNT] = {
    [FACE_REGULAR] = "DejaVuSans",
    [FACE_BOLD] = "DejaVuSans-Bold",
    [FACE_MONO] = "DejaVuSansMono",
    [FACE_MONO_BOLD] = "DejaVuSansMono-Bold",
};

typedef struct {
    FontFile faces[FACE_COUNT];
    GError *error;
} FontFiles;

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

static bool has_character(const FontFile *file, gunichar character)
{
    return hb_font_get_nominal_glyph(file->font, character, &(hb_codepoint_t){0});
}

static bool load_file(FontFile *file, FcConfig *config)
{
    hb_blob_t *blob = hb_blob_create_from_file(file->path);
    hb_face_t *face = hb_face_create(blob, 0);
    file->font = hb_font_create(face);
    hb_font_set_scale(file->font, FONT_UNITS, FONT_UNITS);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return has_character(file, 'A') && has_character(file, U'Я') &&
           FcConfigAppFontAddFile(config, (const FcChar8 *)file->path);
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
        g_autofree char *name = g_strconcat(face_names[i], ".ttf", NULL);
        file->name = face_names[i];
        file->path = fonts_find(folders, name, &files->error);
        if (file->path && !load_file(file, config))
            (void)FAIL(&files->error, "output.bad-font", ARG("file", file->path));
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

/* FreeType's font map keeps its faces to itself. cairo's shares them among threads with no lock,
 * and two threads that load one face at once can crash. */
static PangoContext *context_new(void)
{
    PangoFontMap *map = pango_ft2_font_map_new();
    PangoContext *context = pango_font_map_create_context(map);
    g_object_unref(map);

    PangoFontDescription *font = pango_font_description_from_string(FONT_FAMILY);
    pango_font_description_set_absolute_size(font, FONT_SHAPING_SIZE * PANGO_SCALE);
    pango_context_set_font_description(context, font);
    pango_font_description_free(font);
    pango_context_set_round_glyph_positions(context, FALSE);
    /* Not the user's, which could change the shapes of letters. */
    pango_context_set_language(context, pango_language_from_string("ru"));
    return context;
}

/* With no font Pango lays out boxes and reports success. */
static bool knows_letters(PangoContext *context)
{
    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_text(layout, "Aя1", -1);
    int unknown = pango_layout_get_unknown_glyphs_count(layout);
    g_object_unref(layout);
    return unknown == 0;
}

PangoContext *fonts_context_new(GError **error)
{
    const FontFiles *files = font_files();
    if (files->error) {
        g_propagate_error(error, g_error_copy(files->error));
        return NULL;
    }
    PangoContext *context = context_new();
    if (!knows_letters(context)) {
        (void)FAIL(error, "output.bad-font", ARG("file", files->faces[FACE_REGULAR].path));
        g_clear_object(&context);
    }
    return context;
}

const FontFile *fonts_file(Face face)
{
    return &font_files()->faces[face];
}

bool fonts_have(gunichar character)
{
    return has_character(fonts_file(FACE_REGULAR), character);
}

Face fonts_face(PangoFont *chosen)
{
    FcChar8 *path = NULL;
    if (chosen)
        FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(chosen)), FC_FILE, 0, &path);
    for (Face face = 0; path && face < FACE_COUNT; face++)
        if (g_str_has_suffix((const char *)path, strrchr(fonts_file(face)->path, '/')))
            return face;
    return FACE_REGULAR;
}
