/* The files in an exam's tasks/: the lecturer's own tasks and their pictures. */
#pragma once

#include "commands/setup/configure.h"
#include "commands/setup/listing.h"
#include "formats/files/input.h"

/* Of SourceListing: the exam's own tasks, and the shipped ones that they do not replace. With a
 * NULL `dir`, only the shipped ones. */
GArray *command_list_tasks(const char *dir, Language language);

/* Where the task `name` is kept; NULL when no task can have that name. */
char *command_task_path(const char *dir, const char *name, GError **error);

/* Its text as it is now, right or wrong; "" when there is no such file. */
char *command_read_task(const char *dir, const char *name, GError **error);

/* Starts a task as a copy of the shipped one `from`, or with NULL of a short example. */
bool command_new_task(const char *dir, const char *name, const char *from, Language language,
                      GError **error);

/* Refuses a text that is no task, and never replaces an edit that its author has not seen. */
bool command_save_task(const SaveRequest *request, const char *name, Outcome *outcome,
                       GError **error);

/* Takes in a picture, or a task if its name ends in ".txt". A task with a fault is taken too, to be
 * mended in the editor. A different file of the same name is kept, unless `replaces`. */
bool command_add_task_file(const char *dir, const InputFile *file, bool replaces, Outcome *outcome,
                           GError **error);

/* Adds a section for the task to exam.ini, and returns its number; 0 on failure. */
int command_set_task(const char *dir, const char *name, Outcome *outcome, GError **error);
