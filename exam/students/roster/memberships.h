/* Moodle lets a student be in several groups, and exports them in one cell, «ГП-1, Поток А», or in
 * a row for each. An exam has one group for a student. */
#pragma once

#include "exam/students/roster/sheet.h"

/* Leaves each student one RosterEntry and one group: the first that is spelt as groups are, or else
 * the first. Returns a warning that names those for whom another would have done as well, or NULL.
 */
Message *roster_choose_groups(GArray *entries);
