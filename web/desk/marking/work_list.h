/* The works that have been received, the latest first, with what became of each. */
#pragma once

#include "grader/marking/results.h"
#include "web/desk/view.h"

/* A hundred at a time: the request's field "skip" says from where. */
void work_list_put(const View *view, Page *page, const Results *results);
