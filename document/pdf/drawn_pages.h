/* A document's pages, drawn and compressed, with the glyphs and pictures that they name. They refer
 * to nothing else, so they can be bound into any number of files. */
#pragma once

#include "document/pdf/fonts.h"

typedef struct {
    GPtrArray *contents; /* of GBytes: each page's operators, deflated */
    hb_set_t *glyphs[FACE_COUNT];
    GTree *pictures; /* GBytes by their digests */
} DrawnPages;

DrawnPages *drawn_pages_new(void);
void drawn_pages_free(DrawnPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawnPages, drawn_pages_free)

void drawn_pages_append(DrawnPages *pages, const DrawnPages *more);

/* The bytes of their contents and pictures. */
size_t drawn_pages_size(const DrawnPages *pages);
