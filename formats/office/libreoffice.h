/* LibreOffice as a converter. A document may neither run macros nor bring in other files. */
#pragma once

#include <stdbool.h>

#include "formats/files/file_type.h"

/* Whether the type is a document or a workbook. */
bool libreoffice_opens(FileType type);

/* `target` is "docx" or "pdf". */
GBytes *libreoffice_convert(GBytes *bytes, FileType type, const char *target, GError **error);
