/* Files and folders of an exam, for the browser to save. A folder comes as a ZIP.
 *
 * Only what lies in papers/, key/, results/ and exports/ can be had, and no link or hidden name
 * there; and the lists of the students' links.
 * `relative` is a path from the exam's folder, such as "results/gradebook.xlsx" or "papers". */
#pragma once

#include "web/desk/view.h"

/* The screen "download", which sends what its field "path" names. */
Reply download_screen(const View *view);

/* For a screen that has to bring the files up to date first. */
Reply download_reply(const View *view, const char *relative);

bool download_exists(const View *view, const char *relative);

/* A link that looks like a button; nothing when there is no such file. `label` is text, or NULL for
 * the file's name. `class` is "primary" or "". */
void download_link(const View *view, Page *page, const char *relative, const char *label,
                   const char *class);
