/* The screens on which papers are issued and their key is made. */
#pragma once

#include "web/desk/view.h"

/* The class, and the files to hand out. */
Reply papers_screen(const View *view);

/* Takes a class list, shows what it would change, and issues the papers when that is confirmed. */
Reply class_list_screen(const View *view);

/* One paper, by its field "code"; with "solved", its solutions. */
Reply paper_screen(const View *view);

Reply key_screen(const View *view);

/* Sends the ZIP for a machine with a GPU. */
Reply bundle_screen(const View *view);
