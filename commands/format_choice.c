#include "commands/format_choice.h"

#include "document/pdf/doc_pdf.h"

bool format_choice(const char *list, Formats allowed, Formats usual, Formats *formats,
                   Outcome *outcome, GError **error)
{
    if (list) {
        bool parsed = formats_parse(list, allowed, formats, error);
        if (!parsed)
            (*error)->code = GPUEXAM_ERROR_USAGE;
        return parsed;
    }
    *formats = usual;
    g_autoptr(GError) no_fonts = NULL;
    if (usual & FORMAT_BIT(FORMAT_PDF) && !pdf_check_fonts(&no_fonts)) {
        g_autoptr(Message) cause = error_message(no_fonts);
        OUTCOME_WARN(outcome, "cli.no-pdf", ARG("cause", cause));
        *formats &= ~FORMAT_BIT(FORMAT_PDF);
    }
    return true;
}
