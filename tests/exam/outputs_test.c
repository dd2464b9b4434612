#include "exam/outputs.h"

#include <unistd.h>

#include "base/output.h"
#include "tests/exam/folder.h"
#include "tests/support/test.h"

/* A run that wants these files made from `source`. Returns how many it had to write. Without
 * `commit` it is killed at the last moment. */
static int run(const char *dir, const char *family, const char *const *files, const char *source,
               bool commit)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_WRITE, NULL);
    g_autoptr(Outputs) outputs = outputs_new(exam, family);
    int written = 0;
    for (; *files; files++) {
        g_autofree char *path = outputs_want(outputs, *files, source);
        written += path && output_write(path, source, strlen(source), NULL);
    }
    outputs_finish(outputs);
    ck_assert(commit ? exam_commit(exam, "test", NULL) : staging_publish(exam->staging, NULL));
    staging_keep(exam->staging);
    return written;
}

static bool exists(const char *name)
{
    g_autofree char *path = test_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

TEST(only_what_changed_or_went_missing_is_written)
{
    g_autofree char *dir = test_issued_exam(), *first = test_path("exam/papers/a");
    const char *const *files = WORDS("papers/a", "papers/b");
    ck_assert_int_eq(run(dir, "papers", files, "1", true), 2);
    ck_assert_int_eq(run(dir, "papers", files, "1", true), 0);
    ck_assert_int_eq(unlink(first), 0);
    ck_assert_int_eq(run(dir, "papers", files, "1", true), 1);
    ck_assert_int_eq(run(dir, "papers", files, "2", true), 2);
}

/* The killed run has left its own content under the name, and the record knows nothing of it. */
TEST(what_a_killed_run_wrote_is_not_taken_for_current)
{
    g_autofree char *dir = test_issued_exam();
    run(dir, "key", WORDS("key/a"), "right", true);
    g_usleep(G_USEC_PER_SEC / 50); /* the clock of a file system is coarse */
    run(dir, "key", WORDS("key/a"), "wrong", false);
    ck_assert_int_eq(run(dir, "key", WORDS("key/a"), "right", true), 1);
}

TEST(only_the_familys_own_files_are_removed)
{
    g_autofree char *dir = test_issued_exam();
    run(dir, "pdf", WORDS("papers/a", "papers/b"), "1", true);
    run(dir, "html", WORDS("papers/c"), "1", true);
    g_free(test_write("exam/papers/notes", ""));
    run(dir, "pdf", WORDS("papers/b"), "1", true);
    ck_assert(!exists("exam/papers/a") && exists("exam/papers/b"));
    ck_assert(exists("exam/papers/c") && exists("exam/papers/notes"));
}

TEST_ROWS(a_record_cannot_remove_what_lies_outside, 2)
{
    g_autofree char *dir = test_issued_exam();
    g_autofree char *named = g_strconcat(dir, row ? "////" : "", NULL);
    run(named, "pdf", WORDS("../outside"), "1", true);
    run(named, "pdf", WORDS("papers/a"), "1", true);
    ck_assert(exists("outside"));
}
