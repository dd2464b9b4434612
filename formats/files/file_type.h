/* What a file is, going by its content alone. */
#pragma once

#include <glib.h>

typedef enum {
    FILE_TEXT, /* a web page too, or anything unknown */
    FILE_XLSX,
    FILE_XLS,
    FILE_ODS,
    FILE_DOCX,
    FILE_ODT,
    FILE_DOC,
    FILE_RTF,
    FILE_PDF,
    FILE_ZIP, /* also an office file too damaged to tell */

    /* These are known so that the refusal can say what to do. */
    FILE_PICTURE,
    FILE_OTHER_OFFICE, /* slides, XLSB, Pages and the like */
    FILE_OTHER_ARCHIVE,
    FILE_ENCRYPTED,
    FILE_DAMAGED,
} FileType;

FileType file_type_of(GBytes *bytes);
