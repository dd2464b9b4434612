/* Students by their groups, for what is printed a group at a time. */
#pragma once

#include "exam/students/student.h"

typedef struct {
    const char *name;    /* "" for those who are in none */
    char *file_stem;     /* unlike any other group's, even where file names have no case */
    GPtrArray *students; /* borrowed, in the order given */
} StudentGroup;

/* An array of StudentGroup, in the order of their first students. */
GPtrArray *student_groups(const GPtrArray *students);
