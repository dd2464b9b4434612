/* The review: one case at a time, beside the student's own page. */
#pragma once

#include "web/desk/view.h"

Reply review_screen(const View *view);
