/* The files of templates/, built into the program. */
#pragma once

typedef struct {
    const char *path; /* below templates/: "ru/paper.txt" */
    const char *text;
} Asset;

/* In the order of their paths; the last has a NULL path. */
extern const Asset assets[];

/* NULL when there is no such file. */
const char *asset_text(const char *path);
