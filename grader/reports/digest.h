/* Short texts that change whenever a report would, for exam/outputs.h. */
#pragma once

#include "grader/marking/results.h"

/* Of all that a report says about one student. */
char *digest_student(const Results *results, const StudentResult *result);

/* Of what is about no one student: the settings, the wording, the columns. */
char *digest_exam(const Exam *exam, const Results *results);

char *digest_concerns(const Results *results);
