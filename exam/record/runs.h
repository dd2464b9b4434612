/* The commands that changed the record, each with the exam.ini that it ran under. */
#pragma once

#include "exam/record/record.h"

/* Notes the running command, if it has changed anything or its settings are new. */
void record_note_run(Record *record, const char *command, const char *settings_text);
gint64 record_count_runs(Record *record);

/* The exam.ini of the last run, and that run's time; NULL when there was none. */
char *record_last_settings(Record *record, gint64 *time);
