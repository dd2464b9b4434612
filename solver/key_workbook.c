/* The half of solver/key_files.h that lays out key.xlsx. */
#include <math.h>

#include "base/progress.h"
#include "formats/workbook/workbook.h"
#include "solver/gpu_run.h"
#include "solver/key_files.h"
#include "solver/solution.h"

typedef struct {
    Workbook *book;
    const Wording *wording;
    bool personal;
    lxw_worksheet *answers, *evidence;
    int answer_row, evidence_row;
} KeyBook;

static void add_column(const KeyBook *key, GArray *columns, const char *name, double width)
{
    g_autofree char *entry = g_strconcat("key.column.", name, NULL);
    WorkbookColumn column = {wording_phrase(key->wording, entry), width};
    g_array_append_val(columns, column);
}

static GArray *paper_columns(const KeyBook *key)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(WorkbookColumn));
    add_column(key, columns, "variant", 11);
    add_column(key, columns, "paper", 15);
    if (key->personal) {
        add_column(key, columns, "name", 36);
        add_column(key, columns, "group", 12);
    }
    return columns;
}

static const WorkbookColumn evidence_columns[] = {
    {"label", 8},     {"question", 50}, {"analytic", 30},
    {"measured", 30}, {"status", 26},   {"remark", 70},
};

static void add_evidence_columns(const KeyBook *key, GArray *columns)
{
    for (size_t i = 0; i < G_N_ELEMENTS(evidence_columns); i++)
        add_column(key, columns, evidence_columns[i].title, evidence_columns[i].width);
}

static double answer_width(const Question *question)
{
    return question->options->len ? 32 : 12;
}

/* Every paper has the same labels as the first. */
static void write_headers(KeyBook *key, const Paper *first, int papers)
{
    g_autoptr(GArray) wide = paper_columns(key);
    g_autoptr(GArray) tall = paper_columns(key);
    int leading = (int)wide->len;
    for (guint i = 0; i < first->tasks->len; i++) {
        const Task *task = first->tasks->pdata[i];
        for (guint j = 0; j < task->questions->len; j++) {
            const Question *question = task->questions->pdata[j];
            WorkbookColumn column = {question->label, answer_width(question)};
            g_array_append_val(wide, column);
        }
    }
    add_evidence_columns(key, tall);
    workbook_header(key->book, AT(key->answers, 0, 0), (WorkbookColumn *)wide->data, (int)wide->len,
                    papers, leading);
    workbook_header(key->book, AT(key->evidence, 0, 0), (WorkbookColumn *)tall->data,
                    (int)tall->len, papers * ((int)wide->len - leading), 2);
}

/* Returns the next cell. */
static WorkbookCell write_whose(const KeyBook *key, WorkbookCell cell, const OwnedPaper *owned)
{
    const Student *owner = owned->owner;
    const char *texts[] = {owned->code, owner ? owner->name : "", owner ? owner->group : ""};
    workbook_number(key->book, cell, owned->variant, STYLE_NUMBER);
    cell.column++;
    for (int i = 0; i < (key->personal ? 3 : 1); i++, cell.column++)
        workbook_text(key->book, cell, texts[i], STYLE_TEXT);
    return cell;
}

static const WorkbookStyle status_colours[GPU_STATUS_COUNT] = {
    [GPU_CONFIRMED] = STYLE_RIGHT,      [GPU_DERIVED] = STYLE_RIGHT,
    [GPU_MODEL_DIFFERS] = STYLE_PARTLY, [GPU_UNMEASURABLE] = STYLE_BLANK,
    [GPU_CONTRADICTED] = STYLE_WRONG,
};

static void write_evidence(const KeyBook *key, WorkbookCell cell, const Question *question,
                           const Key *answer)
{
    GpuStatus status = key_status(answer);
    g_autofree char *analytic = key_describe(question, answer->right, key->wording);
    g_autofree char *measured = key_describe(question, answer->evidence.values, key->wording);
    g_autofree char *remark = solution_remark(question, answer, key->wording);
    const char *words = gpu_status_words(status, key->wording);
    const char *texts[] = {question->label, question->prompt, analytic, measured, words, remark};
    double height = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++, cell.column++) {
        workbook_text(key->book, cell, texts[i],
                      STYLE_WRAPPED | (texts[i] == words ? status_colours[status] : 0));
        height = fmax(height, workbook_text_height(texts[i], evidence_columns[i].width));
    }
    worksheet_set_row(cell.sheet, cell.row, height, NULL);
}

/* Returns the height that the cell needs. */
static double write_answer(KeyBook *key, WorkbookCell wide, const OwnedPaper *owned,
                           const Question *question, const Key *answer)
{
    g_autofree char *analytic = key_describe(question, answer->right, key->wording);
    workbook_text(key->book, wide, analytic, STYLE_WRAPPED | status_colours[key_status(answer)]);
    write_evidence(key, write_whose(key, AT(key->evidence, ++key->evidence_row, 0), owned),
                   question, answer);
    return workbook_text_height(analytic, answer_width(question));
}

static void write_paper(KeyBook *key, const Paper *paper, const OwnedPaper *owned)
{
    WorkbookCell cell = write_whose(key, AT(key->answers, ++key->answer_row, 0), owned);
    double height = 0;
    for (guint i = 0; i < paper->tasks->len; i++) {
        const Task *task = paper->tasks->pdata[i];
        for (guint j = 0; j < task->questions->len; j++, cell.column++)
            height = fmax(height, write_answer(key, cell, owned, task->questions->pdata[j],
                                               task->keys->pdata[j]));
    }
    worksheet_set_row(cell.sheet, cell.row, height, NULL);
}

static void write_exported(const KeyBook *key, const GPtrArray *papers, int answers)
{
    lxw_worksheet *sheet =
        workbook_sheet(key->book, wording_phrase(key->wording, "key.sheet.exported"));
    worksheet_set_landscape(sheet);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(WorkbookColumn));
    add_column(key, columns, "task", 15);
    add_evidence_columns(key, columns);
    workbook_header(key->book, AT(sheet, 0, 0), (WorkbookColumn *)columns->data, (int)columns->len,
                    answers, 2);
    int row = 0;
    for (guint i = 0; i < papers->len; i++) {
        const Paper *paper = papers->pdata[i];
        const Task *task = paper->tasks->pdata[0];
        for (guint j = 0; j < task->questions->len; j++) {
            workbook_text(key->book, AT(sheet, ++row, 0), paper->code, STYLE_TEXT);
            write_evidence(key, AT(sheet, row, 1), task->questions->pdata[j], task->keys->pdata[j]);
        }
    }
}

/* The tasks that went out by themselves have a sheet of their own, if there are any. */
static bool add_exported(const KeyBook *key, Record *record, GError **error)
{
    g_autoptr(GPtrArray) codes = record_paper_codes(record, PAPER_EXPORTED);
    g_autoptr(GPtrArray) papers = paper_list_new();
    guint answers = 0;
    for (guint i = 0; i < codes->len; i++) {
        Paper *paper = record_paper(record, codes->pdata[i], PAPER_KEYS, error);
        if (!paper)
            return false;
        g_ptr_array_add(papers, paper);
        answers += ((const Task *)paper->tasks->pdata[0])->questions->len;
    }
    if (papers->len > 0)
        write_exported(key, papers, (int)answers);
    return true;
}

static void write_runs(const KeyBook *key, const json_t *runs)
{
    enum { WIDTH = 110, GAP_POINTS = 6 };
    g_autoptr(Doc) doc = doc_new();
    if (json_array_size(runs) == 0)
        WORDING_ADD(key->wording, doc, "key.no-runs");
    for (size_t i = 0; i < json_array_size(runs); i++)
        gpu_run_describe(json_array_get(runs, i), key->wording, doc);

    lxw_worksheet *sheet = workbook_sheet(key->book, wording_phrase(key->wording, "key.sheet.gpu"));
    worksheet_set_landscape(sheet);
    worksheet_set_column(sheet, 0, 0, WIDTH, NULL);
    int row = 0;
    DOC_FOREACH (block, doc) {
        g_autofree char *text = doc_plain_text(block);
        if (block->type == DOC_FIGURE)
            continue;
        worksheet_set_row(sheet, row, workbook_text_height(text, WIDTH) + GAP_POINTS, NULL);
        workbook_text(key->book, AT(sheet, row++, 0), text,
                      block->type == DOC_HEADING ? STYLE_TITLE : STYLE_PLAIN | STYLE_WRAP);
    }
}

bool key_workbook_write(const char *path, Exam *exam, const PaperOwners *paper_owners,
                        const json_t *runs, GError **error)
{
    g_autoptr(Workbook) book = workbook_open(path, exam->settings->title, WORKBOOK_LONG, error);
    if (!book)
        return false;
    KeyBook key = {book, exam->wording, exam->settings->personal};
    key.answers = workbook_sheet(book, wording_phrase(key.wording, "key.sheet.answers"));
    key.evidence = workbook_sheet(book, wording_phrase(key.wording, "key.sheet.evidence"));
    worksheet_set_landscape(key.answers);
    worksheet_set_landscape(key.evidence);

    const GArray *papers = paper_owners->papers;
    g_autoptr(Progress) progress = progress_new(wording_title("solve.writing-key"), papers->len);
    for (guint i = 0; i < papers->len; i++) {
        const OwnedPaper *owned = &g_array_index(papers, OwnedPaper, i);
        g_autoptr(Paper) paper = record_paper(exam->record, owned->code, PAPER_KEYS, error);
        if (!paper)
            return false;
        if (i == 0)
            write_headers(&key, paper, (int)papers->len);
        write_paper(&key, paper, owned);
        progress_set(progress, i);
    }
    if (!add_exported(&key, exam->record, error))
        return false;
    write_runs(&key, runs);
    return workbook_save(book, error);
}
