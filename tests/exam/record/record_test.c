#include "exam/record/record.h"

#include "document/doc_text.h"
#include "exam/record/paper_storing.h"
#include "tests/support/test.h"

static Record *open_record(bool writing)
{
    g_autofree char *path = test_path("exam.db");
    g_autoptr(GError) error = NULL;
    Record *record = record_open(path, writing, &error);
    assert_ok(error);
    return record;
}

static Doc *paragraph(const char *text)
{
    Doc *doc = doc_new();
    doc_add_text(doc, DOC_PARAGRAPH, text);
    return doc;
}

static void add_paper(Record *record, const char *code, PaperPurpose purpose)
{
    Key *key = key_new();
    Value eight = value_integer(8);
    g_array_append_val(key->right, eight);
    Task *task = task_new(2, "banks");
    task->params = g_strdup("{\"bytes\":4}");
    task->statement = paragraph("Условие");
    task->questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    task->keys = key_list_new();
    g_ptr_array_add(task->questions, question_new("2.1", "degree", &answer_integer, "Степень?"));
    g_ptr_array_add(task->keys, key);

    g_autoptr(Paper) paper = paper_new(code, purpose, 7);
    paper->heading = paragraph("Заголовок");
    paper->instructions = paragraph("Указания");
    g_ptr_array_add(paper->tasks, task);
    record_add_paper(record, paper);
}

static Value *first_answer(const Paper *paper)
{
    const Task *task = paper->tasks->pdata[0];
    return &g_array_index(((Key *)task->keys->pdata[0])->right, Value, 0);
}

TEST_ROWS(only_what_is_committed_lasts, 2)
{
    Record *record = open_record(true);
    g_autoptr(json_t) first = json_pack("[s]", "a"), second = json_pack("[s]", "я");
    record_set_note(record, "note", first);
    record_set_note(record, "note", second);
    ck_assert(!row || db_commit(record->db, NULL));
    record_close(record);

    g_autoptr(Record) again = open_record(true);
    g_autoptr(json_t) note = record_note(again, "note");
    ck_assert(row ? json_equal(note, second) : !note);
}

TEST(a_text_is_stored_once_whatever_its_digest)
{
    g_autoptr(Record) record = open_record(true);
    ck_assert_uint_eq(g_str_hash("ab"), g_str_hash("bA"));
    gint64 first = record_intern(record, "ab");
    ck_assert_int_ne(record_intern(record, "bA"), first);
    ck_assert_int_eq(record_intern(record, "ab"), first);
}

TEST(a_paper_comes_back_with_the_parts_asked_for)
{
    g_autoptr(Record) record = open_record(true);
    add_paper(record, "B", PAPER_EXAM);
    add_paper(record, "C", PAPER_EXPORTED);
    add_paper(record, "A", PAPER_EXAM);
    g_autoptr(GPtrArray) codes = record_paper_codes(record, PAPER_EXAM);
    g_autoptr(GPtrArray) all = record_all_paper_codes(record);
    ck_assert(codes->len == 2 && all->len == 3);
    ck_assert_str_eq(codes->pdata[1], "A");

    g_autoptr(Paper) bare = record_paper(record, "C", PAPER_BARE, NULL);
    const Task *task = bare->tasks->pdata[0];
    ck_assert(bare->variant == 7 && bare->purpose == PAPER_EXPORTED && task->number == 2);
    ck_assert(!bare->heading && !task->statement && !task->keys);
    ck_assert_str_eq(task->params, "{\"bytes\":4}");
    ck_assert_str_eq(((Question *)task->questions->pdata[0])->prompt, "Степень?");

    g_autoptr(Paper) whole = record_paper(record, "C", PAPER_TEXT | PAPER_KEYS, NULL);
    g_autofree char *statement = doc_plain_text(((Task *)whole->tasks->pdata[0])->statement);
    ck_assert_str_eq(statement, "Условие");
    ck_assert_int_eq(first_answer(whole)->number.numerator, 8);

    g_autoptr(GError) error = NULL;
    ck_assert(!record_has_paper(record, "D") && !record_paper(record, "D", PAPER_BARE, &error));
    assert_error(error, "no paper D");
}

TEST(a_new_key_changes_one_paper)
{
    g_autoptr(Record) record = open_record(true);
    add_paper(record, "A", PAPER_EXAM);
    add_paper(record, "B", PAPER_EXAM);
    g_autoptr(Paper) paper = record_paper(record, "A", PAPER_KEYS, NULL);
    *first_answer(paper) = value_integer(4);
    record_update_keys(record, "A", paper->tasks->pdata[0]);

    g_autoptr(Paper) changed = record_paper(record, "A", PAPER_KEYS, NULL);
    g_autoptr(Paper) other = record_paper(record, "B", PAPER_KEYS, NULL);
    ck_assert_int_eq(first_answer(changed)->number.numerator, 4);
    ck_assert_int_eq(first_answer(other)->number.numerator, 8);
}

static const char *const damage[] = {
    "UPDATE tasks SET keys = '[]'",   "UPDATE tasks SET keys = '['",
    "UPDATE tasks SET statement = 1", "UPDATE papers SET heading = ''",
    "UPDATE texts SET body = '[1]'",
};

TEST_ROWS(a_damaged_paper_is_an_error, G_N_ELEMENTS(damage))
{
    g_autoptr(Record) record = open_record(true);
    add_paper(record, "A", PAPER_EXAM);
    db_script(record->db, damage[row]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(record_paper(record, "A", PAPER_TEXT | PAPER_KEYS, &error));
    assert_error(error, "the record is damaged");
}

static Student *add_student(Record *record, const char *identity, const char *paper)
{
    Student *student = student_new("000127", "О'Тестов\"; --", "ГР-1", "");
    student->variant = 7;
    g_free(student->paper);
    student->paper = g_strdup(paper);
    record_add_student(record, student, identity);
    return student;
}

TEST(a_student_keeps_the_text_and_the_paper)
{
    g_autoptr(Record) record = open_record(true);
    add_paper(record, "A", PAPER_EXAM);
    g_autoptr(Student) first = add_student(record, "b", "A"),
                       second = add_student(record, "a", "A");
    second->id[0] = '9';
    second->variant = 1;
    record_update_student(record, second);

    g_autoptr(GPtrArray) students = record_students(record);
    g_autoptr(Student) stored = record_student(record, second->number);
    ck_assert_uint_eq(students->len, 2);
    ck_assert_str_eq(((Student *)students->pdata[0])->id, "000127");
    ck_assert_str_eq(stored->id, "900127");
    ck_assert_str_eq(stored->name, first->name);
    ck_assert(stored->variant == 7 && !record_student(record, 3));
}

TEST_ROWS(a_twin_or_a_student_with_no_paper_is_never_committed, 2)
{
    g_autoptr(Record) record = open_record(true);
    add_paper(record, "A", PAPER_EXAM);
    student_free(add_student(record, "a", "A"));
    student_free(row ? add_student(record, "a", "A") : add_student(record, "b", "B"));
    ck_assert(!db_commit(record->db, NULL));
}

static const struct {
    const char *script, *error;
} strangers[] = {
    {"PRAGMA user_version = 99", "was written by a later gpuexam (format 99)"},
    {"PRAGMA application_id = 1", "is not an exam's record"},
};

TEST_ROWS(another_format_is_refused, G_N_ELEMENTS(strangers))
{
    Record *record = open_record(true);
    db_script(record->db, strangers[row].script);
    ck_assert(db_commit(record->db, NULL));
    record_close(record);
    g_autofree char *path = test_path("exam.db");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(record_open(path, false, &error));
    assert_error(error, strangers[row].error);
}

TEST(a_file_that_is_no_database_is_named)
{
    g_autofree char *path = test_write("exam.db", "Just some text, and enough of it for a header.");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(record_open(path, true, &error));
    assert_error(error, path);
}
