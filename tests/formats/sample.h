/* A document with every kind of node, shaped like a paper. */
#pragma once

#include "document/doc.h"

/* Its numbers depend on `variant`. */
Doc *sample_paper(int variant);

/* Has every fill, stroke and anchor. */
Figure *sample_figure(void);

/* Appends a row of the cells in `cells`, which bars separate. */
Doc *sample_add_row(Doc *table, DocStyle style, const char *cells);

/* Appends a folded table of 32 threads, of which thread i has the value `first` + i * `step`. */
Doc *sample_add_warp(Doc *parent, const char *title, int first, int step);

/* Appends a field. Bars separate the options, which may be NULL. */
Doc *sample_add_field(Doc *parent, const char *label, const char *prompt, DocStyle list_style,
                      const char *options);
