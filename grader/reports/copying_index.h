/* For grader/reports/copying.c: who else in the class has a given wrong answer, as a key or as
 * their own. Students are known by their index in the results. */
#pragma once

#include "grader/marking/results.h"

typedef struct CopyIndex CopyIndex;

/* What a wrong answer may match. */
typedef enum {
    SOURCE_KEYS,       /* anyone's key */
    SOURCE_ANYTHING,   /* anyone's key or wrong answer */
    SOURCE_SAME_PAPER, /* a wrong answer to the same paper */
} CopySource;

CopyIndex *copy_index_new(const Results *results, CopySource source);
void copy_index_free(CopyIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CopyIndex, copy_index_free)

/* Whether an answer is wrong for no reason of the student's own. A usual mistake, a consequence of
 * an earlier one, and a guess that is written all over the sheet have one. */
bool copy_index_is_odd(const CopyIndex *index, guint student, guint column);

/* The students, as an ascending array of guint, who have every odd answer that `student` gave in
 * the columns from `first` up to `end`. It may include `student`. NULL when there is no such
 * answer.
 */
const GArray *copy_index_matches(CopyIndex *index, guint student, guint first, guint end);

bool copy_matches_have(const GArray *matches, guint student);

/* Whether an odd answer of `student` is right on the paper of `other`, and whether `other` gave it
 * too and was wrong. */
bool copy_index_in_key(const CopyIndex *index, guint student, guint column, guint other);
bool copy_index_in_common(const CopyIndex *index, guint student, guint column, guint other);
