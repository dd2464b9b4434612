/* Files for other places. Each checks its `out` with out_path_check(). */
#pragma once

#include "commands/outcome.h"
#include "publish/moodle/moodle_grades.h"

enum { EXPORT_MOST_POINTS = 10000, EXPORT_MOST_SETS = 100 };
#define EXPORT_USUAL_SETS "10"

typedef struct {
    const char *dir, *out;
    guint variants; /* of each task; 0 for as many as the exam has */
} MoodleExportRequest;

/* A bank of questions for a Moodle quiz. */
bool command_export_moodle(const MoodleExportRequest *request, Outcome *outcome, GError **error);

typedef struct {
    const char *dir, *out;
    bool has_key; /* else it is the one that more students have */
    MoodleKey key;
    double maximum; /* of the grade item in Moodle; 0 for the exam's own points */
} GradesExportRequest;

/* The class's points for Moodle's grade import. */
bool command_export_grades(const GradesExportRequest *request, Outcome *outcome, GError **error);

typedef struct {
    const char *dir, *out;
    bool reveal; /* the issued papers with their keys, in place of practice tasks */
    guint sets;  /* of practice tasks; at least 1 */
} SelfcheckExportRequest;

/* The page on which students check answers with no server. */
bool command_export_selfcheck(const SelfcheckExportRequest *request, Outcome *outcome,
                              GError **error);
