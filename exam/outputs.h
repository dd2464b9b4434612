/* A family of files that a command keeps up to date, such as the papers' PDFs. The record notes
 * what each was made from, so a rerun writes only what has changed or gone missing, and removes
 * what it wrote before and no longer wants. A file that it did not write is never touched.
 * All of that is staged, and shows only once exam_commit() has succeeded. */
#pragma once

#include "exam/exam.h"

typedef struct Outputs Outputs;

Outputs *outputs_new(Exam *exam, const char *family);
void outputs_free(Outputs *outputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outputs, outputs_free)

/* Declares the file `relative`, whose content follows from the text `source`. Returns the staged
 * path to write it to, or NULL when it is up to date. Threads may call it. */
char *outputs_want(Outputs *outputs, const char *relative, const char *source);

/* Whether that file is up to date. It declares nothing, so an exam that is only read may ask. */
bool outputs_is_current(const Outputs *outputs, const char *relative, const char *source);

/* Whether it has been written, and last from another source, whatever has become of it since. */
bool outputs_had_other_source(const Outputs *outputs, const char *relative, const char *source);

/* Call once all are written. */
void outputs_finish(Outputs *outputs);

/* The files of any family that were written under `prefix`, such as "papers/", and are gone. */
GPtrArray *outputs_lost(const Exam *exam, const char *prefix);
