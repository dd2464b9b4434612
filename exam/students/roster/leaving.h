/* The ways in which a class list shows that someone in it no longer studies. */
#pragma once

#include "exam/students/roster/line.h"

/* The words that say so in a student's line, such as «отчислен приказом № 7»; or NULL. To be
 * transferred to `group`, the line's own, is not to leave. */
char *roster_leaving_remark(const RosterLine *line, const char *group);

/* All that is struck out in the line's name, or in all of it when it is not a student's; or NULL.
 * `whole` is set to whether that takes the student with it, and not just an old surname. */
char *roster_leaving_struck(const RosterLine *line, bool is_student, bool *whole);

/* Whether a heading, or a sheet's name, is for such people: «Отчисленные». */
bool roster_leaving_is_heading(const char *text);
