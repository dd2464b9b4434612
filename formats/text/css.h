/* As much of CSS as says that text is hidden, struck out or raised. */
#pragma once

#include "formats/text_style.h"

/* From "display: none; color: red". */
TextStyle css_declarations(const char *text);

/* Adds a style sheet's rules. Only the selectors "td", ".name" and "td.name" are followed. */
void css_add_rules(StyleSheet *rules, const char *text);

/* What the rules say of an element whose "class" attribute is `classes`. */
TextStyle css_find(const StyleSheet *rules, const char *element, const char *classes);
