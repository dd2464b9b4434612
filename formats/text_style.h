/* What a text's look says about its meaning. Hidden text is not meant at all, struck-out text is
 * no longer meant, and a raised digit is not the next digit of a number: 2¹⁰ is "2^10". */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What a style leaves unsaid comes from the style beneath it. */
typedef enum { STYLE_UNSAID, STYLE_OFF, STYLE_ON } StyleSwitch;
typedef enum { POSITION_UNSAID, POSITION_LEVEL, POSITION_RAISED, POSITION_LOWERED } TextPosition;

typedef struct {
    StyleSwitch hidden, struck;
    TextPosition position;
} TextStyle;

StyleSwitch style_switch(bool on);

/* From "superscript" or "super", "subscript" or "sub"; any other word is the level position. */
TextPosition text_position_named(const char *name);

TextStyle text_style_over(TextStyle beneath, TextStyle above);

/* Struck-out text keeps its place, between two bytes that UTF-8 never has. So it follows its line
 * and cell however the text is cut up, until the book's builder moves it to `Cell.struck`. */
#define STRUCK_START "\xF8"
#define STRUCK_END "\xF9"

/* Gathers a cell's text from pieces. It stops growing once the book's builder would refuse it. */
void cell_text_append(GString *text, const char *piece, size_t length);

/* Adds a piece as cell_text_append() does. `last` remembers the position of the piece before. */
void text_style_append(GString *text, TextPosition *last, TextStyle style, const char *piece,
                       size_t length);

/* Both pass over what is struck out. The second takes NULL for an empty text. */
bool text_ends_in_digit(const GString *text);
bool text_has_meaning(const char *text);

/* A document's named styles, each of which may be based on another. */
typedef struct StyleSheet StyleSheet;

typedef struct {
    TextStyle own;
    char *parent; /* may be NULL; the sheet frees it */
} NamedStyle;

void named_style_set_parent(NamedStyle *style, const char *name);

StyleSheet *style_sheet_new(void);
void style_sheet_free(StyleSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StyleSheet, style_sheet_free)

/* An empty style to fill in, in place of any of that name; NULL when there are too many. */
NamedStyle *style_sheet_define(StyleSheet *sheet, const char *name);

/* With what it inherits. An unknown style says nothing. */
TextStyle style_sheet_find(const StyleSheet *sheet, const char *name);
