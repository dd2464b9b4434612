/* Feedback and LibreOffice's view of the formulas are in tests/cli/test_reports.py. */
#include "grader/reports/reports.h"

#include <glib/gstdio.h>

#include "tests/grader/invented.h"
#include "tests/support/book.h"
#include "tests/support/test.h"

#define SETTINGS                                                                                   \
    "[exam]\ntitle = Контрольная\nsecret = s\n[scale]\n5 = 85\n4 = 70\n3 = 50\n2 = 0\n" \
    "[sheet]\ndate = 15.01.2030\n[task 1]\nkind = invented\npoints = 2\n"

static Exam *exam;
static Results *results;

static StudentResult *student(guint index)
{
    return results->students->pdata[index];
}

/* One student has both answers right, one has one, one is absent and one waits for a person. */
static void set_up(void)
{
    g_autofree char *dir = test_path("exam");
    ck_assert(exam_create(dir, SETTINGS, NULL));
    exam = exam_open(dir, EXAM_ISSUE, NULL);
    ck_assert(db_commit(exam->record->db, NULL));

    static const gint64 keys[] = {4, 8};
    static const char *const names[] = {"Яковлева Яна", "Ёлкин Пётр", "=1+1", "Жуков Иван"};
    results = invented_new(1, 2);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        invented_add(results, names[i], "А/1", "P", keys);
        if (i == 2)
            continue;
        invented_answer(results, student(i), 0, 4);
        invented_answer(results, student(i), 1, i == 0 ? 8 : 16);
        student(i)->grade = &g_array_index(exam->settings->scale, GradeStep, i == 0 ? 0 : 2);
    }
    student(3)->status = STUDENT_REVIEW;
}

/* Returns how many notes there were. Without `commit` it is a run killed at the last moment. */
static guint write_reports(bool commit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = message_list_new();
    db_begin(exam->record->db);
    reports_write(exam, results, 0, notes, &error);
    assert_ok(error);
    ck_assert(staging_publish(exam->staging, NULL));
    staging_keep(exam->staging);
    if (commit)
        ck_assert(db_commit(exam->record->db, NULL));
    else
        db_rollback(exam->record->db);
    return notes->len;
}

static char *cells_of(const char *relative)
{
    g_autofree char *path = exam_path(exam, relative);
    return test_read_file(path);
}

static char *text_of(const char *relative)
{
    g_autofree char *path = exam_path(exam, relative);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static void edit(const char *relative)
{
    g_autofree char *path = exam_path(exam, relative);
    ck_assert(g_file_set_contents(path, "edited", -1, NULL));
}

static guint count_backups(void)
{
    g_autofree char *path = exam_path(exam, "results/backup");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    guint count = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder)); count++) {
        g_autofree char *relative = g_strconcat("results/backup/", name, NULL);
        g_autofree char *text = text_of(relative);
        ck_assert_str_eq(text, "edited");
    }
    return count;
}

/* A file that is written again is another file. */
static guint64 inode_of(const char *relative)
{
    g_autofree char *path = exam_path(exam, relative);
    GStatBuf status;
    return g_stat(path, &status) == 0 ? status.st_ino : 0;
}

TEST(the_gradebook_has_everyone_and_what_they_typed)
{
    set_up();
    write_reports(true);
    g_autofree char *cells = cells_of("results/gradebook.xlsx");
    assert_contains(cells, "Ёлкин Пётр|А/1|000002|<n>1|<n>1|<n>0|<n>1|<n>2|<n>50|<n>3|проверено");
    assert_contains(cells, "=1+1|А/1|000003|<n>1||||<n>2||неявка|не сдано");
    assert_contains(cells, "Ёлкин Пётр|А/1|000002|1.2|16|8|");
    ck_assert_ptr_null(strstr(cells, "Самопроверок"));
}

TEST(the_csv_is_for_russian_excel)
{
    set_up();
    student(1)->scores[1].points = 0.69;
    student(1)->points = 1.69;
    student(1)->checks_used = 2;
    write_reports(true);
    g_autofree char *csv = text_of("results/gradebook.csv");
    ck_assert(g_str_has_prefix(csv, "\xef\xbb\xbfФИО;"));
    assert_contains(csv,
                    "Ёлкин Пётр;А/1;\"=\"\"000002\"\"\";1;1;0,69;1,69;2;84,5;3;проверено;2\r\n");
    assert_contains(csv, "\n'=1+1;");
}

TEST(the_grade_sheet_is_in_order_and_has_only_final_grades)
{
    set_up();
    write_reports(true);
    g_autofree char *cells = cells_of("results/sheets/А_1.xlsx");
    assert_contains(cells, "<n>1|=1+1|000003||неявка|15.01.2030");
    assert_contains(cells, "<n>2|Ёлкин Пётр|000002|<n>1|удовлетворительно|15.01.2030");
    assert_contains(cells, "<n>3|Жуков Иван|000004\n");
    assert_contains(cells, "<n>4|Яковлева Яна|000001|<n>2|отлично|15.01.2030");
    assert_contains(cells, "|удовлетворительно|<n>1\n");
    assert_contains(cells, "|на проверке|<n>1\n");
}

TEST(groups_whose_names_differ_only_in_case_get_files_of_their_own)
{
    set_up();
    invented_add(results, "Зайцев", "а:1", "P", NULL);
    write_reports(true);
    g_autofree char *cells = cells_of("results/sheets/а_1-2.xlsx");
    assert_contains(cells, "Зайцев");
}

TEST(only_what_has_changed_is_written_again)
{
    set_up();
    StudentResult *other = invented_add(results, "Зайцев", "Б", "P", NULL);
    write_reports(true);
    guint64 book = inode_of("results/gradebook.xlsx"), sheet = inode_of("results/sheets/А_1.pdf");
    gint64 changes = db_changes(exam->record->db);
    write_reports(true);
    ck_assert_uint_eq(inode_of("results/gradebook.xlsx"), book);
    ck_assert_int_eq(db_changes(exam->record->db), changes);

    other->status = STUDENT_REVIEW;
    write_reports(true);
    ck_assert_uint_ne(inode_of("results/gradebook.xlsx"), book);
    ck_assert_uint_eq(inode_of("results/sheets/А_1.pdf"), sheet);
    ck_assert_uint_eq(count_backups(), 0);
}

static const char *const editable[] = {"results/gradebook.xlsx", "results/gradebook.csv",
                                       "results/sheets/А_1.xlsx"};

TEST_ROWS(an_edited_file_is_kept_and_written_again, G_N_ELEMENTS(editable))
{
    set_up();
    write_reports(true);
    edit(editable[row]);
    ck_assert_uint_eq(write_reports(true), 1);
    ck_assert_uint_eq(write_reports(true), 0);
    ck_assert_uint_eq(count_backups(), 1);
    g_autofree char *cells = cells_of(editable[row]);
    assert_contains(cells, "Ёлкин");
}

TEST(the_edited_sheet_of_a_group_that_is_gone_is_kept)
{
    set_up();
    StudentResult *other = invented_add(results, "Зайцев", "B", "P", NULL);
    write_reports(true);
    edit("results/sheets/B.xlsx");
    other->student->group[0] = 'C';
    ck_assert_uint_eq(write_reports(true), 1);
    ck_assert_uint_eq(count_backups(), 1);
    ck_assert_uint_eq(inode_of("results/sheets/B.pdf"), 0);
}

TEST(a_repeated_interrupted_run_makes_no_backup)
{
    set_up();
    write_reports(false);
    ck_assert_uint_eq(write_reports(true), 0);
    ck_assert_uint_eq(count_backups(), 0);
}

TEST(what_an_interrupted_run_wrote_is_not_taken_for_current)
{
    set_up();
    write_reports(true);
    student(3)->status = STUDENT_GRADED;
    write_reports(false);
    guint64 stale = inode_of("results/sheets/А_1.pdf");
    student(3)->status = STUDENT_REVIEW;
    write_reports(true);
    ck_assert_uint_ne(inode_of("results/sheets/А_1.pdf"), stale);
}
