/* The files of templates/, built into the program. */
#pragma once

typedef struct {
    const char *path; /* below templates/: "ru/paper.txt" */
    const char *text;
} Asset;

/* In the order of their paths, and then one with a NULL path. */
extern const Asset assets[];
extern const unsigned asset_count;

/* NULL when there is no such file. */
const char *asset_text(const char *path);
