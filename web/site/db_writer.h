/* The one thread through which the server writes to the record.
 *
 * A commit waits for the disk. Jobs that come meanwhile share the next one, so a class that hands
 * in at the last minute costs a few commits rather than one each. */
#pragma once

#include "exam/record/record.h"

typedef struct DbWriter DbWriter;

DbWriter *db_writer_new(const char *dir);
void db_writer_free(DbWriter *db_writer); /* nobody may be waiting */

typedef void (*DbWriterJob)(Record *record, void *data);

/* Runs `job` inside a transaction, and waits. True means that what it wrote is on the disk;
 * otherwise nothing of it is. */
bool db_writer_do(DbWriter *db_writer, DbWriterJob job, void *data, GError **error);
