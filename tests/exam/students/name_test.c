#include "exam/students/name.h"

#include "tests/support/test.h"

TEST(the_reference_table)
{
    g_autoptr(GPtrArray) rows = test_read_tsv("tests/reference/names.tsv");
    for (guint i = 0; i < rows->len; i++) {
        char **fields = rows->pdata[i];
        g_autoptr(NameSum) sum = name_sum(fields[0], NULL);
        ck_assert_msg(sum && sum->sum == g_ascii_strtoll(fields[1], NULL, 10), "%s", fields[0]);
        ck_assert_int_eq(name_variant(sum, 20), g_ascii_strtoll(fields[2], NULL, 10));
        ck_assert_uint_eq(sum->warnings->len, 0);
    }
}

TEST(the_table_of_cases)
{
    g_autoptr(GPtrArray) rows = test_read_tsv("tests/exam/name_cases.tsv");
    for (guint i = 0; i < rows->len; i++) {
        char **fields = rows->pdata[i];
        g_autoptr(GError) error = NULL;
        g_autoptr(NameSum) sum = name_sum(fields[0], &error);
        ck_assert_msg((sum ? sum->sum : 0) == g_ascii_strtoll(fields[1], NULL, 10), "%s",
                      fields[0]);
        if (!sum) {
            assert_error(error, "no Russian letters");
            continue;
        }
        ck_assert_msg(sum->warnings->len == (*fields[2] != '\0'), "%s", fields[0]);
        if (*fields[2])
            ck_assert_str_eq(((Message *)sum->warnings->pdata[0])->key + strlen("name."),
                             fields[2]);
    }
}

TEST(letters_are_listed_with_gaps_between_words)
{
    g_autoptr(NameSum) sum = name_sum(" аё  Jr жя ", NULL);
    const NameLetter expected[] = {{0x410, 1}, {0x401, 7}, {0, 0}, {0x416, 8}, {0x42F, 33}};
    ck_assert_uint_eq(sum->letters->len, G_N_ELEMENTS(expected));
    ck_assert_mem_eq(sum->letters->data, expected, sizeof expected);
    ck_assert_int_eq(name_variant(sum, 7), 1);
}

TEST(invalid_utf8_is_an_error)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(name_sum("\xc8\xe2\xe0\xed", &error));
    assert_error(error, "UTF-8");
}

static const struct {
    const char *a, *b;
    int distance;
} pairs[] = {
    {"Семёнов Пётр Ильич", "ильич,  ПЕТР Семенов.", 0},
    {"Иванов Иван", "Ивaнoв Иван", 0},
    {"Римская-Корсакова Юлия", "Юлия Римская Корсакова", 0},
    {"John O'Smith", "OSMITH john", 0},
    {"John Smith", "Joan Smith", 1},
    {"Зайцев Андрей", "Заицев Андрей", 1},
    {"Иванов Иван", "Иван Иванова", 1},
    {"Иванов Иван", "Ыванов Ивн", 2},
    {"Иванов Иван", "Иванов Иван Ильич", 5},
    {"", "Ли", 2},
    {"а б в г д е ж з и к", "к и з ж е д г в б а", 0},
};

TEST_ROWS(distances_and_keys, G_N_ELEMENTS(pairs))
{
    g_autofree char *a = name_key(pairs[row].a), *b = name_key(pairs[row].b);
    ck_assert_int_eq(name_distance(pairs[row].a, pairs[row].b), pairs[row].distance);
    ck_assert_int_eq(name_distance(pairs[row].b, pairs[row].a), pairs[row].distance);
    ck_assert_int_eq(strcmp(a, b) == 0, pairs[row].distance == 0);
}

static const struct {
    const char *typed, *full;
    bool fits;
} spellings[] = {
    {"пётр ильич СЕМЕНОВ", "Семёнов Петр Ильич", true},
    {"Пётр Семёнов", "Семёнов Пётр Ильич", true},
    {"Семёнов П.И.", "Семёнов Пётр Ильич", true},
    {"Семёнов ПИ", "Семёнов Пётр Ильич", true},
    {"П. Семёнов", "Семёнов Пётр Ильич", true},
    {"Семёнов Пётр И.", "Семёнов Пётр Ильич", true},
    {"Семёнов Пётр", "Пётр Ильич Семёнов", true},
    {"Семёнов Пётр Ильич", "Семёнов Пётр", true},
    {"Семёнов П.И.", "Семёнов Пётр", true},
    {"Семёнов Пётр Ильич", "Семёнов П. И.", true},
    {"Римская-Корсакова Ю.", "Римская-Корсакова Юлия Ильинична", true},
    {"Мамедов Эльчин", "Мамедов Эльчин Рашид оглы", true},
    {"Бабич Пётр", "Бабич Пётр Ильич", true},
    {"ЛИ Мин", "Ли Мин", true},
    {"J. Smith", "Smith John", true},
    {"Семёнов", "Семёнов Пётр Ильич", false},
    {"Семёнов", "Семёнов Пётр", false},
    {"Римская-Корсакова", "Римская-Корсакова Юлия", false},
    {"Пётр Ильич", "Семёнов Пётр Ильич", false},
    {"Пётр Ильич", "Пётр Ильич Семёнов", false},
    {"Семёнов Ильич", "Семёнов Пётр Ильич", false},
    {"Семёнов И.П.", "Семёнов Пётр Ильич", false},
    {"Семёнов И.П.", "Семёнов Пётр", false},
    {"Семёнов И.", "Семёнов Пётр Ильич", false},
    {"С.П.И.", "Семёнов Пётр Ильич", false},
    {"Семёнов Павел", "Семёнов Пётр Ильич", false},
    {"Семёнов Пётр Иванович", "Семёнов Пётр Ильич", false},
    {"Семёнов Пётр Сидоров", "Семёнов Пётр", false},
    {"Семёнова П.И.", "Семёнов Пётр Ильич", false},
    {"", "", false},
};

TEST_ROWS(typed_names_fit_or_not, G_N_ELEMENTS(spellings))
{
    ck_assert_msg(name_fits(spellings[row].typed, spellings[row].full) == spellings[row].fits, "%s",
                  spellings[row].typed);
}
