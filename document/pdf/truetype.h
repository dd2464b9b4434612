/* Edits a TrueType font in memory. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Takes out the hints and leaves the outlines as they are. A printer has no use for hints, yet they
 * are over half of an embedded font, which cairo compresses anew for every PDF.
 * False when the font is damaged, and then it must not be used. */
bool truetype_drop_hints(guint8 *font, size_t size);
