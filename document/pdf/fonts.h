/* The four DejaVu faces that documents are set in. No other font of the machine is looked at, so a
 * document is the same everywhere. They are taken from ../share/gpuexam/fonts beside the program's
 * folder, or else from where distributions keep them. */
#pragma once

#include <cairo.h>
#include <pango/pango.h>
#include <stdbool.h>

#define FONT_FAMILY "DejaVu Sans"
#define FONT_FAMILY_MONO "DejaVu Sans Mono"

/* For one thread: threads that share a face spend their time waiting for its lock. */
typedef struct Fonts Fonts;

/* Fails when a face is missing or lacks Latin or Cyrillic letters. */
Fonts *fonts_new(GError **error);
void fonts_free(Fonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fonts, fonts_free)

/* Lays text out in points, unhinted. */
PangoContext *fonts_context(const Fonts *fonts);

bool fonts_have(const Fonts *fonts, gunichar character);

/* What draws the glyphs of a font that the context has chosen. */
cairo_font_face_t *fonts_face(const Fonts *fonts, PangoFont *font);

/* The path of the face's file `name` in the first of the NULL-terminated `folders` that has it. */
char *fonts_find(const char *const *folders, const char *name, GError **error);
