/* Copies of an exam's folder. */
#pragma once

#include "exam/exam.h"

/* The folders of the exam's templates, tasks and labs, and the files in its folder that its
 * settings name. The paths are relative, and borrowed. */
GPtrArray *copy_source_paths(const Exam *exam);

/* Copies those into `dir`. */
bool copy_sources(const Exam *exam, const char *dir, GError **error);

/* Makes `target`, which must be new or empty, a folder that opens as the exam does now. It appears
 * whole and on the disk, or not at all. Other processes may be writing to the record meanwhile.
 * Adds a Message to `warnings` for each file of the settings that lies outside the folder. */
bool copy_back_up(const Exam *exam, const char *target, GPtrArray *warnings, GError **error);
