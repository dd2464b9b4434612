/* The screens of the tab "results". */
#pragma once

#include "web/desk/view.h"

Reply gradebook_screen(const View *view);
Reply charts_screen(const View *view);
Reply reports_screen(const View *view);
Reply student_screen(const View *view);
