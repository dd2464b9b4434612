/* The Responses report of a Moodle quiz: a row for each attempt, and for each question its text,
 * which holds an exported task's code, and the response. */
#pragma once

#include "grader/intake/table_reader.h"

/* What the report, and a TypedAnswer read from it, has where nothing was answered. */
#define MOODLE_BLANK "-"

/* Fails when a visible sheet is such a report and nothing in it tells which tasks it answers. */
bool moodle_report_check(const Book *book, GError **error);

/* Adds a submission for each finished attempt. False when the sheet is no such report. */
bool moodle_report_read(const Book *book, const Sheet *sheet, TableRows *table_rows);
