/* A retake is an exam of its own, made from a marked one. */
#pragma once

#include "grader/marking/results.h"

/* New Students, with their variants and no papers: those who failed or handed in nothing. Adds a
 * Message to `warnings` for each student who is left out because a person has yet to decide. */
GPtrArray *retake_students(const Settings *settings, const Results *results, GPtrArray *warnings);

/* The exam's exam.ini, comments and all, with another secret, written as it is to stand there, the
 * next sitting and no dates. A pinned task would repeat, so it is unpinned, with a warning. */
char *retake_settings(const Exam *exam, const char *secret, GPtrArray *warnings);

/* Copies into `dir` the exam's templates and the files in its folder that its settings name, and
 * writes `students` there as roster.csv. */
bool retake_write_files(const Exam *exam, const GPtrArray *students, const char *dir,
                        GError **error);
