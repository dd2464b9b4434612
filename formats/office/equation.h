/* Equations written on one line, so that no two numbers run together: "(40+8)/64", "2^10". */
#pragma once

#include "formats/text_style.h"

/* Takes the elements of Word's equations or of MathML, as formats/office/xml_reader.h gives them.
 */
typedef struct Equation Equation;

Equation *equation_new(void);
void equation_free(Equation *equation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Equation, equation_free)

/* Whether an element has been opened and not closed. */
bool equation_is_open(const Equation *equation);

void equation_open(Equation *equation, const char *name, const char **attributes);
void equation_put(Equation *equation, TextStyle style, const char *text, size_t length);

/* NULL until the outermost element closes. Then the text, which lasts until the next opens. */
const char *equation_close(Equation *equation);

/* Puts what has been added to `text` since `start` in brackets, unless it is one number or name:
 * "48" stays as it is, and "40+8" gets them. */
void equation_close_operand(GString *text, size_t start);
