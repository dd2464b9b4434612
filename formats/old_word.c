#include "formats/old_word.h"

#include "formats/converter.h"
#include "formats/limits.h"

#define SETTING(path, name, value)                                                                 \
    "<item oor:path='/org.openoffice." path "'>"                                                   \
    "<prop oor:name='" name "'><value>" value "</value></prop></item>"

/* A document may neither run macros nor bring in other files and addresses. */
// clang-format off
static const char settings[] =
    "<?xml version='1.0'?><oor:items xmlns:oor='http://openoffice.org/2001/registry'>"
    SETTING("Office.Common/Security/Scripting", "DisableMacrosExecution", "true")
    SETTING("Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true")
    SETTING("Office.Writer/Content/Update", "Link", "2")
    "</oor:items>";
// clang-format on

GBytes *old_word_to_docx(GBytes *bytes, BookFormat format, GError **error)
{
    /* Left to guess, it would take a damaged file for plain text. */
    const char *filter =
        format == BOOK_RTF ? "--infilter=Rich Text Format" : "--infilter=MS Word 97";
    const char *input = format == BOOK_RTF ? "work.rtf" : "work.doc";
    const char *const command[] = {
        "soffice", "--headless", "--norestore", filter, "--convert-to", "docx", input, NULL,
    };
    Converter libreoffice = {
        .command = command,
        .packages = "libreoffice-writer libreoffice-math",
        .input = input,
        .output = "work.docx",
        .settings_file = ".config/libreoffice/4/user/registrymodifications.xcu",
        .settings = settings,
        .seconds = LIMIT_CONVERTER_SECONDS,
        .memory_mb = LIMIT_CONVERTER_MB,
    };
    return converter_run(&libreoffice, bytes, error);
}
