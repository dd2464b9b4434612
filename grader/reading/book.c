/* submissions_read() of grader/submission.h: which reader each sheet goes to. */
#include "exam/form.h"
#include "formats/error.h"
#include "grader/marks_book.h"
#include "grader/reading/layout.h"
#include "grader/reading/long_table.h"
#include "grader/reading/moodle.h"
#include "grader/reading/table.h"

/* The readers of sheets that hold many submissions. The first to recognise a sheet takes it, so a
 * reader for one system's report goes before the general one. */
static bool (*const table_readers[])(const Book *, const Sheet *, GPtrArray *, GPtrArray *) = {
    moodle_report_read,
    table_read,
    long_table_read,
};

static bool read_table(const Book *book, const Sheet *sheet, GPtrArray *submissions,
                       GPtrArray *warnings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table_readers); i++)
        if (table_readers[i](book, sheet, submissions, warnings))
            return true;
    return false;
}

static GPtrArray *submission_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
}

static void check_hidden(const Book *book, const Sheet *sheet, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) submissions = submission_list_new();
    g_autoptr(GPtrArray) unwanted = message_list_new();
    if (!g_str_equal(sheet->name, FORM_QUESTIONS_SHEET) &&
        read_table(book, sheet, submissions, unwanted) && submissions->len > 0)
        g_ptr_array_add(warnings, MESSAGE("submission.hidden-sheet", ARG("sheet", sheet->name)));
}

static const Message *find_unread(const Book *book)
{
    static const char *const keys[] = {"input.pictures", "input.odt-lists", "input.html-lists",
                                       NULL};
    for (guint i = 0; i < book->warnings->len; i++) {
        const Message *warning = book->warnings->pdata[i];
        if (g_strv_contains(keys, warning->key))
            return warning;
    }
    return NULL;
}

GPtrArray *submissions_read(const Book *book, GPtrArray *warnings, GError **error)
{
    if (marks_book_is(book)) {
        (void)FAIL(error, "submission.marks-book");
        return NULL;
    }
    if (!moodle_report_check(book, error))
        return NULL;
    g_autoptr(GPtrArray) submissions = submission_list_new();
    g_autoptr(GPtrArray) written = submission_list_new();
    Prose *prose = prose_new(book, written);
    for (const Sheet *sheet = book->sheets; sheet < book->sheets + book->count; sheet++) {
        if (sheet->hidden)
            check_hidden(book, sheet, warnings);
        else if (!read_table(book, sheet, submissions, warnings))
            layout_read(book, sheet, prose);
    }
    prose_finish(prose);

    /* Beside a table, a sheet of notes is not somebody's work. */
    if (submissions->len > 0 && written->len == 1 && !submission_has_answers(written->pdata[0]))
        g_ptr_array_set_size(written, 0);
    for (guint i = 0; i < written->len; i++) {
        Submission *submission = written->pdata[i];
        if (!submission->unread)
            submission->unread = message_copy(find_unread(book));
    }
    g_ptr_array_extend_and_steal(submissions, g_steal_pointer(&written));
    return g_steal_pointer(&submissions);
}
