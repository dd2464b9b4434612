/* All that the record holds about one student, for an appeal. */
#pragma once

#include "grader/marking/results.h"

/* The works, each task with the answers as typed, the key and the GPU's evidence, and the log. */
Doc *appeal_report_document(Exam *exam, const Results *results, const Student *student,
                            const Wording *wording, GError **error);

/* The codes of the papers whose entries in the log concern a student, for log_read(). */
json_t *appeal_report_papers(const Results *results, const StudentResult *result);

/* One work: whose it is, and all that it needs of a person, with the commands. */
Doc *appeal_report_work(const Results *results, const Work *work, const Wording *wording);

/* Writes the work's files into `folder` as they were received, and adds their paths to `paths`. */
bool appeal_report_save_work(Exam *exam, const Work *work, const char *folder, GPtrArray *paths,
                             GError **error);
