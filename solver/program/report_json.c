/* The report as JSON: the findings as the emulator gives them, and the words for them. */
#include "solver/program/fault_words.h"
#include "solver/program/parts.h"

/* Null for NULL. */
static json_t *json_message(const Message *message, const Wording *wording)
{
    g_autofree char *text = message ? wording_message(wording, message) : NULL;
    return json_text(text);
}

static void describe_kernels(json_t *kernels, const Findings *findings)
{
    for (guint i = 0; i < findings->kernels->len; i++) {
        const KernelFindings *kernel = findings->kernels->pdata[i];
        KernelOccupancy occupancy = kernel_occupancy(kernel);
        Counts total = kernel_findings_total(kernel);
        json_t *json = json_array_get(kernels, i);
        json_object_set_new(json, "occupancy",
                            occupancy.known ? json_quantity(occupancy.percent) : json_null());
        json_object_set_new(json, "divergence", json_quantity(counts_divergence(&total)));
    }
}

static void describe_faults(json_t *faults, const ProgramReport *report, const Wording *wording)
{
    g_autoptr(Listing) listing = listing_new(report->sources);
    for (guint i = 0; i < report->findings->faults->len; i++) {
        const Fault *fault = report->findings->faults->pdata[i];
        g_autoptr(Message) account = fault_account(fault, report->findings, listing),
                           lesson = fault_lesson(fault);
        json_t *json = json_array_get(faults, i);
        json_object_set_new(json, "message", json_message(account, wording));
        json_object_set_new(json, "lesson", json_message(lesson, wording));
    }
}

/* What the emulator lacks is a fault whether the linker or the interpreter came upon it. */
static void add_diagnostics(json_t *json, const Program *program, const Wording *wording)
{
    static const char *const types[] = {[DIAGNOSTIC_WARNING] = "warning",
                                        [DIAGNOSTIC_ERROR] = "error",
                                        [DIAGNOSTIC_UNSUPPORTED] = "unsupported"};
    json_object_set_new(json, "diagnostics", json_array());
    for (guint i = 0; i < program->diagnostics->len; i++) {
        const Diagnostic *diagnostic = program->diagnostics->pdata[i];
        bool is_fault = diagnostic->kind == DIAGNOSTIC_UNSUPPORTED;
        g_autoptr(Message) message = parts_diagnostic(diagnostic);
        json_array_append_new(
            json_object_get(json, is_fault ? "faults" : "diagnostics"),
            json_pack("{ss so si so}", "type", types[diagnostic->kind], "file",
                      json_text(diagnostic->file), "line", diagnostic->line, "message",
                      is_fault ? json_message(message, wording) : json_text(diagnostic->text)));
    }
}

json_t *program_report_json(const ProgramReport *report, const Wording *wording)
{
    json_t *json = json_pack("{so so so so s[] s[]}", "exit",
                             report->findings ? json_integer(report->exit_status) : json_null(),
                             "stdout", json_text(report->output ? report->output : ""), "stderr",
                             json_text(report->errors ? report->errors : ""), "stopped",
                             json_message(report->stop, wording), "kernels", "faults");
    if (report->findings) {
        json_object_update_new(json, findings_to_json(report->findings));
        describe_kernels(json_object_get(json, "kernels"), report->findings);
        describe_faults(json_object_get(json, "faults"), report, wording);
    }
    add_diagnostics(json, report->program, wording);
    json_object_set_new(json, "gpu",
                        report->gpu_verdict
                            ? json_pack("{sb so}", "agrees", report->gpu_agrees, "message",
                                        json_message(report->gpu_verdict, wording))
                            : json_null());
    return json;
}
