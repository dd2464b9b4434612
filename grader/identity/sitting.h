/* Tells the works of this sitting from others that come in the same folder: those of an earlier
 * sitting, when the exam is a retake, and lab reports. */
#pragma once

#include "exam/exam.h"
#include "grader/identity/work.h"

/* Notes in a retake's record that it is issued now, and which files the exam `earlier` has, with
 * those of any sitting before it. `works` are that exam's. */
void sitting_follow(Record *retake, Record *earlier, const GPtrArray *works);

/* Threads may share it. */
typedef struct Sitting Sitting;
Sitting *sitting_load(const Exam *exam);
void sitting_free(Sitting *sitting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sitting, sitting_free)

/* Whether an earlier sitting had this very file, or this very row of a table. */
bool sitting_had(const Sitting *sitting, const Work *work);

/* Why the work may not be one of this sitting, as a new message; or NULL. */
Message *sitting_doubt(const Sitting *sitting, const Work *work);
