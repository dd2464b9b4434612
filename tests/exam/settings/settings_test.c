#include "exam/settings/settings.h"

#include "tests/exam/folder.h"
#include "tests/support/test.h"

static Settings *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    Settings *settings = settings_parse("exam.ini", text, &error);
    assert_ok(error);
    return settings;
}

TEST(what_is_not_given_has_its_default)
{
    g_autoptr(Settings) settings = parse(SMALL_SETTINGS);
    ck_assert_str_eq(settings->title, "Тест");
    ck_assert(settings->language == LANGUAGE_RU && settings->variants == 20 && !settings->personal);
    ck_assert(settings->attempts == ATTEMPTS_LAST && settings->follow_through == 50);
    ck_assert(!settings->sheet.lecturer && settings->sheet.sitting == 1);
    ck_assert_double_eq(settings_points(settings_task(settings, 1), 1, 2), 0.5);
    ck_assert(!settings_task(settings, 0) && !settings_task(settings, 2));
}

TEST(the_scale_is_sorted_from_the_best_grade)
{
    g_autoptr(Settings) settings =
        parse(EXAM_SECTION TASK_SECTION "[scale]\n3 = 50 %\n2 = 0\n5 = 87,5%\n4 = 70.0");
    const GradeStep *steps = (GradeStep *)settings->scale->data;
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(*steps[i].name, '5' - i);
        ck_assert_double_eq(steps[i].percent, ((double[]){87.5, 70, 50, 0})[i]);
    }
}

static const struct {
    const char *text;
    double first, second;
} points[] = {
    {"3", 1.5, 1.5}, {"0,5", 0.25, 0.25}, {"3, 1", 3, 1},      {"1,5 0,5", 1.5, 0.5},
    {"2 + 0", 2, 0}, {"2;1", 2, 1},       {"3,\u00A01", 3, 1},
};

TEST_ROWS(points_are_one_sum_or_one_for_each_answer, G_N_ELEMENTS(points))
{
    g_autofree char *text = g_strconcat(SMALL_SETTINGS "points = ", points[row].text, NULL);
    g_autoptr(Settings) settings = parse(text);
    const TaskSettings *task = settings_task(settings, 1);
    ck_assert(settings_check_points(settings, task, 2, NULL));
    ck_assert_double_eq(settings_points(task, 0, 2), points[row].first);
    ck_assert_double_eq(settings_points(task, 1, 2), points[row].second);
}

TEST(points_must_suit_the_answers)
{
    g_autoptr(Settings) settings = parse(SMALL_SETTINGS "points = 1 2 3");
    g_autoptr(GError) error = NULL;
    ck_assert(!settings_check_points(settings, settings_task(settings, 1), 2, &error));
    assert_error(error, ":9: points: 3 numbers are given, but the task has 2 answers");
}

static const struct {
    const char *text, *error;
} mistakes[] = {
    {"", "exam.ini: there is no section [exam]"},
    {EXAM_SECTION SCALE_SECTION, "there is no section [task 1]"},
    {EXAM_SECTION TASK_SECTION, "there is no section [scale]"},
    {"[exam]\nsecret = s\n" SCALE_SECTION TASK_SECTION, ":1: title is not given"},
    {"[exam]\ntitle = t\nsecret =\n" SCALE_SECTION TASK_SECTION, ":3: secret is not given"},
    {"[exam]\ntitle =\nsecret = s\n" SCALE_SECTION TASK_SECTION, ":2: title is not given"},
    {EXAM_SECTION "variants = 0", ":4: variants: expected a whole number from 1 to 999"},
    {EXAM_SECTION "varients = 2", ":4: \"varients\" is not known here; did you mean variants?"},
    {EXAM_SECTION "language = de", ":4: language: expected one of ru, en"},
    {EXAM_SECTION "[gradng]", ":4: unknown section [gradng]; did you mean [grading]?"},
    {EXAM_SECTION "[task 2]", ":4: tasks are numbered in order from 1 to at most 99"},
    {EXAM_SECTION "[task 1]\npoints = 1", ":4: kind is not given"},
    {SMALL_SETTINGS "points = -1", ":9: points: expected one number"},
    {SMALL_SETTINGS "points = nan", ":9: points: expected one number"},
    {SMALL_SETTINGS "points = 1,2,3", ":9: points: expected one number"},
    {SMALL_SETTINGS "points =", ":9: points: expected one number"},
    {SMALL_SETTINGS "points = 0", ":9: the tasks are worth no points"},
    {EXAM_SECTION "[scale]\n5 = 101", ":5: expected the least percentage"},
    {EXAM_SECTION "[scale]\n5 = 50\n4 = 50%", ":6: the grades 5 and 4 have the same"},
    {EXAM_SECTION "[scale]\n5 = 90\n4 = 70", ":4: the scale needs at least two grades"},
};

TEST_ROWS(a_mistake_gives_its_line, G_N_ELEMENTS(mistakes))
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(settings_parse("exam.ini", mistakes[row].text, &error));
    assert_error(error, mistakes[row].error);
}

#define ISSUED_TASK TASK_SECTION "degree = 2, 4\n"

static const struct {
    const char *text, *error;
} changes[] = {
    {EXAM_SECTION "Variants = 020\npersonal = нет\n" SCALE_SECTION ISSUED_TASK, NULL},
    {EXAM_SECTION "[scale]\n5 = 90\n2 = 0\n" ISSUED_TASK "points = 7\naccept = both", NULL},
    {SMALL_SETTINGS "DEGREE = 2 4\n[sheet]\nlecturer = Тестов", NULL},
    {EXAM_SECTION "variants = 21\n" SCALE_SECTION ISSUED_TASK,
     ":4: the change to variants in [exam] would alter papers that are already issued; they "
     "were issued with variants = 20"},
    {SMALL_SETTINGS "degree = 2", ":9: the change to degree in [task 1]"},
    {SMALL_SETTINGS, ":7: the change to degree in [task 1]"},
    {SMALL_SETTINGS "degree = 2, 4\n[task 2]\nkind = banks", ":11: the change to kind"},
};

TEST_ROWS(only_what_alters_a_paper_is_frozen, G_N_ELEMENTS(changes))
{
    g_autoptr(Settings) before = parse(EXAM_SECTION SCALE_SECTION ISSUED_TASK);
    g_autoptr(Settings) after = parse(changes[row].text);
    g_autoptr(json_t) issued = settings_for_papers(before);
    g_autoptr(GError) error = NULL;
    ck_assert(settings_check_issued(after, issued, &error) == !changes[row].error);
    if (changes[row].error)
        assert_error(error, changes[row].error);
}
