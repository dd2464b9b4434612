/* What the screens of the tools share. */
#pragma once

#include "web/desk/view.h"

/* Starts a page with the tools' tabs, and opens a <div> of two columns for the caller to close. */
Page tool_start(const View *view);
