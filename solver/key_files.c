#include "solver/key_files.h"

#include "exam/outputs.h"
#include "exam/papers/paper_files.h"
#include "exam/record/gpu_reports.h"
#include "solver/gpu_run.h"
#include "solver/solution.h"

static const PaperFiles solutions = {"key/solutions", "solve.writing", PAPER_TEXT | PAPER_KEYS,
                                     .document = solution_document};

Formats key_files_formats(Exam *exam)
{
    return paper_files_written(solutions.folder, exam);
}

/* It changes with any key, any evidence and any owner's name. */
static char *digest_key(Exam *exam, const PaperOwners *paper_owners)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    record_digest_keys(exam->record, digest);
    for (guint i = 0; i < paper_owners->papers->len; i++) {
        g_autofree char *source =
            owned_paper_source(&g_array_index(paper_owners->papers, OwnedPaper, i), exam);
        g_checksum_update(digest, (const guchar *)source, -1);
    }
    return g_strdup(g_checksum_get_string(digest));
}

bool key_files_are_current(Exam *exam, const PaperOwners *paper_owners)
{
    g_autofree char *source = digest_key(exam, paper_owners);
    g_autoptr(Outputs) outputs = outputs_new(exam, "key");
    g_autoptr(GPtrArray) lost = outputs_lost(exam, "key/");
    return outputs_is_current(outputs, "key/key.xlsx", source) && lost->len == 0;
}

bool key_files_are_outdated(Exam *exam, const PaperOwners *paper_owners)
{
    g_autofree char *source = digest_key(exam, paper_owners);
    g_autoptr(Outputs) outputs = outputs_new(exam, "key");
    return outputs_had_other_source(outputs, "key/key.xlsx", source);
}

static Doc *gpu_document(const Exam *exam, const SolveReport *report, const json_t *runs)
{
    const Wording *wording = exam->wording;
    g_autoptr(Doc) counts = doc_new();
    Doc *table = doc_add(counts, DOC_TABLE, DOC_PLAIN);
    for (GpuStatus status = 0; status < GPU_STATUS_COUNT; status++) {
        g_autofree char *meaning = g_strconcat("key.meaning.", gpu_status_name(status), NULL);
        Doc *row = doc_add(table, DOC_ROW, DOC_PLAIN);
        doc_add_text(row, DOC_CELL, gpu_status_words(status, wording));
        doc_add_number(row, report->statuses[status]);
        doc_add_text(row, DOC_CELL, wording_phrase(wording, meaning));
    }
    g_autoptr(Doc) contradictions = doc_new();
    for (guint i = 0; i < report->contradictions->len; i++) {
        g_autofree char *text = wording_message(wording, report->contradictions->pdata[i]);
        doc_add_text(contradictions, DOC_PARAGRAPH, text);
    }

    Doc *doc = doc_new();
    WORDING_ADD(wording, doc, "key.report", ARG("title", exam->settings->title),
                ARG("counts", counts), ARG("contradictions", contradictions),
                ARG("runs", json_array_size(runs)));
    for (size_t i = 0; i < json_array_size(runs); i++)
        gpu_run_describe(json_array_get(runs, i), wording, doc);
    return doc;
}

static bool write_summaries(Exam *exam, const PaperOwners *paper_owners, const SolveReport *report,
                            Formats formats, GError **error)
{
    g_autofree char *source = digest_key(exam, paper_owners);
    g_autoptr(json_t) runs = record_gpu_reports(exam->record);
    g_autoptr(Outputs) outputs = outputs_new(exam, "key");
    g_autofree char *workbook = outputs_want(outputs, "key/key.xlsx", source);
    if (workbook && !key_workbook_write(workbook, exam, paper_owners, runs, error))
        return false;

    g_autoptr(Doc) doc = gpu_document(exam, report, runs);
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        g_autofree char *relative = g_strconcat("key/gpu-report.", format_extension(format), NULL);
        bool wanted = format == FORMAT_HTML || formats & FORMAT_BIT(format);
        g_autofree char *path = wanted ? outputs_want(outputs, relative, source) : NULL;
        if (path && !render_file(path, format, doc, exam->settings->title, exam->wording, error))
            return false;
    }
    outputs_finish(outputs);
    return true;
}

bool key_files_write(Exam *exam, const SolveReport *report, Formats formats, GError **error)
{
    g_autoptr(PaperOwners) paper_owners = paper_owners_load(exam);
    g_autoptr(PaperWriter) writer = paper_writer_new(&solutions, exam, formats, NULL);
    return write_summaries(exam, paper_owners, report, formats, error) &&
           paper_writer_finish(writer, paper_owners, error);
}
