/* Tells which students of a class list the record has already, though their details may have been
 * corrected since. */
#pragma once

#include "exam/students/student.h"

typedef struct {
    Student *known; /* NULL for someone new */
    bool in_doubt;  /* taken for the same person on a similar name, or in spite of another id */
    /* The stored students who have the row's id and its e-mail, when they are not `known`. */
    const Student *id_holder, *email_holder;
} Recognition;

/* One for each student of `roster`. The first three arguments are what record_students(),
 * record_former_names() and record_identities() gave. Fails when namesakes were told apart by row
 * numbers alone, and those have moved. */
Recognition *recognise_students(const GPtrArray *stored, const GPtrArray *former,
                                GHashTable *identities, const GPtrArray *roster, GError **error);

/* Whether an id is a number below 1000 with no leading zero, and so may be only a row's. */
bool id_may_be_row_number(const char *id);

/* Whether `listed` is `known` as a spreadsheet saves it: 1001 for 001001. */
bool id_has_lost_zeros(const char *known, const char *listed);

/* The stored students whom the list should have and has not: it has others of their group, or most
 * of the class. So a list of latecomers misses nobody. The array owns nothing. */
GPtrArray *recognise_leavers(const GPtrArray *stored, const Recognition *found, guint count);
