/* The tables of exam.db, and how a record of an earlier format becomes one of today's. */
#pragma once

#include "exam/record/db.h"

/* Creates the tables in an empty database, or migrates them; inside a transaction. Refuses a
 * database that is not a record, or that a later release has written. */
bool schema_update(Db *db, const char *path, GError **error);

/* Whether there is nothing for schema_update() to do. */
bool schema_is_current(Db *db);
