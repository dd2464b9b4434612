/* Finds the students among the rows of one sheet of a class list. */
#pragma once

#include "exam/students/student.h"
#include "formats/table.h"

typedef struct {
    const char *file, *sheet; /* `sheet` is "" when the file has only one */
    int row;
} RosterPlace;

/* A new message that says where `cause`, which it frees, applies. */
Message *roster_place_message(const RosterPlace *place, Message *cause);

typedef struct {
    Student *student; /* owned; it has no variant yet */
    char *variant;    /* as written in a variant column, or "" */
    bool name_in_parts;
    RosterPlace place;
} RosterEntry;

/* An array of RosterEntry that owns their content. */
GArray *roster_entries_new(void);

/* Appends the students to `entries`, and to `warnings` a message for each one who is not enrolled
 * and each row that is in doubt. The strings of `place` must outlive the entries. */
bool roster_read_sheet(const Sheet *sheet, RosterPlace place, GArray *entries, GPtrArray *warnings,
                       GError **error);
