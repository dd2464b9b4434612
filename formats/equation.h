/* Equations written on one line, so that no two numbers run together: "(40+8)/64", "2^10". */
#pragma once

#include <glib.h>

/* Puts what has been added to `text` since `start` in brackets, unless it is one number or name:
 * "48" stays as it is, and "40+8" gets them. */
void equation_close_operand(GString *text, size_t start);
