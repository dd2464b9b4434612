/* The students' personal links. A link ends in a random token, which owes nothing to the secret. */
#pragma once

#include "exam/exam.h"

#define LINK_PREFIX "/s/"

/* The number of the student whose link has this path; 0 when it is nobody's, or the student is
 * withdrawn. */
gint64 link_owner(Record *record, const char *path);

/* Gives the student a new token. Their old link stops working, and their work stays. */
bool link_renew(Record *record, const Student *student, GError **error);

/* The whole address below `url`; NULL when the student has no link yet. */
char *link_address(Record *record, const Student *student, const char *url);

/* Gives a link to each of `students` who has none, and stages links.xlsx and links.csv. */
bool links_write(Exam *exam, const GPtrArray *students, const char *url, GError **error);
