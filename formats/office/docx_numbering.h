/* Word's automatic list numbers. A paragraph holds only which list and level it belongs to, so the
 * "1.1." that its author saw has to be counted again. */
#pragma once

#include "formats/office/package.h"

typedef struct Numbering Numbering;

/* A place in a list. A field is -1 where the paragraph leaves it to its style. */
typedef struct {
    int list, level;
} ListPlace;

Numbering *numbering_read(const Package *package, GError **error);
void numbering_free(Numbering *numbering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Numbering, numbering_free)

/* Takes in an element of the styles, which may put their paragraphs in a list. */
void numbering_read_style(Numbering *numbering, const char *name, const char **attributes);

/* Counts the next paragraph, and returns its new label; NULL for a bullet or outside any list. */
char *numbering_next(Numbering *numbering, const char *style, ListPlace place);
