/* Names in the lines of a title page, found by their look alone: a reader has no class list. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whose name a line has announced and not yet given, as «Проверил:» does. */
typedef enum { ROLE_NONE, ROLE_AUTHOR, ROLE_LECTURER } Role;

/* A new copy of the line without what it says of the lecturer. `role` is the one that was announced
 * before the line, and becomes the one that is announced after it. */
char *byline_cut_lecturer(const char *line, Role *role);

typedef enum {
    LIKENESS_NONE,
    LIKENESS_CAPITALS, /* «Иванов Иван», but also «Нижний Новгород» */
    LIKENESS_NAME,     /* with initials or a patronymic */
} Likeness;

/* The words of the line that look most like a name, as a new string; or NULL. */
char *byline_find_name(const char *line, Likeness *likeness);

/* The same for the name that «Выполнил» or its like announces in a text of several lines. */
char *byline_find_author(const char *text, Likeness *likeness);

/* Whether the text has only words that stand beside a name, as «студент группы ИУ7-51» has. */
bool byline_is_nameless(const char *text);
