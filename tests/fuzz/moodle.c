#include "grader/intake/moodle_report.h"

#include "exam/papers/paper.h"
#include "formats/files/input.h"
#include "tests/fuzz/fuzz.h"

static void check_answer(const TypedAnswer *answer)
{
    g_autofree char *code = paper_find_code(answer->paper);
    g_assert(g_strcmp0(code, answer->paper) == 0);
    g_assert(*answer->text && g_utf8_validate(answer->text, -1, NULL));
    g_assert(g_regex_match_simple("^\\d+\\.\\d+$", answer->label, 0, 0));
}

FUZZ_TARGET(data, size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(Book) book = input_read(bytes, NULL, NULL);
    if (!book || book->count == 0 || !moodle_report_check(book, NULL))
        return;
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GPtrArray) submissions =
        g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(Row));
    TableRows table_rows = {submissions, warnings, rest};
    g_assert(moodle_report_read(book, book->sheets, &table_rows) || !submissions->len);
    for (guint i = 0; i < submissions->len; i++) {
        const GArray *answers = ((const Submission *)submissions->pdata[i])->answers;
        for (guint j = 0; j < answers->len; j++)
            check_answer(&g_array_index(answers, TypedAnswer, j));
    }
}
