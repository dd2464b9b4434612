/* What may number an item in a list of answers. It is stricter than a Marker: a bracket, a space or
 * the end of the line must follow it, so that a number with a decimal mark is never one. */
#pragma once

#include <stdbool.h>

/* A plain number's style is the sign after it: ')', '.', ':' or ' '. */
enum { LIST_HEADING = 'h', LIST_LABEL = 'l', LIST_LETTER = 'a' };

typedef struct {
    int style;        /* 0 when the text starts with no mark */
    int number, part; /* a letter is a part */
    const char *rest;
} ListMark;

ListMark list_mark_scan(const char *text);

bool list_mark_is_number(const ListMark *mark);

/* Within a line, "2" and "2." are too like answers. */
bool list_mark_may_be_inline(const ListMark *mark);
