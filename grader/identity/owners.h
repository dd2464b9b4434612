/* The stage that turns the record's readings into works with owners. */
#pragma once

#include "exam/exam.h"
#include "exam/record/decision.h"
#include "grader/identity/work.h"

/* The Works in the order of their arrival, each with the owner that its words and its file's name
 * point to. A work that says just what an earlier one of its owner says, as the rows of a table
 * that has grown do, is left out. */
GPtrArray *owners_find(Exam *exam, const StudentIndex *student_index, GError **error);

/* Applies the lecturer's decisions to those works, in place of any that were applied before. */
void owners_settle(GPtrArray *works, const StudentIndex *student_index, const Decisions *decisions);

/* The set of the Students who may own a work that has no owner yet. */
GHashTable *owners_suggested(const GPtrArray *works);
