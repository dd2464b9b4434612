#include "exam/students/latin.h"

#include "tests/support/test.h"

static const struct {
    const char *russian, *latin;
    bool same;
} cases[] = {
    {"Щёлоков", "Shchyolokov", true},   {"Щёлоков", "schelokov", true},
    {"Хэшев", "Kheshev", true},         {"Хэшев", "xeshev", true},
    {"Цикловский", "Tsiklovsky", true}, {"Цикловский", "CIKLOVSKIJ", true},
    {"Ядрова", "Yadrova", true},        {"Ядрова", "Iadrova", true},
    {"Индексов", "Indexov", true},      {"Разъёмов", "Razyomov", true},
    {"Задержкин", "Zaderjkin", true},   {"Нитьев", "Nityev", true},
    {"Варпов", "Warpoff", true},        {"Юнитов", "Junitov", true},
    {"Кэшев", "Keshew", true},          {"Ёмкостев", "Yomkostev", true},
    {"Варпов", "Varpova", false},       {"Шинов", "Sinov", false},
    {"Блоков", "Blok", false},          {"Чипов", "Cipov", false},
};

TEST_ROWS(a_surname_is_known_in_latin_letters, G_N_ELEMENTS(cases))
{
    g_autofree char *listed = latin_key(cases[row].russian, LATIN_USUAL);
    bool same = false;
    for (LatinHabit habit = 0; habit < LATIN_HABITS; habit++) {
        g_autofree char *typed = latin_key(cases[row].latin, habit);
        same |= g_str_equal(typed, listed);
    }
    ck_assert_msg(same == cases[row].same, "%s", cases[row].latin);
}
