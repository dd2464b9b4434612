/* A paper to be filled in with a word processor. */
#pragma once

#include "exam/papers/paper.h"

/* The paper as it is printed, with titled lines that say whose it is and with room for working in
 * each task. For a NULL student those lines are fields. It is built without the key. */
Doc *worksheet_document(const Paper *paper, const Student *student, const Wording *wording);
