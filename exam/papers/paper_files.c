#include "exam/papers/paper_files.h"

#include "base/array.h"
#include "base/parallel.h"
#include "document/pdf/doc_pdf.h"
#include "exam/outputs.h"
#include "exam/papers/paper_look.h"
#include "exam/record/stamps.h"

struct PaperWriter {
    const PaperFiles *files;
    Exam *exam;
    Formats formats;
    char *look_source;
    PaperLook *look; /* both NULL for files that are not handed out */
    PageStore *drawn;
    /* A family for each format, so that asking for one leaves the others' files alone. */
    Outputs *outputs[FORMAT_COUNT];
    GHashTable *added; /* the codes of the papers that paper_writer_add() has had */
    GMutex lock;       /* of that */
};

static char *family_of(const char *folder, Format format)
{
    return g_strconcat(folder, " ", format_extension(format), NULL);
}

PaperWriter *paper_writer_new(const PaperFiles *files, Exam *exam, Formats formats,
                              PageStore *drawn)
{
    PaperWriter *writer = g_new(PaperWriter, 1);
    *writer = (PaperWriter){files, exam, formats, .drawn = drawn,
                            .added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (files->is_handed_out) {
        writer->look_source = paper_look_source(exam->settings);
        writer->look = paper_look_new(exam);
    }
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        g_autofree char *family = family_of(files->folder, format);
        if (formats & FORMAT_BIT(format))
            writer->outputs[format] = outputs_new(exam, family);
    }
    return writer;
}

void paper_writer_free(PaperWriter *writer)
{
    for (Format format = 0; format < FORMAT_COUNT; format++)
        outputs_free(writer->outputs[format]);
    g_clear_pointer(&writer->look, paper_look_free);
    g_hash_table_unref(writer->added);
    g_mutex_clear(&writer->lock);
    g_free(writer->look_source);
    g_free(writer);
}

static char *source_of(const PaperWriter *writer, const OwnedPaper *owned)
{
    g_autofree char *source = owned_paper_source(owned, writer->exam);
    if (!(writer->files->parts & PAPER_KEYS))
        return g_strconcat(source, "\n", writer->look_source, NULL);
    gint64 changed = record_key_revision(writer->exam->record, owned->code);
    return g_strdup_printf("%s\n%" G_GINT64_FORMAT, source, changed);
}

static bool write_and_keep_pages(const PaperWriter *writer, const char *path,
                                 const OwnedPaper *owned, const Doc *doc, const char *caption,
                                 GError **error)
{
    g_autoptr(DrawnPages) pages = pdf_draw(doc, caption, error);
    if (!pages || !render_pages(path, pages, caption, error))
        return false;
    g_autofree char *source = owned_paper_source(owned, writer->exam);
    page_store_put(writer->drawn, source, g_steal_pointer(&pages));
    return true;
}

/* PDF, HTML and text share `*doc`, which the first of them builds. */
static bool write_file(const PaperWriter *writer, const char *path, Format format,
                       const Paper *paper, const OwnedPaper *owned, Doc **doc, GError **error)
{
    const Student *owner = owned->owner;
    const PaperFiles *files = writer->files;
    const Wording *wording = writer->exam->wording;
    if (format == FORMAT_XLSX)
        return files->workbook(path, paper, owner, wording, error);

    g_autofree char *caption = paper_caption(paper, wording);
    if (format == FORMAT_DOCX) {
        g_autoptr(Doc) worksheet = files->worksheet(paper, owner, wording);
        return render_file(path, format, worksheet, caption, wording, error);
    }
    if (!*doc)
        *doc = files->document(paper, owner, wording, error);
    if (*doc && format == FORMAT_PDF && writer->drawn && owner)
        return write_and_keep_pages(writer, path, owned, *doc, caption, error);
    return *doc && render_file(path, format, *doc, caption, wording, error);
}

static Paper *load_paper(const PaperWriter *writer, const char *code, GError **error)
{
    Paper *paper = record_paper(writer->exam->record, code, writer->files->parts, error);
    if (paper && writer->look)
        paper_look_apply_with_room(writer->look, paper);
    return paper;
}

/* Without a `paper`, it is loaded if any of its files is out of date. */
static bool write_paper(const PaperWriter *writer, const OwnedPaper *owned, const Paper *paper,
                        GError **error)
{
    g_autofree char *source = source_of(writer, owned);
    g_autoptr(Paper) loaded = NULL;
    g_autoptr(Doc) doc = NULL;

    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if (!writer->outputs[format])
            continue;
        g_autofree char *relative =
            owned_paper_path(owned, writer->files->folder, format_extension(format));
        g_autofree char *path = outputs_want(writer->outputs[format], relative, source);
        if (!path)
            continue;
        if (!paper) {
            loaded = load_paper(writer, owned->code, error);
            paper = loaded;
        }
        if (!paper || !write_file(writer, path, format, paper, owned, &doc, error))
            return false;
    }
    return true;
}

bool paper_writer_add(PaperWriter *writer, Paper *paper, const Student *owner, GError **error)
{
    g_mutex_lock(&writer->lock);
    g_hash_table_add(writer->added, g_strdup(paper->code));
    g_mutex_unlock(&writer->lock);
    if (writer->look)
        paper_look_apply_with_room(writer->look, paper);
    OwnedPaper owned = {paper->code, paper->variant, owner, .is_new = true};
    return write_paper(writer, &owned, paper, error);
}

typedef struct {
    const PaperWriter *writer;
    GPtrArray *papers; /* of OwnedPaper */
} StoredPapers;

static bool write_stored(guint index, void *data, GError **error)
{
    const StoredPapers *stored = data;
    return write_paper(stored->writer, stored->papers->pdata[index], NULL, error);
}

bool paper_writer_finish(PaperWriter *writer, const PaperOwners *paper_owners, GError **error)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    ARRAY_FOREACH (OwnedPaper, owned, paper_owners->papers)
        if (writer->formats && !g_hash_table_contains(writer->added, owned->code))
            g_ptr_array_add(rest, owned);
    if (rest->len > 0 && !parallel_for(rest->len, write_stored, &(StoredPapers){writer, rest},
                                       writer->files->progress, error))
        return false;
    for (Format format = 0; format < FORMAT_COUNT; format++)
        if (writer->outputs[format])
            outputs_finish(writer->outputs[format]);
    return true;
}

bool paper_files_write_one(const PaperFiles *files, Exam *exam, const OwnedPaper *owned,
                           Format format, const char *path, GError **error)
{
    g_autoptr(PaperWriter) writer = paper_writer_new(files, exam, 0, NULL);
    g_autoptr(Paper) paper = load_paper(writer, owned->code, error);
    g_autoptr(Doc) doc = NULL;
    return paper && write_file(writer, path, format, paper, owned, &doc, error);
}

Formats paper_files_written(const char *folder, Exam *exam)
{
    Formats formats = 0;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        g_autofree char *family = family_of(folder, format);
        if (record_has_outputs(exam->record, family))
            formats |= FORMAT_BIT(format);
    }
    return formats;
}

GHashTable *paper_files_current(const PaperFiles *files, Exam *exam,
                                const PaperOwners *paper_owners)
{
    g_autoptr(PaperWriter) writer = paper_writer_new(files, exam, 0, NULL);
    GHashTable *paths =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH (const OwnedPaper, owned, paper_owners->papers)
        g_hash_table_insert(paths, g_strdup(owned->code), g_ptr_array_new_with_free_func(g_free));
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        g_autofree char *family = family_of(files->folder, format);
        g_autoptr(Outputs) outputs = outputs_new(exam, family);
        ARRAY_FOREACH (const OwnedPaper, owned, paper_owners->papers) {
            g_autofree char *source = source_of(writer, owned);
            g_autofree char *path =
                owned_paper_path(owned, files->folder, format_extension(format));
            if (outputs_is_current(outputs, path, source))
                g_ptr_array_add(g_hash_table_lookup(paths, owned->code), g_steal_pointer(&path));
        }
    }
    return paths;
}
