#include "grader/identity/match.h"

#include "grader/identity/handle.h"
#include "tests/support/test.h"

static GPtrArray *sample_class(void)
{
    static const char *const rows[][5] = {
        {"000101", "Примеров Пётр Ильич", "К-1", "p@example.org", "AAAAA-11111"},
        {"000102", "Образцова Анна Олеговна", "К-1", "", "BBBBB-22222"},
        {"000103", "Образцова Анна Олеговна", "К-2", "", "CCCCC-33333"},
        {"000104", "Тестов Иван Ильич", "К-2", "", "DDDDD-44444"},
        {"", "Тестов Игорь Павлович", "К-2", "", "EEEEE-55555"},
        {"", "Олег Олегович Макетов", "", "", "FFFFF-66666"},
    };
    GPtrArray *students = student_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Student *student = student_new(rows[i][0], rows[i][1], rows[i][2], rows[i][3]);
        student->number = (gint64)i + 1;
        g_free(student->paper);
        student->paper = g_strdup(rows[i][4]);
        g_ptr_array_add(students, student);
    }
    return students;
}

/* The outcome is the student's number, or "?" and the numbers of those suggested. */
static const struct {
    const char *outcome;
    Submission says;
    const char *path;
    bool unread;
} cases[] = {
    {"1", {.name = "петр ПРИМЕРОВ"}},
    {"1", {.name = "Примеров П.И."}},
    {"1", {.name = "Примеров Пётр, К-1"}},
    {"1", {.id = "101"}},
    {"1", {.email = "P@example.org"}},
    {"1", {.paper = "ааааа 11111"}},
    {"1", {.name = "Примеров Пётр", .email = "home@example.org", .group = "первая"}},
    {"1", {.name = "Примерв Пётр", .id = "000101"}},
    {"5", {.name = "Тестов Игорь", .id = "777"}},
    {"6", {.name = "Макетов О. О."}},
    {"3", {.name = "Образцова Анна", .group = "к2"}},
    {"3", {.name = "Образцова Анна", .id = "000103"}},

    {"?23", {.name = "Образцова Анна Олеговна"}},
    {"?45", {.name = "Тестов И."}},
    {"?45", {.name = "Тестов"}},
    {"?1", {.name = "Примерв Пётр Ильич"}},
    {"?1", {.name = "Примеров Пётр Сергеевич"}},
    {"?1", {.name = "Примеров Пётр", .id = "999"}},
    {"?1", {.name = "Примеров Пётр", .group = "К-2"}},
    {"?41", {.name = "Примеров Пётр", .id = "000104"}},
    {"?41", {.name = "Примеров Пётр", .paper = "DDDDD-44444"}},
    {"?4", {.name = "Совсем Другой", .id = "000104"}},
    {"?", {.name = "Совсем Другой"}},
    {"?", {0}, "in/answers.txt"},

    {"1", {.heading = "Контрольная\nВыполнил студент группы К-1 Примеров П. И.\n"}},
    {"?1", {.heading = "Выполнил Примеров Пётр Сергеевич\n"}},
    {"1", {0}, "all.zip/Пётр Примеров_17_assignsubmission_file_/1.docx"},
    {"?14", {.name = "Тестов Иван"}, "all.zip/Пётр Примеров_17_assignsubmission_file_/1.docx"},
    {"4", {.name = "Тестов Иван"}, "all.zip/Ivan Testov_17_assignsubmission_file_/1.docx"},
    {"1", {0}, "in/Примеров_Пётр_кр2.txt"},
    {"1", {0}, "in/Примеров Пётр/ответы.txt"},
    {"3", {0}, "in/Образцова_Анна_Олеговна_CCCCC-33333.xlsx"},
    {"?41", {.name = "Тестов Иван"}, "in/Примеров Пётр.txt"},
    {"?1", {0}, "in/Примеров.txt"},
    {"1", {0}, "in/Примеров.pdf", true},
    {"4", {0}, "in/000104.jpg", true},
    {"?45", {0}, "in/Тестов.pdf", true},

    {"?41", {.name = "Тестов Иван"}, "in/Примеров.txt"},
    {"?41", {.name = "Тестов Иван"}, "in/000101/work.txt"},
    {"?41", {.name = "Тестов Иван"}, "all.zip/Petr Primerov_17_assignsubmission_file_/1.docx"},
    {"?45", {.name = "Тестов Иван"}, "in/testov_igor.txt"},
    {"4", {.name = "Тестов Иван"}, "in/Testov.txt"},
    {"5", {.name = "Тестов И."}, "in/TestovIgor.txt"},
    {"?23", {0}, "in/obraztsova_kr.txt"},
    {"3", {.heading = "Выполнила студентка К-2\nОбразцова А. О.\n"}},
    {"2", {.heading = "Образцова А. О., шифр 000102\n"}},
    {"?1", {.heading = "Выполнил: Примерв Пётр Ильич\n"}},
};

TEST_ROWS(a_work_goes_to_the_one_student_who_fits, G_N_ELEMENTS(cases))
{
    g_autoptr(GPtrArray) students = sample_class();
    g_autoptr(StudentIndex) student_index = student_index_new(students, true);
    g_autoptr(Submission) empty = submission_new();
    Submission says = cases[row].says;
    says.mentions = empty->mentions;
    says.answers = empty->answers;
    says.lines = empty->lines;
    Match match = match_work(student_index, cases[row].unread ? NULL : &says, cases[row].path);
    g_autoptr(GString) outcome = g_string_new(match.student ? "" : "?");
    if (match.student)
        g_string_append_printf(outcome, "%d", (int)match.student->number);
    for (guint i = 0; match.suggestions && i < match.suggestions->len; i++)
        g_string_append_printf(outcome, "%d",
                               (int)((Student *)match.suggestions->pdata[i])->number);
    ck_assert_str_eq(outcome->str, cases[row].outcome);
    ck_assert(match.student || match.why);
    match_clear(&match);
}

TEST(every_handle_finds_its_student)
{
    g_autoptr(GPtrArray) students = sample_class();
    g_ptr_array_add(students, student_new("", "Тестов Игорь Павлович", "К-3", ""));
    ((Student *)students->pdata[students->len - 1])->number = 7;
    g_autoptr(StudentIndex) student_index = student_index_new(students, false);
    for (guint i = 0; i < students->len; i++) {
        g_autofree char *handle = student_index_handle(student_index, students->pdata[i]);
        g_autofree char *word = g_shell_unquote(handle, NULL);
        ck_assert_ptr_eq(student_index_find(student_index, word, NULL), students->pdata[i]);
    }
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(student_index_find(student_index, "Образцова", &error));
    assert_error(error, "000103  Образцова Анна Олеговна (К-2, 000103)");
}
