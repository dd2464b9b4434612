/* Mending a folder that exam_open() refuses because a part of it is lost. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes a missing exam.ini from the record. With `accept_loss` it also takes an older record for
 * the current one, or lets a folder that has none start afresh. It overwrites nothing, and adds a
 * Message to `done` for each thing that it did. */
bool recovery_run(const char *dir, bool accept_loss, GPtrArray *done, GError **error);
