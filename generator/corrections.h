/* Takes a class list's corrections into the record. A student's paper and variant never change. */
#pragma once

#include "exam/record/record.h"
#include "exam/students/recognise.h"

/* Gives the known students of `found` the details that `roster` has for them, and returns how many
 * changed. An id or e-mail that must not be taken, such as a classmate's, is first erased from
 * `roster`, for new students too. Adds Messages to `warnings`. */
guint correct_students(Record *record, const GPtrArray *roster, const Recognition *found,
                       GPtrArray *warnings);
