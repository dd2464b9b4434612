/* How far the record had got, noted in a small file beside it.
 *
 * An exam.db that was emptied, deleted or replaced by an older copy cannot tell so itself. The
 * file is written only after a commit, so a record that falls short of it has lost something. */
#pragma once

#include "exam/record/db.h"

#define MILESTONE_FILE ".gpuexam-milestone"

typedef struct {
    bool noted;      /* false when the folder has no such file; the rest is then 0 */
    gint64 run;      /* the last command that changed the record; 0 while the first is under way */
    gint64 run_time; /* tells it from a run of the same number in another copy */
    gint64 file;     /* the last file received */
} Milestone;

Milestone milestone_read(const char *dir);

/* Notes what `db` has committed; NULL stands for a record that is about to be made. A note that
 * cannot be written only lags behind, so that is no failure. */
void milestone_write(const char *dir, Db *db);
void milestone_remove(const char *dir);

/* Fails, saying what is lacking, unless the record has got as far as the folder's milestone. */
bool milestone_check(const char *dir, Db *db, GError **error);
