#include "publish/links.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/output.h"
#include "exam/record/access.h"
#include "formats/text/csv_writer.h"
#include "formats/workbook/workbook.h"

enum { TOKEN_BYTES = 16 };
enum { NAME, GROUP, ID, EMAIL, LINK, COLUMNS };

gint64 link_owner(Record *record, const char *path)
{
    return g_str_has_prefix(path, LINK_PREFIX)
               ? record_token_owner(record, path + strlen(LINK_PREFIX))
               : 0;
}

bool link_renew(Record *record, const Student *student, GError **error)
{
    guint8 random[TOKEN_BYTES];
    if (getentropy(random, sizeof random) != 0) {
        g_autoptr(Message) cause = error_from_errno(errno);
        return FAIL(error, "links.no-random", ARG("cause", cause));
    }
    /* Hex, since a mail program leaves a final "-" or "_" out of a link. */
    g_autoptr(GBytes) token = g_bytes_new(random, sizeof random);
    record_set_token(record, student->number, token);
    return db_check(record->db, error);
}

char *link_address(Record *record, const Student *student, const char *url)
{
    g_autofree char *token = record_token(record, student->number);
    return token ? g_strconcat(url, LINK_PREFIX, token, NULL) : NULL;
}

typedef struct {
    Workbook *book;
    lxw_worksheet *sheet;
    CsvWriter csv;
} LinkSheets;

static void write_header(LinkSheets *sheets, int rows, const Wording *wording)
{
    const WorkbookColumn columns[COLUMNS] = {
        {wording_phrase(wording, "form.name"), 36},  {wording_phrase(wording, "form.group"), 12},
        {wording_phrase(wording, "form.id"), 16},    {wording_phrase(wording, "links.email"), 30},
        {wording_phrase(wording, "links.link"), 72},
    };
    worksheet_set_landscape(sheets->sheet);
    workbook_header(sheets->book, AT(sheets->sheet, 0, 0), columns, COLUMNS, rows, 1);
    for (int i = 0; i < COLUMNS; i++)
        csv_writer_text(&sheets->csv, columns[i].title);
    csv_writer_end_row(&sheets->csv);
}

static void write_row(LinkSheets *sheets, int row, const Student *student, const char *link)
{
    const char *cells[COLUMNS] = {student->name, student->group, student->id, student->email, link};
    for (int i = 0; i < COLUMNS; i++) {
        workbook_text(sheets->book, AT(sheets->sheet, row, i), cells[i], STYLE_TEXT);
        (i == GROUP || i == ID ? csv_writer_code : csv_writer_text)(&sheets->csv, cells[i]);
    }
    csv_writer_end_row(&sheets->csv);
}

bool links_write(Exam *exam, const GPtrArray *students, const char *url, GError **error)
{
    const char *title = wording_phrase(exam->wording, "links.title");
    g_autofree char *book_path = exam_stage(exam, "links.xlsx");
    g_autofree char *csv_path = exam_stage(exam, "links.csv");
    g_autoptr(Workbook) book = workbook_open(book_path, title, WORKBOOK_LONG, error);
    if (!book)
        return false;
    g_autoptr(GString) csv = g_string_new(NULL);
    CsvDialect dialect = exam->settings->language == LANGUAGE_RU ? CSV_EXCEL_RU : CSV_EXCEL_EN;
    LinkSheets sheets = {book, workbook_sheet(book, title), csv_writer_start(csv, dialect)};
    write_header(&sheets, (int)students->len, exam->wording);

    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        g_autofree char *link = link_address(exam->record, student, url);
        if (!link && !link_renew(exam->record, student, error))
            return false;
        link = link ? link : link_address(exam->record, student, url);
        write_row(&sheets, (int)i + 1, student, link);
    }
    return db_check(exam->record->db, error) && workbook_save(book, error) &&
           output_write(csv_path, csv->str, csv->len, error);
}
