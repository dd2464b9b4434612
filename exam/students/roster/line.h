/* One row of a class list that is not a header, read by the columns in force there. */
#pragma once

#include "exam/students/columns.h"
#include "exam/students/roster/text.h"

typedef struct {
    const Row *source;
    Row row;           /* the source, or its one cell cut into several */
    const Row *header; /* the nearest above it, or NULL */
    Columns columns;
    Student *student;
    char *note; /* what stood in the name's cell beside the name, as «(староста)»; or NULL */
    CellShape shape;
    bool has_patronymic;
    bool is_title;
    bool is_numbered;
    bool is_identified; /* by a record-book number or an e-mail */
    bool is_bare;       /* nothing stands beside the name, not even a number */
} RosterLine;

/* An array of RosterLine that owns their content. */
GArray *roster_lines_new(void);

/* Fills in each line from its first four members. */
void roster_lines_read(GArray *lines);

/* The row's cells as one text. */
char *roster_row_text(const Row *row);
