/* The report as HTML: the verdict, the faults, the costs, the output and the annotated source. */
#include "base/asset.h"
#include "base/escape.h"
#include "document/doc_html.h"
#include "solver/program/annotated.h"
#include "solver/program/parts.h"

enum { OUTPUT_SHOWN_BYTES = 1 << 16 };

static void append_message(GString *out, const Message *message, const Wording *wording)
{
    g_autofree char *text = wording_message(wording, message);
    escape_append(out, text);
}

static void append_notice(GString *out, const char *tone, const Message *message,
                          const Wording *wording)
{
    if (!message)
        return;
    g_string_append_printf(out, "<div class=\"notice %s\"><p>", tone);
    append_message(out, message, wording);
    g_string_append(out, "</p></div>\n");
}

/* Nothing for an empty document. */
static void append_card(GString *out, const Doc *doc)
{
    if (!doc->first)
        return;
    g_string_append(out, "<section class=\"card\">\n");
    doc_append_html(out, doc, NULL);
    g_string_append(out, "</section>\n");
}

static void append_faults(GString *out, const ProgramReport *report, Listing *listing,
                          const Wording *wording)
{
    for (guint i = 0; i < report->findings->faults->len; i++) {
        const Fault *fault = report->findings->faults->pdata[i];
        g_autofree char *id =
            annotated_line_id(report->sources, fault->place.file, fault->place.line);
        g_autoptr(Message) heading = parts_fault_heading(fault);
        g_string_append_printf(out, "<section class=\"card fault\" id=\"fault-%u\"><h2>%u. ", i + 1,
                               i + 1);
        if (id)
            g_string_append_printf(out, "<a href=\"#%s\">", id);
        append_message(out, heading, wording);
        g_string_append(out, id ? "</a></h2>\n" : "</h2>\n");

        g_autoptr(Doc) doc = doc_new();
        parts_add_quote(doc, listing, fault->place.file, fault->place.line);
        parts_add_fault(doc, fault, report->findings, listing, wording);
        doc_append_html(out, doc, NULL);
        g_string_append(out, "</section>\n");
    }
}

static void append_costs(GString *out, const Findings *findings, Listing *listing,
                         const Wording *wording)
{
    g_autoptr(Doc) worst = doc_new();
    parts_add_worst_lines(worst, findings, listing, wording);
    append_card(out, worst);
    for (guint i = 0; i < findings->kernels->len; i++) {
        g_autoptr(Doc) kernel = doc_new();
        parts_add_kernel(kernel, findings->kernels->pdata[i], wording);
        append_card(out, kernel);
    }
}

static void append_output(GString *out, const char *key, const char *text, const Wording *wording)
{
    if (!text || !*text)
        return;
    size_t length = strlen(text), shown = MIN(length, OUTPUT_SHOWN_BYTES);
    if (shown < length)
        shown = g_utf8_find_prev_char(text, text + shown + 1) - text;
    g_autoptr(Doc) doc = doc_new();
    WORDING_ADD(wording, doc, key);
    doc_add_node(doc, DOC_CODE, DOC_PLAIN, text, (gssize)shown);
    if (shown < length)
        WORDING_ADD(wording, doc, "report.output.cut", ARG("bytes", length - shown));
    append_card(out, doc);
}

void program_report_append_html(GString *out, const ProgramReport *report, const Wording *wording)
{
    g_autoptr(Listing) listing = listing_new(report->sources);
    bool is_clean = false;
    g_autoptr(Message) verdict = parts_verdict(report, &is_clean);
    g_string_append(out, "<div class=\"program\">\n");
    append_notice(out, is_clean ? "good" : "bad", verdict, wording);
    append_notice(out, "warn", report->stop, wording);
    append_notice(out, report->gpu_agrees ? "good" : "warn", report->gpu_verdict, wording);

    if (report->findings)
        append_faults(out, report, listing, wording);
    g_autoptr(Doc) diagnostics = doc_new();
    parts_add_diagnostics(diagnostics, report->program, listing, wording);
    append_card(out, diagnostics);
    append_output(out, "report.output", report->output, wording);
    append_output(out, "report.errors", report->errors, wording);
    if (report->findings)
        append_costs(out, report->findings, listing, wording);
    annotated_append(out, report, listing, wording);
    g_string_append(out, "</div>\n");
}

static const char *first_unit(const GPtrArray *sources)
{
    for (guint i = 0; i < sources->len; i++) {
        const SourceFile *source = sources->pdata[i];
        if (source->is_unit)
            return source->name;
    }
    return NULL;
}

char *program_report_html(const ProgramReport *report, const Wording *wording)
{
    g_autoptr(Message) title = MESSAGE("report.title", ARG("file", first_unit(report->sources)));
    GString *out = g_string_new(NULL);
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" "
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>",
        language_code(wording_language(wording)));
    append_message(out, title, wording);
    g_string_append_printf(out,
                           "</title>\n<style>\n%s%s</style>\n</head>\n<body>\n"
                           "<main class=\"program-page\">\n<h1>",
                           asset_text("theme.css"), asset_text("desk/program.css"));
    append_message(out, title, wording);
    g_string_append(out, "</h1>\n");
    program_report_append_html(out, report, wording);
    g_string_append(out, "</main>\n</body>\n</html>\n");
    return g_string_free(out, FALSE);
}
