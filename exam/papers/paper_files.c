#include "exam/papers/paper_files.h"

#include "base/array.h"
#include "base/parallel.h"
#include "document/pdf/doc_pdf.h"
#include "exam/outputs.h"
#include "exam/papers/paper_look.h"
#include "exam/record/stamps.h"

typedef struct {
    const PaperFiles *files;
    Exam *exam;
    const PaperOwners *paper_owners;
    const char *look;
    PageStore *drawn;
    /* A family for each format, so that asking for one leaves the others' files alone. */
    Outputs *outputs[FORMAT_COUNT];
} PaperWriting;

static char *source_of(const PaperWriting *job, const OwnedPaper *owned)
{
    g_autofree char *source = owned_paper_source(owned, job->exam);
    if (!(job->files->parts & PAPER_KEYS))
        return g_strconcat(source, "\n", job->look, NULL);
    gint64 changed = record_key_revision(job->exam->record, owned->code);
    return g_strdup_printf("%s\n%" G_GINT64_FORMAT, source, changed);
}

static bool write_and_keep_pages(const PaperWriting *job, const char *path, const OwnedPaper *owned,
                                 const Doc *doc, const char *caption, GError **error)
{
    g_autoptr(DrawnPages) pages = pdf_draw(doc, caption, error);
    if (!pages || !render_pages(path, pages, caption, error))
        return false;
    g_autofree char *source = owned_paper_source(owned, job->exam);
    page_store_put(job->drawn, source, g_steal_pointer(&pages));
    return true;
}

/* PDF, HTML and text share `*doc`, which the first of them builds. */
static bool write_file(const PaperWriting *job, const char *path, Format format, const Paper *paper,
                       const OwnedPaper *owned, Doc **doc, GError **error)
{
    const Student *owner = owned->owner;
    const PaperFiles *files = job->files;
    const Wording *wording = job->exam->wording;
    if (format == FORMAT_XLSX)
        return files->workbook(path, paper, owner, wording, error);

    g_autofree char *caption = paper_caption(paper, wording);
    if (format == FORMAT_DOCX) {
        g_autoptr(Doc) worksheet = files->worksheet(paper, owner, wording);
        return render_file(path, format, worksheet, caption, wording, error);
    }
    if (!*doc)
        *doc = files->document(paper, owner, wording, error);
    if (*doc && format == FORMAT_PDF && job->drawn && owner)
        return write_and_keep_pages(job, path, owned, *doc, caption, error);
    return *doc && render_file(path, format, *doc, caption, wording, error);
}

static Paper *load_paper(const PaperWriting *job, const char *code, GError **error)
{
    Paper *paper = record_paper(job->exam->record, code, job->files->parts, error);
    if (paper && job->files->is_handed_out)
        paper_look_apply_with_room(paper, job->exam);
    return paper;
}

static bool write_paper(guint index, void *data, GError **error)
{
    const PaperWriting *job = data;
    const PaperFiles *files = job->files;
    const OwnedPaper *owned = &g_array_index(job->paper_owners->papers, OwnedPaper, index);
    g_autofree char *source = source_of(job, owned);
    g_autoptr(Paper) paper = NULL;
    g_autoptr(Doc) doc = NULL;

    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if (!job->outputs[format])
            continue;
        g_autofree char *relative =
            owned_paper_path(owned, files->folder, format_extension(format));
        g_autofree char *path = outputs_want(job->outputs[format], relative, source);
        if (!path)
            continue;
        if (!paper)
            paper = load_paper(job, owned->code, error);
        if (!paper || !write_file(job, path, format, paper, owned, &doc, error))
            return false;
    }
    return true;
}

bool paper_files_write_one(const PaperFiles *files, Exam *exam, const OwnedPaper *owned,
                           Format format, const char *path, GError **error)
{
    PaperWriting job = {.files = files, .exam = exam};
    g_autoptr(Paper) paper = load_paper(&job, owned->code, error);
    g_autoptr(Doc) doc = NULL;
    return paper && write_file(&job, path, format, paper, owned, &doc, error);
}

static char *family_of(const PaperFiles *files, Format format)
{
    return g_strconcat(files->folder, " ", format_extension(format), NULL);
}

Formats paper_files_written(const PaperFiles *files, Exam *exam)
{
    Formats formats = 0;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        g_autofree char *family = family_of(files, format);
        g_autoptr(GHashTable) stamps = record_stamps(exam->record, family);
        if (g_hash_table_size(stamps) > 0)
            formats |= FORMAT_BIT(format);
    }
    return formats;
}

bool paper_files_write(const PaperFiles *files, Exam *exam, const PaperOwners *paper_owners,
                       Formats formats, PageStore *drawn, GError **error)
{
    g_autofree char *look = files->is_handed_out ? paper_look_source(exam->settings) : NULL;
    PaperWriting job = {files, exam, paper_owners, look, drawn};
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        g_autofree char *family = family_of(files, format);
        if (formats & FORMAT_BIT(format))
            job.outputs[format] = outputs_new(exam, family);
    }
    bool written = !formats || parallel_for(paper_owners->papers->len, write_paper, &job,
                                            files->progress, error);
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if (written && job.outputs[format])
            outputs_finish(job.outputs[format]);
        outputs_free(job.outputs[format]);
    }
    return written;
}

GHashTable *paper_files_current(const PaperFiles *files, Exam *exam,
                                const PaperOwners *paper_owners)
{
    g_autofree char *look = files->is_handed_out ? paper_look_source(exam->settings) : NULL;
    PaperWriting job = {files, exam, paper_owners, look};
    GHashTable *paths =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH (const OwnedPaper, owned, paper_owners->papers)
        g_hash_table_insert(paths, g_strdup(owned->code), g_ptr_array_new_with_free_func(g_free));
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        g_autofree char *family = family_of(files, format);
        g_autoptr(Outputs) outputs = outputs_new(exam, family);
        ARRAY_FOREACH (const OwnedPaper, owned, paper_owners->papers) {
            g_autofree char *source = source_of(&job, owned);
            g_autofree char *path =
                owned_paper_path(owned, files->folder, format_extension(format));
            if (outputs_is_current(outputs, path, source))
                g_ptr_array_add(g_hash_table_lookup(paths, owned->code), g_steal_pointer(&path));
        }
    }
    return paths;
}
