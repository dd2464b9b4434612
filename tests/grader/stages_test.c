/* Marking again only those whom a decision touches must give what marking everyone gives. */
#include "grader/stages.h"

#include "generator/issue.h"
#include "grader/intake/intake.h"
#include "grader/reports/digest.h"
#include "grader/review/decide.h"
#include "grader/review/remedy_command.h"
#include "solver/solve.h"
#include "tests/support/test.h"

static const char *const names[] = {
    "Варпов Иван",  "Блокова Анна", "Регистров Пётр", "Ядрова Мария", "Сеткин Олег",
    "Нитева Ольга", "Кэшев Денис",  "Банкова Вера",   "Тактов Илья",  "Шинина Инна",
};
enum { STUDENTS = G_N_ELEMENTS(names) };

/* The right answer to a task, by the paper of the student at `index`. */
static char *key_of(Exam *exam, const GPtrArray *roster, guint index, guint task_index)
{
    const Student *student = roster->pdata[index];
    g_autoptr(Paper) paper = record_paper(exam->record, student->paper, PAPER_KEYS, NULL);
    const Task *task = paper->tasks->pdata[task_index];
    const Question *question = task->questions->pdata[0];
    const Key *key = task->keys->pdata[0];
    return question->type->print(question, &g_array_index(key->right, Value, 0), exam->wording);
}

static void hand_in(Exam *exam, const char *file, char *text_taken)
{
    g_autofree char *text = text_taken;
    g_autofree char *path = test_write(file, text);
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    ck_assert(intake_paths(exam, (char *[]){path, NULL}, NULL, &(IntakeCounts){0}, missing, NULL));
}

/* Work 1 is plain and right, and work 2 has no name. The rest have one trouble each. */
static void hand_in_class(Exam *exam)
{
    g_autoptr(GPtrArray) roster = record_students(exam->record);
    g_autofree char *first = key_of(exam, roster, 0, 0), *second = key_of(exam, roster, 0, 1);
    const char *form = "ФИО: %s\n1.1: %s\n2.1: %s\n";
    hand_in(exam, "a.txt", g_strdup_printf(form, names[0], first, second));
    hand_in(exam, "b.txt", g_strdup("1.1: 50%\n2.1: 2\n"));
    hand_in(exam, "c.txt", g_strdup_printf(form, names[1], first, second));
    hand_in(exam, "d.txt", g_strdup_printf(form, names[2], "25% или 50%", "4"));
    hand_in(exam, "e.txt", g_strdup_printf(form, names[3], "25%", "4"));
    hand_in(exam, "f.txt", g_strdup_printf("ФИО: %s\n2.1: 8\n", names[3]));
    hand_in(exam, "g.txt", g_strdup_printf(form, names[4], "75%", "16"));
    hand_in(exam, "g.txt", g_strdup_printf(form, names[5], "75%", "16"));
    hand_in(exam, "h.txt", g_strdup_printf("ФИО: %s\nработа во вложении\n", names[6]));
    hand_in(exam, "i.csv",
            g_strdup_printf("ФИО,1.1,2.1\n%s,%s,%s\nНеизвестный Некто,10%%,1\n", names[7], first,
                            second));
    hand_in(
        exam, "j.txt",
        g_strdup_printf("ФИО: %s\nЗадача 1\nВыходит 3 блока.\nОтвет: 75%%\nЗадача 2\nОтвет: 4\n",
                        names[5]));
}

static Exam *open_class(bool personal)
{
    g_autofree char *dir = test_path("exam");
    g_autofree char *settings = g_strdup_printf(
        "[exam]\ntitle = Тест\nsecret = s\n%s\n[scale]\n5 = 85\n2 = 0\n"
        "[task 1]\nkind = occupancy\nask = occupancy\n[task 2]\nkind = banks\nask = degree\n",
        personal ? "personal = yes" : "variants = 4");
    g_autoptr(GError) error = NULL;
    ck_assert(exam_create(dir, settings, NULL));
    Exam *exam = exam_open(dir, EXAM_ISSUE, &error);
    assert_ok(error);
    g_autoptr(GPtrArray) roster = student_list_new();
    for (guint i = 0; i < STUDENTS; i++) {
        g_autofree char *id = g_strdup_printf("%u", 101 + i);
        Student *student = student_new(id, names[i], "ГП-1", "");
        student->variant = personal ? 0 : (int)i % 4 + 1;
        g_ptr_array_add(roster, student);
    }
    g_autoptr(GPtrArray) warnings = message_list_new();
    issue_papers(exam, roster, NULL, &(IssueCounts){0}, warnings, &error);
    assert_ok(error);
    solve_report_free(solve_exam(exam, &(SolveOptions){.use = GPU_USE_OFF}, &error));
    assert_ok(error);
    hand_in_class(exam);
    return exam;
}

/* All that a report could show. */
static char *describe(const Exam *exam, const Results *results)
{
    g_autofree char *columns = digest_exam(exam, results);
    GString *text = g_string_new(columns);
    for (guint i = 0; i < results->students->len; i++) {
        const StudentResult *result = results->students->pdata[i];
        g_autofree char *digest = digest_student(results, result);
        g_string_append_printf(text, "\n%s %s %d %s", student_status_name(result->status),
                               result->file ? result->file : "-", result->submissions, digest);
    }
    g_autofree char *concerns = digest_concerns(results);
    g_string_append_printf(text, "\n%u %s", results->concerns->len, concerns);
    return g_string_free(text, FALSE);
}

/* Returns how many students were marked again. */
static int rerun_and_compare(Exam *exam, Results *kept)
{
    g_autoptr(GError) error = NULL;
    int count = stages_rerun(exam, kept, &error);
    assert_ok(error);
    g_autoptr(Results) fresh = stages_run(exam, &error);
    assert_ok(error);
    g_autofree char *again = describe(exam, kept), *whole = describe(exam, fresh);
    ck_assert_str_eq(again, whole);
    return count;
}

static bool try_decision(Exam *exam, const Results *results, DecisionRequest request)
{
    g_autoptr(Message) made = decide(exam, results, &request, NULL);
    return made;
}

static const StudentResult *result_at(const Results *results, guint index)
{
    return results->students->pdata[index];
}

TEST(a_decision_marks_only_those_whom_it_touches)
{
    g_autoptr(Exam) exam = open_class(false);
    g_autoptr(Results) results = stages_run(exam, NULL);
    ck_assert_int_eq(rerun_and_compare(exam, results), 0);
    ck_assert_double_eq(result_at(results, 0)->points, 2);

    ck_assert(try_decision(
        exam, results,
        (DecisionRequest){.kind = DECISION_REREAD, .work = "1", .label = "2.1", .text = "999"}));
    ck_assert_int_eq(rerun_and_compare(exam, results), 1);
    ck_assert_double_eq(result_at(results, 0)->points, 1);

    message_free(decision_undo(exam->record, 1, NULL));
    ck_assert_int_eq(rerun_and_compare(exam, results), 1);
    ck_assert_double_eq(result_at(results, 0)->points, 2);

    ck_assert(try_decision(exam, results, (DecisionRequest){.kind = DECISION_VOID, .label = "2"}));
    ck_assert_int_eq(rerun_and_compare(exam, results), STUDENTS);
    ck_assert_double_eq(result_at(results, 0)->max_points, 1);
}

/* Any kind, about any work, student and paper. Some are refused, as they would be at the desk. */
static bool decide_at_random(Exam *exam, const Results *results, GRand *rand)
{
    const Work *any = results->works->pdata[g_rand_int_range(rand, 0, (int)results->works->len)];
    const Student *who = results->roster->pdata[g_rand_int_range(rand, 0, STUDENTS)];
    const char *label = g_rand_boolean(rand) ? "1.1" : "2.1";
    const char *text = g_rand_boolean(rand) ? "75%" : "4";
    const char *scope = g_rand_int_range(rand, 0, 4) > 0 ? who->paper : NULL;
    g_autofree char *work = g_strdup_printf("%" G_GINT64_FORMAT, any->number);
    const DecisionRequest requests[] = {
        {.kind = DECISION_ASSIGN, .work = work, .student = who->id},
        {.kind = DECISION_IGNORE, .work = work},
        {.kind = DECISION_CHOOSE, .work = work},
        {.kind = DECISION_VARIANT, .work = work, .paper = who->paper},
        {.kind = DECISION_REREAD, .work = work, .label = label, .text = text},
        {.kind = DECISION_OVERRIDE, .student = who->id, .label = label, .points = "0.5"},
        {.kind = DECISION_ACCEPT, .paper = scope, .label = label, .text = text},
        {.kind = DECISION_VOID, .paper = scope, .label = label},
    };
    return try_decision(exam, results, requests[g_rand_int_range(rand, 0, G_N_ELEMENTS(requests))]);
}

/* The decisions are undone every few steps, or the class would soon have no trouble left. */
TEST_ROWS(any_decisions_give_what_a_full_marking_gives, 2)
{
    enum { ROUNDS = 25, DECISIONS = 4 };
    g_autoptr(Exam) exam = open_class(row == 1);
    g_autoptr(Results) results = stages_run(exam, NULL);
    g_autofree char *at_first = describe(exam, results);
    g_autoptr(GRand) rand = g_rand_new_with_seed(row);
    int made = 0, undone = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < DECISIONS; i++) {
            made += decide_at_random(exam, results, rand);
            rerun_and_compare(exam, results);
        }
        while (undone < made)
            message_free(decision_undo(exam->record, ++undone, NULL));
        ck_assert_int_ge(stages_rerun(exam, results, NULL), 0);
        g_autofree char *now = describe(exam, results);
        ck_assert_str_eq(now, at_first);
    }
    ck_assert_int_gt(made, ROUNDS * DECISIONS / 2);
}

TEST(a_remedy_is_data_and_reads_as_a_command)
{
    g_autoptr(Exam) exam = open_class(false);
    g_autoptr(Results) results = stages_run(exam, NULL);
    const Concern *concern = (const Concern *)results->concerns->data;
    ck_assert_int_eq(concern->work->number, 2);
    const Remedy *assign = concern->remedies->pdata[0];
    ck_assert_int_eq(assign->kind, DECISION_ASSIGN);
    ck_assert_ptr_eq(assign->works->pdata[0], concern->work);
    ck_assert_str_eq(assign->student->name, "Тактов Илья");
    ck_assert_int_eq(result_at(results, 8)->status, STUDENT_REVIEW);

    g_autoptr(Message) commands =
        remedy_commands(concern->remedies, "my exam", results->student_index);
    g_autofree char *text = wording_message(wording_builtin(LANGUAGE_EN), commands);
    ck_assert_str_eq(text, "if it is Тактов Илья (ГП-1, 109): gpuexam assign 'my exam' 2 109\n"
                           "    if it is Шинина Инна (ГП-1, 110): gpuexam assign 'my exam' 2 110\n"
                           "    to leave it out: gpuexam ignore 'my exam' 2");
}
