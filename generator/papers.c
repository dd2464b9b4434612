#include "generator/papers.h"

#include "base/array.h"
#include "base/disk.h"
#include "base/limits.h"
#include "base/output.h"
#include "base/parallel.h"
#include "base/scratch.h"
#include "document/pdf/doc_pdf.h"
#include "exam/labs/lab_tasks.h"
#include "exam/outputs.h"
#include "exam/papers/paper_look.h"
#include "exam/papers/starter_files.h"
#include "exam/record/numbered.h"
#include "exam/students/groups.h"
#include "formats/text/csv_writer.h"
#include "generator/form.h"
#include "generator/worksheet.h"

#define LOOK_NOTE "look of the papers"

/* Of pages that wait for their group's file: some 10,000 short papers without pictures. */
enum { DRAWN_BYTES = 48 * MEGABYTE };

static Doc *document(const Paper *paper, const Student *owner, const Wording *wording,
                     GError **error G_GNUC_UNUSED)
{
    return paper_document(paper, owner, wording);
}

static bool write_table(Exam *exam, const GPtrArray *students, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    CsvWriter csv = csv_writer_start(text, exam->settings->language == LANGUAGE_RU ? CSV_EXCEL_RU
                                                                                   : CSV_EXCEL_EN);
    for (const char *const *title =
             WORDS("form.name", "form.group", "form.id", "form.variant", "form.code");
         *title; title++)
        csv_writer_text(&csv, wording_phrase(exam->wording, *title));
    csv_writer_end_row(&csv);
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        csv_writer_text(&csv, student->name);
        csv_writer_code(&csv, student->group);
        csv_writer_code(&csv, student->id);
        csv_writer_number(&csv, student->variant, 0);
        csv_writer_text(&csv, student->paper);
        csv_writer_end_row(&csv);
    }

    g_autoptr(Outputs) outputs = outputs_new(exam, "variants");
    g_autofree char *path = outputs_want(outputs, "papers/variants.csv", text->str);
    if (path && !output_write(path, text->str, text->len, error))
        return false;
    outputs_finish(outputs);
    return true;
}

typedef struct {
    Exam *exam;
    GPtrArray *groups; /* of StudentGroup */
    Outputs *outputs;
    const char *look_source;
    const PaperLook *look;
    PageStore *drawn; /* NULL when no paper has just been written */
} Printing;

static Doc *list_document(const Exam *exam, const StudentGroup *group)
{
    g_autoptr(Doc) list = doc_new();
    Doc *table = doc_add(list, DOC_TABLE, DOC_PLAIN), *row = doc_add(table, DOC_ROW, DOC_HEADER);
    for (const char *const *title = WORDS("form.label", "form.name", "form.variant", "form.code");
         *title; title++)
        doc_add_text(row, DOC_CELL, wording_phrase(exam->wording, *title));
    for (guint i = 0; i < group->students->len; i++) {
        const Student *student = group->students->pdata[i];
        row = doc_add(table, DOC_ROW, DOC_PLAIN);
        doc_add_number(row, i + 1);
        doc_add_text(row, DOC_CELL, student->name);
        doc_add_number(row, student->variant);
        doc_add_text(row, DOC_CELL, student->paper);
    }
    Doc *doc = doc_new();
    WORDING_ADD(exam->wording, doc, "paper.list", ARG("title", exam->settings->title),
                ARG("group", group->name), ARG("table", list));
    return doc;
}

static DrawnPages *draw_copy(const Printing *printing, const OwnedPaper *copy, GError **error)
{
    Exam *exam = printing->exam;
    g_autofree char *source = owned_paper_source(copy, exam);
    DrawnPages *kept = printing->drawn ? page_store_take(printing->drawn, source) : NULL;
    if (kept)
        return kept;
    g_autoptr(Paper) paper = record_paper(exam->record, copy->code, PAPER_TEXT, error);
    if (!paper)
        return NULL;
    paper_look_apply_with_room(printing->look, paper);
    g_autoptr(Doc) doc = paper_document(paper, copy->owner, exam->wording);
    g_autofree char *caption = paper_caption(paper, exam->wording);
    return pdf_draw(doc, caption, error);
}

/* Each paper starts a sheet, so that none is printed on the back of another. */
static bool add_papers(DrawnPages *pages, const Printing *printing, const GArray *copies,
                       GError **error)
{
    ARRAY_FOREACH (const OwnedPaper, copy, copies) {
        g_autoptr(DrawnPages) own = draw_copy(printing, copy, error);
        if (!own)
            return false;
        pdf_end_sheet(pages);
        drawn_pages_append(pages, own);
    }
    pdf_end_sheet(pages);
    return true;
}

/* `copies` are OwnedPapers. The file of a `group` opens with the list of who has which variant. */
static bool print_file(const Printing *printing, const char *relative, const GArray *copies,
                       const StudentGroup *group, GError **error)
{
    Exam *exam = printing->exam;
    g_autoptr(GString) source = g_string_new(printing->look_source);
    ARRAY_FOREACH (const OwnedPaper, copy, copies) {
        g_autofree char *one = owned_paper_source(copy, exam);
        g_string_append(source, one);
    }
    g_autofree char *path = outputs_want(printing->outputs, relative, source->str);
    if (!path)
        return true;

    g_autoptr(Doc) list = group ? list_document(exam, group) : NULL;
    g_autoptr(DrawnPages) pages = list ? pdf_draw(list, group->name, error) : drawn_pages_new();
    return pages && add_papers(pages, printing, copies, error) &&
           render_pages(path, pages, exam->settings->title, error);
}

static bool print_group(guint index, void *data, GError **error)
{
    const Printing *printing = data;
    const StudentGroup *group = printing->groups->pdata[index];
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(OwnedPaper));
    PTR_ARRAY_FOREACH (const Student, student, group->students)
        g_array_append_vals(copies, &(OwnedPaper){student->paper, student->variant, student}, 1);
    g_autofree char *relative = g_strconcat("papers/print/", group->file_stem, ".pdf", NULL);
    return print_file(printing, relative, copies, group, error);
}

/* One of each variant, with a line for the name. */
static bool print_variants(const Printing *printing, GError **error)
{
    g_autoptr(PaperOwners) variants = paper_owners_load(printing->exam);
    return print_file(printing, PAPERS_NUMBERED_FILE, variants->papers, NULL, error);
}

static bool print_groups(Exam *exam, const GPtrArray *students, PageStore *drawn, GError **error)
{
    g_autoptr(GPtrArray) groups = student_groups(students);
    g_autoptr(Outputs) outputs = outputs_new(exam, "print");
    g_autofree char *look_source = paper_look_source(exam->settings);
    g_autoptr(PaperLook) look = paper_look_new(exam);
    Printing printing = {exam, groups, outputs, look_source, look, drawn};
    bool printed = record_numbered(exam->record)
                       ? print_variants(&printing, error)
                       : parallel_for(groups->len, print_group, &printing,
                                      wording_title("generate.printing"), error);
    if (!printed)
        return false;
    outputs_finish(outputs);
    return true;
}

static bool write_lists(Exam *exam, const GPtrArray *everyone, bool print, PageStore *drawn,
                        GError **error)
{
    g_autoptr(GPtrArray) students = student_list_enrolled(everyone);
    return (record_numbered(exam->record) || write_table(exam, students, error)) &&
           (!print || print_groups(exam, students, drawn, error));
}

/* Labs have no answers to fill in, so a PDF stands for the formats that are forms. */
static Formats without_forms(Formats formats)
{
    Formats forms = FORMAT_BIT(FORMAT_XLSX) | FORMAT_BIT(FORMAT_DOCX);
    return formats & forms ? (formats & ~forms) | FORMAT_BIT(FORMAT_PDF) : formats;
}

static const PaperFiles papers = {.folder = "papers",
                                  .progress = "generate.writing",
                                  .parts = PAPER_TEXT,
                                  .is_handed_out = true,
                                  .document = document,
                                  .workbook = form_write,
                                  .worksheet = worksheet_document};

bool papers_are_stale(Exam *exam)
{
    g_autoptr(json_t) written = record_note(exam->record, LOOK_NOTE);
    g_autofree char *look = paper_look_source(exam->settings), *folder = exam_path(exam, "papers");
    return written && g_strcmp0(json_string_value(written), look) != 0 &&
           g_file_test(folder, G_FILE_TEST_IS_DIR) && paper_files_written(papers.folder, exam);
}

GHashTable *papers_current_files(Exam *exam, const PaperOwners *paper_owners)
{
    return paper_files_current(&papers, exam, paper_owners);
}

static void note_look(Exam *exam)
{
    g_autofree char *look = paper_look_source(exam->settings);
    g_autoptr(json_t) now = json_string(look), was = record_note(exam->record, LOOK_NOTE);
    if (!json_equal(was, now))
        record_set_note(exam->record, LOOK_NOTE, now);
}

PapersUpdate *papers_update_new(Exam *exam, Formats formats)
{
    if (papers_are_stale(exam))
        formats |= paper_files_written(papers.folder, exam);
    if (lab_tasks_count(exam->settings) == exam->settings->tasks->len)
        formats = without_forms(formats);
    PapersUpdate *update = g_new(PapersUpdate, 1);
    *update = (PapersUpdate){exam, formats, page_store_new(DRAWN_BYTES)};
    update->writer = paper_writer_new(&papers, exam, formats, update->drawn);
    return update;
}

void papers_update_free(PapersUpdate *update)
{
    paper_writer_free(update->writer);
    page_store_free(update->drawn);
    g_free(update);
}

bool papers_update_finish(PapersUpdate *update, GError **error)
{
    Exam *exam = update->exam;
    Formats formats = update->formats;
    if (formats)
        note_look(exam);
    bool has_starters = formats && lab_tasks_count(exam->settings) > 0;
    g_autoptr(PaperOwners) paper_owners = paper_owners_load(exam);
    return paper_writer_finish(update->writer, paper_owners, error) &&
           (!has_starters || starter_files_write(exam, paper_owners, error)) &&
           write_lists(exam, paper_owners->students, formats & FORMAT_BIT(FORMAT_PDF),
                       update->drawn, error);
}

bool papers_write(Exam *exam, Formats formats, GError **error)
{
    g_autoptr(PapersUpdate) update = papers_update_new(exam, formats);
    return papers_update_finish(update, error);
}

bool papers_write_others(Exam *exam, Formats done, GError **error)
{
    Formats others = paper_files_written(papers.folder, exam) & ~done;
    return !others || papers_write(exam, others, error);
}

bool papers_update_lists(Exam *exam, GError **error)
{
    g_autoptr(GPtrArray) everyone = record_students(exam->record);
    g_autofree char *printed = exam_path(exam, "papers/print");
    return write_lists(exam, everyone, g_file_test(printed, G_FILE_TEST_IS_DIR), NULL, error);
}

Formats papers_formats(Exam *exam)
{
    Formats formats = paper_files_written(papers.folder, exam)
                          ?: FORMAT_BIT(FORMAT_PDF) | FORMAT_BIT(FORMAT_XLSX);
    bool only_labs = lab_tasks_count(exam->settings) == exam->settings->tasks->len;
    return only_labs ? without_forms(formats) : formats;
}

/* A workbook can be written only to a named file. */
GBytes *papers_make_one(Exam *exam, const OwnedPaper *owned, Format format, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *path = scratch ? g_build_filename(scratch->path, "paper", NULL) : NULL;
    return path && paper_files_write_one(&papers, exam, owned, format, path, error)
               ? disk_read(path, error)
               : NULL;
}
