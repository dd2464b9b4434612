/* The screen "mark": works go in here, and so does a filled marks workbook. */
#pragma once

#include "web/desk/view.h"

Reply mark_screen(const View *view);
