#include "formats/files/input.h"
#include "generator/plan.h"
#include "generator/preset.h"
#include "grader/identity/match.h"
#include "grader/reading/conclusion.h"
#include "tests/fuzz/fuzz.h"

/* It has every kind of task. Drawing it takes longer than reading a work, so it is drawn once. */
static const Paper *fixed_paper(void)
{
    static Paper *paper;
    if (!paper) {
        g_autoptr(Exam) exam = preset_exam(PRESET_FULL, LANGUAGE_RU);
        g_autoptr(GPtrArray) warnings = message_list_new();
        g_autoptr(Plan) plan = plan_new(exam, warnings, NULL);
        paper = plan_draw_paper(plan, &(Seed){"fuzz", NULL, 1}, NULL);
    }
    return paper;
}

static void check_conclusion(const Submission *submission)
{
    g_autoptr(Conclusion) conclusion = conclusion_new(submission, fixed_paper(), NULL);
    for (guint i = 0; i < conclusion->givens->len; i++) {
        const Given *given = &g_array_index(conclusion->givens, Given, i);
        g_assert(!given->text || g_utf8_validate(given->text, -1, NULL));
        g_assert(!given->words || g_utf8_validate(given->words, -1, NULL));
    }
}

FUZZ_TARGET(data, size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(Book) book = input_read(bytes, NULL, NULL);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GPtrArray) submissions = book ? submissions_read(book, warnings, NULL) : NULL;
    g_assert(!submissions || submissions->len > 0);

    g_autoptr(GPtrArray) students = student_list_new();
    g_ptr_array_add(students, student_new("000127", "Примеров Пётр Ильич", "К-1", ""));
    g_autoptr(StudentIndex) student_index = student_index_new(students, true);
    for (guint i = 0; submissions && i < submissions->len; i++) {
        const Submission *read = submissions->pdata[i];
        g_autoptr(json_t) json = submission_to_json(read);
        g_autoptr(Submission) stored = submission_from_json(json);
        g_autofree char *before = submission_fingerprint(read);
        g_autofree char *after = submission_fingerprint(stored);
        g_assert(g_str_equal(before, after));

        check_conclusion(stored);
        Match match = match_work(student_index, stored, stored->heading);
        g_assert(match.student || (match.why && match.suggestions));
        match_clear(&match);
    }
}
