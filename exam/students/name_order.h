/* Names as a list sorts them and a search finds them: in any case, and with Ё as Е. */
#pragma once

#include <glib.h>

/* Negative when `a` stands before `b`, as strcmp() is. */
int name_order(const char *a, const char *b);

/* A new text in the letters that are compared. */
char *name_order_fold(const char *text);
