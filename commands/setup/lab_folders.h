/* Labs' folders: the list of them, a copy of one to start from, and a lecturer's own coming in. */
#pragma once

#include "commands/outcome.h"
#include "commands/setup/listing.h"
#include "document/wording.h"
#include "formats/files/input.h"

/* Of SourceListing: every lab that the exam in `dir` can set. */
GArray *command_list_labs(const char *dir, Language language);

/* Copies a built-in lab into the folder `target`, which must be new or empty. */
bool command_copy_lab(const char *name, const char *target, Outcome *outcome, GError **error);

/* The folder of one of the exam's labs, its own or a built-in one, as a ZIP. */
GBytes *command_pack_lab(const char *dir, const char *name, GError **error);

/* Checks the lab in a ZIP, and only then writes it to the exam's labs/, over one of the same name.
 * It is named by the folder that holds its lab.ini, or else by the archive. */
bool command_add_lab(const char *dir, const InputFile *zip, Outcome *outcome, GError **error);
