#include "commands/key/solve.h"

#include "base/output.h"
#include "base/record_file.h"
#include "base/scratch.h"
#include "commands/format_choice.h"
#include "commands/key/card_labs.h"
#include "commands/key/lab_models.h"
#include "exam/record/gpu_reports.h"
#include "generator/plan.h"
#include "solver/key_files.h"

void solve_result_free(SolveResult *result)
{
    g_clear_pointer(&result->report, solve_report_free);
    json_decref(result->run);
    exam_close(result->exam);
    g_free(result);
}

/* The record's own errors would name the temporary file, and advise a backup. */
static bool unpack_evidence(const SolveRequest *request, const char *path, GError **error)
{
    GBytes *bytes = request->import_bytes;
    if (!record_file_has_signature(bytes))
        return FAIL(error, "solve.not-evidence", ARG("file", request->import));
    if (!output_write_bytes(path, bytes, error))
        return false;
    g_autoptr(Record) record = record_open(path, false, NULL);
    return record || FAIL(error, "solve.unreadable-evidence", ARG("file", request->import));
}

static SolveReport *solve_as_asked(Exam *exam, const SolveRequest *request, SolveOptions options,
                                   GError **error)
{
    if (!request->import_bytes)
        return solve_exam(exam, &options, error);
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return NULL;
    g_autofree char *path = g_build_filename(scratch->path, "evidence.db", NULL);
    options.import = path;
    return unpack_evidence(request, path, error) ? solve_exam(exam, &options, error) : NULL;
}

static bool read_part(const SolveRequest *request, SolvePart *part, GError **error)
{
    if (!request->part)
        return true;
    if (request->gpu == GPU_USE_OFF)
        return FAIL_USAGE(error, "solve.part-without-gpu");
    return solve_part_parse(request->part, part, error);
}

/* A part leaves the emulator's check to the whole. An import may be bringing the very runs that a
 * GPU would make here, so that waits for the next solve unless it is required. */
static bool run_labs(const SolveRequest *request, SolveOptions *options, Outcome *outcome,
                     GError **error)
{
    if (!request->part && !lab_models_check(request->dir, outcome, error))
        return false;
    GpuUse use = request->import && request->gpu == GPU_USE_AUTO ? GPU_USE_OFF : request->gpu;
    return card_labs_run(request->dir, use, options->part, &options->labs_have_run, outcome, error);
}

static void check_own_answers(Exam *exam, Outcome *outcome)
{
    guint before = outcome->problems->len;
    guint count = plan_check_own_answers(exam, outcome->problems, outcome->warnings);
    guint differing = outcome->problems->len - before;
    if (count > 0)
        OUTCOME_DONE(outcome, "columns.checked", ARG("same", count - differing),
                     ARG("count", count));
    outcome->needs_look |= differing > 0;
}

SolveResult *command_solve(const SolveRequest *request, Outcome *outcome, GError **error)
{
    enum { USUAL = FORMAT_BIT(FORMAT_PDF) | FORMAT_BIT(FORMAT_HTML) };
    Formats formats;
    if (!format_choice(request->formats, USUAL | FORMAT_BIT(FORMAT_TXT), USUAL, &formats, outcome,
                       error))
        return NULL;

    SolveOptions options = {
        .use = request->gpu, .import = request->import, .import_name = request->import};
    if (!read_part(request, &options.part, error) || !run_labs(request, &options, outcome, error))
        return NULL;

    g_autoptr(SolveResult) result = g_new0(SolveResult, 1);
    Exam *exam = result->exam = exam_open(request->dir, EXAM_WRITE, error);
    result->report = exam ? solve_as_asked(exam, request, options, error) : NULL;
    if (!result->report)
        return NULL;
    if (!request->formats) /* a usual one that is missing has been dropped for lack of fonts */
        formats |= key_files_formats(exam) & ~USUAL;
    if (!key_files_write(exam, result->report, formats, error))
        return NULL;
    g_autoptr(json_t) runs = record_gpu_reports(exam->record);
    if (!exam_commit(exam, "solve", error))
        return NULL;

    if (result->report->no_programs)
        OUTCOME_WARN(outcome, "prints.not-run", ARG("cause", result->report->no_programs));
    if (result->report->imported_runs > 0)
        OUTCOME_DONE(outcome, "lab-gpu.imported", ARG("count", result->report->imported_runs));
    result->run = json_incref(json_array_get(runs, json_array_size(runs) - 1));
    check_own_answers(exam, outcome);
    outcome->needs_look |= result->report->contradictions->len > 0;
    return g_steal_pointer(&result);
}

bool solve_result_papers(const SolveResult *result, PaperPurpose purpose, SolvedPaperVisitor visit,
                         void *data, GError **error)
{
    Record *record = result->exam->record;
    g_autoptr(GPtrArray) codes = record_paper_codes(record, purpose);
    for (guint i = 0; i < codes->len; i++) {
        g_autoptr(Paper) paper = record_paper(record, codes->pdata[i], PAPER_KEYS, error);
        if (!paper)
            return false;
        visit(paper, i, data);
    }
    return true;
}
