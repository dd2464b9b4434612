#include "commands/key/bundle.h"

#include "base/asset.h"
#include "base/output.h"
#include "base/scratch.h"
#include "commands/key/card_works.h"
#include "commands/out_path.h"
#include "exam/exam.h"
#include "exam/record/gpu_reports.h"
#include "exam/record/lab_runs.h"
#include "exam/record/paper_storing.h"
#include "formats/files/zip_folder.h"
#include "generator/preset.h"

static bool copy_papers(Record *to, Record *from, GError **error)
{
    g_autoptr(GPtrArray) codes = record_all_paper_codes(from);
    g_autoptr(PaperStorer) storer = paper_storer_new(to);
    for (guint i = 0; i < codes->len; i++) {
        g_autoptr(Paper) paper =
            record_paper(from, codes->pdata[i], PAPER_TEXT | PAPER_KEYS, error);
        if (!paper)
            return false;
        g_autoptr(PackedPaper) packed = packed_paper_new(paper);
        paper_storer_add(storer, packed);
    }
    record_take_gpu_reports(to, from);
    record_take_gpu_lab_runs(to, from);
    return db_check(from->db, error);
}

/* Issued papers are solved from the record alone, so any settings will do. */
static bool write_exam(Exam *exam, const char *folder, GError **error)
{
    g_autofree char *dir = g_build_filename(folder, "exam", NULL);
    g_autofree char *settings =
        preset_text(PRESET_COURSE, exam->settings->language, false, NULL, error);
    if (!settings || !exam_create(dir, settings, error))
        return false;
    g_autoptr(Exam) copy = exam_open(dir, EXAM_ISSUE, error);
    if (!copy)
        return false;
    exam_freeze_settings(copy);
    return copy_papers(copy->record, exam->record, error) &&
           card_works_carry(copy->record, exam, error) && exam_commit(copy, "generate", error);
}

static bool write_text(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return output_write(path, text, strlen(text), error);
}

GBytes *command_bundle(const char *dir, const Wording *wording, GError **error)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, error);
    g_autoptr(Scratch) scratch = exam ? scratch_new(error) : NULL;
    if (!scratch)
        return NULL;
    g_autofree char *words =
        WORDING_TEXT(wording, "solve.bundle-readme", ARG("title", exam->settings->title),
                     ARG("version", GPUEXAM_VERSION));
    g_autofree char *readme = g_strconcat(words, "\n", NULL);
    bool written = write_exam(exam, scratch->path, error) &&
                   write_text(scratch->path, "README.txt", readme, error) &&
                   write_text(scratch->path, "solve.sh", asset_text("node/solve.sh"), error) &&
                   write_text(scratch->path, "slurm.sh", asset_text("node/slurm.sh"), error);
    return written ? zip_folder(scratch->path, "gpuexam-node", error) : NULL;
}

bool command_save_bundle(const char *dir, const char *out, const Wording *wording, GError **error)
{
    g_autoptr(Exam) exam = exam_open_settings(dir, error);
    if (!exam || !out_path_check(exam, out, true, error))
        return false;
    g_autoptr(GBytes) zip = command_bundle(dir, wording, error);
    return zip && output_write_bytes(out, zip, error);
}
