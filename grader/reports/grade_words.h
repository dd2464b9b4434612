/* A grade as it is written out on a grade sheet. */
#pragma once

#include "exam/settings/settings.h"

/* «отлично» for 5, by the entry "sheet.grades"; the name alone for a grade that it does not list.
 */
char *grade_in_words(const GradeStep *grade, const Wording *wording);
