/* What a piece of a class list looks like: a name, a title, a group's heading. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SHAPE_NO_LETTERS,
    SHAPE_NAME,  /* two to five words in one style of capitals */
    SHAPE_PROSE, /* reads as a sentence, or has a number in it */
    SHAPE_ODD,   /* one word, or signs that names do not have */
} TextShape;

TextShape roster_text_shape(const char *text);

/* Whether it has a word such as «список» or «итого», or a line to sign on. */
bool roster_text_is_title(const char *text);

/* Whether it is spelt as groups are: ИУ7-31, ПМ21. */
bool roster_text_is_group(const char *text);

/* The group that a heading such as «Список группы ИУ7-31» names, or NULL. */
char *roster_text_group(const char *text);

/* Where a remark starts after a name, as in «Варпов Иван Нитевич — отчислен»; or NULL. */
const char *roster_text_find_remark(const char *text);

/* The text past a list's number or bullet. */
const char *roster_text_skip_number(const char *text);

/* Whether a phrase of the wording entry stands anywhere in the text. */
bool roster_text_has(const char *text, const char *key);

/* Whether it is one of them and nothing else. */
bool roster_text_is_just(const char *text, const char *key);

int roster_text_count_digits(const char *text);
int roster_text_count_words(const char *text);
