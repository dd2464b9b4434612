#include <stdio.h>

#include "cli/cli.h"
#include "commands/key/bundle.h"
#include "commands/key/solve.h"
#include "commands/papers/refresh.h"

typedef struct {
    GpuUse gpu;
    char *import, *bundle, *part, *format;
    bool json;
} SolveFlags;

static const Field fields[] = {
    {"gpu", FIELD_WORD, offsetof(SolveFlags, gpu), .words = WORDS(GPU_USE_NAMES),
     .fallback = "auto"},
    {"import", FIELD_TEXT, offsetof(SolveFlags, import)},
    {"bundle", FIELD_TEXT, offsetof(SolveFlags, bundle)},
    {"part", FIELD_TEXT, offsetof(SolveFlags, part)},
    {"format", FIELD_TEXT, offsetof(SolveFlags, format)},
    {"json", FIELD_SWITCH, offsetof(SolveFlags, json)},
    {0},
};

static void print_paper(const Paper *paper, guint index, void *wording)
{
    g_autoptr(json_t) json = solve_paper_to_json(paper, wording);
    g_autofree char *text = json_print(json);
    printf("%s%s", index > 0 ? "," : "", text);
}

static bool print_papers(const SolveResult *result, const char *name, PaperPurpose purpose,
                         GError **error)
{
    printf(",\"%s\":[", name);
    if (!solve_result_papers(result, purpose, print_paper, result->exam->wording, error))
        return false;
    putchar(']');
    return true;
}

static bool print_json(const SolveResult *result, GError **error)
{
    g_autofree char *gpu = result->run ? json_print(result->run) : g_strdup("null");
    printf("{\"gpu\":%s", gpu);
    bool printed = print_papers(result, "papers", PAPER_EXAM, error) &&
                   print_papers(result, "exported", PAPER_EXPORTED, error);
    puts("}");
    return printed;
}

static void print_summary(const SolveResult *result)
{
    const SolveReport *report = result->report;
    const json_t *run = result->run;
    if (run)
        SAY("solve.card", ARG("name", json_get_text(run, "name")),
            ARG("time", json_get_text(run, "time")));
    for (GpuStatus status = 0; run && status < GPU_STATUS_COUNT; status++)
        if (report->statuses[status])
            SAY("solve.count", ARG("status", gpu_status_words(status, wording_for_user())),
                ARG("count", report->statuses[status]));
    SAY("solve.done", ARG("dir", result->exam->dir), ARG("papers", report->papers));
}

static bool write_bundle(const char *dir, const SolveFlags *flags, GError **error)
{
    if (flags->import || flags->part || flags->format || flags->json || flags->gpu != GPU_USE_AUTO)
        return FAIL_USAGE(error, "solve.bundle-alone");
    if (!g_str_has_suffix(flags->bundle, ".zip"))
        return FAIL_USAGE(error, "solve.bundle-name", ARG("file", flags->bundle));
    if (!command_save_bundle(dir, flags->bundle, wording_for_user(), error))
        return false;
    SAY("solve.bundled", ARG("file", flags->bundle), ARG("dir", dir));
    return true;
}

Status run_solve(Call *call, GError **error)
{
    SolveFlags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    if (flags.bundle)
        return write_bundle(call->words[0], &flags, error) ? STATUS_DONE : STATUS_FAILED;
    SolveRequest request = {
        .dir = call->words[0],
        .gpu = flags.gpu,
        .import = flags.import,
        .part = flags.part,
        .formats = flags.format,
    };
    command_refresh_papers(request.dir, call->outcome);
    g_autoptr(SolveResult) result = command_solve(&request, call->outcome, error);
    cli_warn_all(call->outcome->warnings);
    if (!result)
        return STATUS_FAILED;

    const SolveReport *report = result->report;
    PTR_ARRAY_FOREACH (const Message, done, call->outcome->done)
        cli_tell(done->key, done->args);
    if (flags.import)
        TELL("solve.imported", ARG("count", report->imported), ARG("dir", flags.import));
    else if (report->no_gpu)
        TELL(result->run ? "solve.no-gpu-now" : "solve.no-gpu", ARG("cause", report->no_gpu));
    cli_warn_all(report->changes);
    cli_warn_all(report->contradictions);
    cli_warn_all(call->outcome->problems);
    if (!flags.json)
        print_summary(result);
    else if (!print_json(result, error))
        return STATUS_FAILED;
    return call->outcome->needs_look ? STATUS_LOOK : STATUS_DONE;
}
