/* One piece of text in a GIFT file: its escapes, its [format] prefix and its HTML. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    GIFT_AUTO, /* Moodle's default: line breaks count, and so do tags if there are any */
    GIFT_HTML,
    GIFT_PLAIN, /* Markdown too, which reads well as it is */
} GiftFormat;

/* The first `mark` in `text` that no backslash escapes; NULL when there is none. */
const char *gift_text_find(const char *text, const char *mark);

/* Ends `text` at that mark and returns what follows it; NULL when there is none. */
char *gift_text_cut(char *text, const char *mark);

/* The format that the prefix of `source` names, or else `inherited`. */
GiftFormat gift_text_format(const char *source, GiftFormat inherited);

/* New plain text. `has_picture` is set if that loses a picture, and is otherwise left alone. */
char *gift_text_plain(const char *source, GiftFormat inherited, bool *has_picture);
