/* What the server allows each student: a personal link, an extended deadline and self-checks. */
#pragma once

#include "exam/record/record.h"

/* The token is stored in lower-case hex, and replaces the student's old one. */
void record_set_token(Record *record, gint64 student, GBytes *token);
char *record_token(Record *record, gint64 student); /* NULL when there is none */

/* 0 when the token is nobody's, or its student is withdrawn. */
gint64 record_token_owner(Record *record, const char *token);

/* Deadlines are Unix times, and 0 stands for none. */
void record_set_extension(Record *record, gint64 student, gint64 deadline);
bool record_remove_extension(Record *record, gint64 student); /* whether there was one */
gint64 record_extension(Record *record, gint64 student);
gint64 record_latest_extension(Record *record); /* of the students who are not withdrawn */

/* Counts a self-check; false, and nothing is counted, when the student has used `limit` already. */
bool record_use_check(Record *record, gint64 student, int limit, gint64 time);
int record_checks_used(Record *record, gint64 student);
