/* The four DejaVu faces that documents are set in. No other font of the machine is looked at, so a
 * document is the same everywhere. They are taken from ../share/gpuexam/fonts beside the program's
 * folder, or else from where distributions keep them. */
#pragma once

#include <hb.h>
#include <pango/pango.h>
#include <stdbool.h>

#define FONT_FAMILY "DejaVu Sans"
#define FONT_FAMILY_MONO "DejaVu Sans Mono"

enum { FONT_UNITS = 1000 }; /* in a font's size, as a PDF counts them */

/* Pango loads a face anew for each size. Unhinted text scales evenly, so one size serves all. */
enum { FONT_SHAPING_SIZE = 100 };

typedef enum { FACE_REGULAR, FACE_BOLD, FACE_MONO, FACE_MONO_BOLD, FACE_COUNT } Face;

typedef struct {
    const char *name;
    char *path;
    hb_font_t *font; /* measures in FONT_UNITS */
} FontFile;

/* Lays text out in FONT_FAMILY at FONT_SHAPING_SIZE, unhinted. It is for one thread. Fails when a
 * face is missing or lacks Latin or Cyrillic letters. */
PangoContext *fonts_context_new(GError **error);

/* These three are for any thread, once a context has been made. */
const FontFile *fonts_file(Face face);
bool fonts_have(gunichar character);
Face fonts_face(PangoFont *chosen);

/* The path of the face's file `name` in the first of the NULL-terminated `folders` that has it. */
char *fonts_find(const char *const *folders, const char *name, GError **error);
