#include "solver/solve.h"

#include <stdio.h>

#include "cli/cli.h"
#include "exam/record/gpu_reports.h"
#include "solver/gpu_run.h"
#include "solver/key_files.h"

typedef struct {
    GpuUse gpu;
    char *import, *format;
    bool json;
} Flags;

static const Field fields[] = {
    {"gpu", FIELD_WORD, offsetof(Flags, gpu), .words = WORDS(GPU_USE_NAMES), .fallback = "auto"},
    {"import", FIELD_TEXT, offsetof(Flags, import)},
    {"format", FIELD_TEXT, offsetof(Flags, format)},
    {"json", FIELD_SWITCH, offsetof(Flags, json)},
    {0},
};

/* A paper at a time, since a large class would not fit in memory as one tree. */
static bool print_papers(Exam *exam, const char *name, PaperPurpose purpose, GError **error)
{
    g_autoptr(GPtrArray) codes = record_paper_codes(exam->record, purpose);
    printf(",\"%s\":[", name);
    for (guint i = 0; i < codes->len; i++) {
        g_autoptr(Paper) paper = record_paper(exam->record, codes->pdata[i], PAPER_KEYS, error);
        if (!paper)
            return false;
        g_autoptr(json_t) json = solve_paper_to_json(paper, exam->wording);
        g_autofree char *text = json_print(json);
        printf("%s%s", i ? "," : "", text);
    }
    putchar(']');
    return true;
}

static bool print_json(Exam *exam, const json_t *run, GError **error)
{
    g_autofree char *gpu = run ? json_print(run) : g_strdup("null");
    printf("{\"gpu\":%s", gpu);
    bool printed = print_papers(exam, "papers", PAPER_EXAM, error) &&
                   print_papers(exam, "exported", PAPER_EXPORTED, error);
    puts("}");
    return printed;
}

static void print_summary(const Exam *exam, const SolveReport *report, const json_t *run)
{
    if (run)
        SAY("solve.card", ARG("name", json_get_text(run, "name")),
            ARG("time", json_get_text(run, "time")));
    for (GpuStatus status = 0; run && status < GPU_STATUS_COUNT; status++)
        if (report->statuses[status])
            SAY("solve.count", ARG("status", gpu_status_words(status, wording_for_user())),
                ARG("count", report->statuses[status]));
    SAY("solve.done", ARG("dir", exam->dir), ARG("papers", report->papers));
}

Status command_solve(Call *call, GError **error)
{
    enum { USUAL = FORMAT_BIT(FORMAT_PDF) | FORMAT_BIT(FORMAT_HTML) };
    Flags flags;
    Formats formats;
    if (!cli_parse(call, fields, &flags, 1, 1, error) ||
        !cli_formats(flags.format, USUAL | FORMAT_BIT(FORMAT_TXT), USUAL, &formats, error))
        return STATUS_FAILED;

    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    g_autoptr(SolveReport) report =
        exam ? solve_exam(exam, &(SolveOptions){flags.gpu, flags.import}, error) : NULL;
    if (!report || !key_files_write(exam, report, formats, error))
        return STATUS_FAILED;
    g_autoptr(json_t) runs = record_gpu_reports(exam->record);
    if (!exam_commit(exam, "solve", error))
        return STATUS_FAILED;

    const json_t *run = json_array_get(runs, json_array_size(runs) - 1);
    if (flags.import)
        TELL("solve.imported", ARG("count", report->imported), ARG("dir", flags.import));
    else if (report->no_gpu)
        TELL(run ? "solve.no-gpu-now" : "solve.no-gpu", ARG("cause", report->no_gpu));
    cli_warn_all(report->changes);
    cli_warn_all(report->contradictions);
    if (!flags.json)
        print_summary(exam, report, run);
    else if (!print_json(exam, run, error))
        return STATUS_FAILED;
    return report->contradictions->len > 0 ? STATUS_LOOK : STATUS_DONE;
}
