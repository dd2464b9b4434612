/* What `gpuexam export KIND` writes. A kind is one file, cli/export_<kind>.c, which cli/export.c
 * lists and the entry "export.help" describes. It is called with the words after its name. */
#pragma once

#include "cli/cli.h"
#include "commands/export.h"

Status export_moodle(Call *call, GError **error);
Status export_moodle_grades(Call *call, GError **error);
Status export_selfcheck(Call *call, GError **error);
