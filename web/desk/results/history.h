/* Entries of the log, each decision with a button that takes it back. */
#pragma once

#include "web/desk/results/section.h"

/* A part of `entries`, an array of LogEntry, counted from the latest. The buttons post to the same
 * screen, with its field "id". */
void history_put(const View *view, Page *page, const GArray *entries, Part part);

/* Takes back the decision whose button was pressed. */
bool history_undo(const View *view, GError **error);

Reply log_screen(const View *view);
