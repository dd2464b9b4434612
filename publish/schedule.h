/* When a student may work: the opening time, the deadline, extensions and the release. */
#pragma once

#include "exam/exam.h"

typedef enum { PHASE_EARLY, PHASE_OPEN, PHASE_CLOSED, PHASE_RELEASED } Phase;

/* The exam's deadline, or the student's own when that is later; 0 when there is none. */
gint64 schedule_deadline(Record *record, const ServerSettings *settings, gint64 student);

bool schedule_is_released(Record *record);

/* The release closes the exam for all but those whose extension is still running. */
Phase schedule_phase(Record *record, const ServerSettings *settings, gint64 student, gint64 time);

/* With the exam's time zone, for people. NULL for 0. */
char *schedule_print(gint64 time, const ServerSettings *settings, const Wording *wording);

/* The lecturer's commands. Each returns the entry that it makes in the log. */

/* `until` is a time as it was typed, or NULL to take the extension back. */
Message *schedule_extend(Exam *exam, const Student *student, const char *until, GError **error);

/* Unless `force`, it refuses while a deadline or an extension lies ahead. */
Message *schedule_release(Exam *exam, bool force, GError **error);
Message *schedule_withdraw(Exam *exam, GError **error);
