/* A work by itself, and what its view loads. Each takes the work's `number`; `place`, a message as
 * JSON, and `words` say what to highlight. */
#pragma once

#include "web/desk/view.h"

Reply work_screen(const View *view);
Reply work_pages_screen(const View *view);   /* a piece of a page; empty while it is not ready */
Reply work_picture_screen(const View *view); /* a photograph, or the `page` counted from 1 */
Reply work_file_screen(const View *view);
