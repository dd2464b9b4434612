/* From a file's text to the answers that would be marked: the readers and collate() together. */
#include "formats/input.h"
#include "grader/collate.h"
#include "tests/support/test.h"

static void add_question(Task *task, const char *label, const AnswerType *type, const char *prompt,
                         Value right)
{
    Question *question = question_new(label, "any", type, prompt);
    Key *key = key_new();
    g_array_append_val(key->right, right);
    g_ptr_array_add(task->questions, question);
    g_ptr_array_add(task->keys, key);
}

static Task *add_task(Paper *paper)
{
    Task *task = task_new((int)paper->tasks->len + 1, "any");
    task->questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    task->keys = key_list_new();
    g_ptr_array_add(paper->tasks, task);
    return task;
}

/* The key is 75%, 4 and 8. */
static Paper *sample_paper(void)
{
    Paper *paper = paper_new("AAAAA-BBBBB", PAPER_EXAM, 1);
    Task *first = add_task(paper);
    add_question(first, "1.1", &answer_percentage, "Какова заполняемость?", value_percent(3, 4));
    add_question(first, "1.2", &answer_integer, "Сколько блоков?", value_integer(4));
    add_question(add_task(paper), "2.1", &answer_integer, "Какова степень?", value_integer(8));
    return paper;
}

static GPtrArray *read_text(const char *text, GPtrArray *warnings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(Book) book = input_read(bytes, NULL, &error);
    assert_ok(error);
    GPtrArray *submissions = submissions_read(book, warnings, &error);
    assert_ok(error);
    return submissions;
}

/* A line for each submission: its name, then its three answers, with "?" for one in doubt. */
static char *summarise(const char *text)
{
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GPtrArray) submissions = read_text(text, warnings);
    g_autoptr(Paper) paper = sample_paper();
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < submissions->len; i++) {
        g_autoptr(json_t) stored = submission_to_json(submissions->pdata[i]);
        g_autoptr(Submission) submission = submission_from_json(stored);
        g_string_append_printf(out, "%s%s", i ? "\n" : "",
                               submission->name ? submission->name : "");
        for (guint j = 0; j < paper->tasks->len; j++) {
            const Task *task = paper->tasks->pdata[j];
            for (guint k = 0; k < task->questions->len; k++) {
                g_auto(Given) given = collate(submission, task, k, NULL);
                g_string_append_printf(out, "|%s",
                                       given.doubt  ? "?"
                                       : given.text ? given.text
                                                    : "");
            }
        }
    }
    return g_string_free(out, FALSE);
}

static const struct {
    const char *text, *summary;
} cases[] = {
    {"ФИО: Аа Бб\n1.1: 75%\n1.2: 4\n2.1: 8", "Аа Бб|75%|4|8"},
    {"1.1) 0,75\n1,2 = 4\nЗадание 2.1 — 8.", "|0,75|4|8."},
    {"1.1. 75 %\n1.2 4\n- **2.1:** 8", "|75 %|4|8"},
    {"Ответ на вопрос № 1.1: 75\n[1.2] 4\nQ2.1 -> 8", "|75|4|8"},
    {"1.1: 75%; 1.2: 4, 2.1 = 8", "|75%|4|8"},
    {"１．１：７５％", "|75%||"},
    {"1.1: -4", "|-4||"},
    {"1.1:\n37.5\n1.2:\n2.1:\n8", "|37.5||8"},
    {"ФИО;Аа Бб\n1.1;0,75\n1.2;4\n2.1;8", "Аа Бб|0,75|4|8"},
    {"ФИО,Аа Бб\n1.1,\"0,75\"\n1.2,4\n2.1,8", "Аа Бб|0,75|4|8"},
    {"1.1,0,75\n1.2,4\n2.1,8", "|0,75|4|8"},
    {"ФИО: Аа Бб;;\n1.1: 75%;;\n1.2: 4;;", "Аа Бб|75%|4|"},
    {"Фамилия: Аа\nИмя: Бб\nОтчество: Вв\n1.1: 75", "Аа Бб Вв|75||"},
    {"1.1: 75\nФИО — Аа Бб", "Аа Бб|75||"},

    /* Working in between. */
    {"Задание 1\n1.1. Заполняемость\n256/32 = 8\n1,5 * 2 = 3\nОтвет: 75%\n1.2: 4", "|75%|4|"},
    {"1.1 Считаем варпы. Ответ: 75%\n1.2\nОтвет:\n4", "|75%|4|"},
    {"1.1: 48/64 = 75%\nРегистров 65536/8192 = 8\n1.2: 4\nid = threadIdx.x", "|48/64 = 75%|4|"},
    {"1.1. Какова заполняемость? 75%\n1.2. Сколько блоков?\n1.2: 4____", "|75%|4|"},
    {"1.2. Сколько блоков?\n1. один\n2. два\n1.2: ______\n2.1: 8", "|||8"},
    {"1.1: 75\nЗадание 2. Банки\nсчитаем\nОтвет: 8", "|75||8"},
    {"1.1: 75\nЗадание 2. Банки", "|75||"},

    /* What a person must read. */
    {"1.1: 75%\n1.1: 50%\n1.2: 4\n1.2: 4,0\n2.1: 8\n2.1: нет, 16", "|?|4|?"},
    {"1.1: 256/32 = 8\n48/64 = 75%", "|?||"},
    {"1.1:\n256/32 = 8\n48/64 = 50%\n1.2: 4", "|?|4|"},
    {"1.1: 75\nВ пункте 1.2 вышло 4", "|75|?|"},
    {"Задание 1\nОтвет: 75% и 4\n2) 8", "|?|?|?"},
    {"1.2: 4\nдальше банки\nОтвет: 8", "||?|"},

    /* The right answer astray, and what is no reason for doubt. */
    {"1.1: 50%\nисправление: 75%\n1.2: 3\nвсего 24 варпа", "|?|3|"},
    {"1.1: 256/32 = 8\nПолучаем 48 из 64, то есть 75%", "|?||"},
    {"1.1: ____\n75%\n1.2: ____\n9 строк кода", "|?||"},
    {"1.2. Сколько блоков?\n1) 3\n2) 4\n1.2: 3\n2.1: 8", "||3|8"},
    {"1-1: 75%\n1.2: 4\nСтепень конфликта: 8", "|?|4|?"},
    {"1.1\n256/32 = 8\nОтвет: 75%", "|75%||"},
    {"1.2. Сколько блоков?\nчетыре\n2.1: 8", "||четыре|8"},
    {"ФИО;1.1;1.2;Банки\nАа Бб;75;4;8", "Аа Бб|75|4|?"},
    {"№;ФИО;1.1;Попытка\n8;Аа Бб;75;1", "Аа Бб|75||"},
    {"№;Решение;Ответ\n1.1;48/64 = 75%;\n1.2;не знаю;\n2.1;так;8", "|?||8"},
    {"ФИО,1.1,1.2,21\nАа Бб,75,4,восемь или нет", "Аа Бб|75|4|?"},
    {"ФИО,1.1,1.2,2.1,2026\nАа Бб,75,4,,да", "Аа Бб|75|4|"},
    {"n/a,\"0,75\"\n1.2,4\n2.1,8", "|?|4|8"},
    {"1.1,75\n1-2,3\n2.1,8", "|75|?|8"},
    {"1.1: 75\n1ю2: три\n2.1: 8", "|75|?|8"},
    {"1.1: 75\n3/4 = 0,75\n2.1: 8", "|75||8"},
    {"1.1: 75\n48/64, то есть 75%\n2.1: 8", "|75||8"},
    {"1.1;75\nЗамечание;не успел\n2.1;8", "|75||8"},

    /* Several students. */
    {"Имя: Аа Бб\n1.1: 75\nИмя: Вв Гг\n2.1: 8", "Аа Бб|75||\nВв Гг|||8"},
    {"Email: a@example.org\n1.1: 75\nEmail: b@example.org\n2.1: 8", "|75||\n|||8"},
    {"Email: a@example.org\n1.1: 75\nEmail: A@example.org\n2.1: 8", "|75||8"},
    {";1.1;1.2;2.1\nАа Бб;75;4;8\nВв Гг;50;;", "Аа Бб|75|4|8\nВв Гг|50||"},
    {";1.1;1.2;2.1\nМой Ответ;75;4;8", "|75|4|8"},
    {"ФИО: Аа Бб\n1.1: 75\nФИО: Вв Гг\n1.1: 50", "Аа Бб|75||\nВв Гг|50||"},
    {"ФИО: Аа Бб\n1.1: 75\nФИО: Аа Бб\n1.2: 4", "Аа Бб|75|4|"},
    {"Ответы\n№;ФИО;1.1;1,2;2.1\n1;Аа Бб;0,75;4;8\n2;Вв Гг;;;\n3;Дд Ее;;;2",
     "Аа Бб|0,75|4|8\nДд Ее|||2"},
    {"Фамилия,Имя,2.1. Степень,1.1. Заполняемость\nАа,Бб,8,12.1", "Аа Бб|12.1||8"},
    {"ФИО,1.1,1.2,2.1\nАа Бб,0,75,4,8\nВв Гг,75,4,8", "Аа Бб|?|?|?\nВв Гг|75|4|8"},
    {"ФИО;1.1\nАа Бб;75\nФИО;2.1\nВв Гг;8", "Аа Бб|75||\nВв Гг|||8"},

    /* A row for each answer. */
    {"ФИО;Вопрос;Ответ\nАа Бб;1.1;75\nАа Бб;2.1;8\nВв Гг;1.2;4", "Аа Бб|75||8\nВв Гг||4|"},
    {"ФИО;Вопрос;Ответ\nАа Бб;1.1;75\nВв Гг;1.1;50\nАа Бб;1.2;4\nДд Ее;1.2;",
     "Аа Бб|75|4|\nВв Гг|50||"},
    {"№;Студент;Дата;Задание;Ответ\n1;Аа Бб;02.01.2026;1.1;75\n2;;;01.фев;4", "Аа Бб|75|4|"},
    {"Name;ID;Question;Answer\nАа Бб;1;1.1;75\nАа Бб;;1.2;4\nАа Бб;2;2.1;8",
     "Аа Бб|75|4|\nАа Бб|||8"},
    {"ФИО,Вопрос,Ответ\nАа Бб,1.2,4\nАа Бб,1.1,0,75\nАа Бб,2.1,8", "Аа Бб|?|4|8"},
    {"ФИО;Вопрос;Ответ\nАа Бб;1.1;75\nАа Бб;1.1;50\nАа Бб;1.2;4\nАа Бб;банки;2", "Аа Бб|?|4|?"},
    {"ФИО;Вопрос;Ответ\nАа Бб;1.1;75\n;2.1;8\nВв Гг;1.1;50\n;1.2;4", "Аа Бб|75||8\nВв Гг|50|4|"},
    {"ФИО;Вопрос;Ответ\nАа Бб;1.1;75\nВв Гг\n;1.2;4", "Аа Бб|75||\nВв Гг||4|"},
    {"ФИО;Вопрос;Ответ\nАа Бб;1.1;75\nВв Гг;1-1;50", "Аа Бб|75||\nВв Гг|?|?|?"},
    {"ФИО;Вопрос;Ответ;Исправлено\nАа Бб;1.1;;75\nАа Бб;1.2 4;;\nАа Бб;2.1;2;8", "Аа Бб|?|?|2"},
    {"ФИО;Вопрос;Ответ;Ответ студента\nАа Бб;1.1;75;", "|?||"},

    /* Text around a table. */
    {"ФИО: Аа Бб\n2.1: 8\nФИО;1.1;1.2\nАа Бб;75;4", "Аа Бб|75|4|8"},
    {"ФИО;1.1;1.2\nАа Бб;50;4\nИсправление:\n1.1: 75\n2.1: 8", "Аа Бб|?|4|8"},
    {"ФИО;Вопрос;Ответ\nАа Бб;1.1;75\n2.1: 8", "Аа Бб|75||8"},
    {"ФИО: Вв Гг\n2.1: 8\nФИО;1.1;1.2\nАа Бб;75;4", "Аа Бб|75|4|\nВв Гг|||8"},
    {"ФИО;1.1\nАа Бб;75\nВв Гг;50\n2.1: 8", "Аа Бб|75||\nВв Гг|50||\n|||8"},
    {"ФИО;1.1;1.2\nАа Бб;75;4\n2.1;3.1;3.2\n8;1;1", "Аа Бб|75|4|8"},
    {"ФИО;Вопрос;Ответ\nАа Бб\n;1.1;75\nВв Гг\n;1.1;50", "Аа Бб|75||\nВв Гг|50||"},
    {"ФИО: Аа Бб\nНомер;Имя;Ответ\n1.1;заполняемость;75\n1.2;блоки;4", "Аа Бб|75|4|"},
    {"25.12 контрольная\nДата;ФИО;1.1\n01.02.2026;Вв Гг;\n01.02.2026;Аа Бб;75", "Аа Бб|75||"},
    {"ФИО: Аа Бб\n1.1: 75\n;3.5;5.2;6.1\nMax Warps;64;64;64\n2.1: 8", "Аа Бб|75||8"},
    {"ФИО: Аа Бб\n;1.1;1.2;2.1\nМои Ответы;75;4;8", "Аа Бб|75|4|8"},

    /* Other layouts, and what a spreadsheet saves. */
    {"ФИО;Группа\nАа Бб;К1\n1.1;1.2;2.1\n75;4;8", "Аа Бб|75|4|8"},
    {"№;Вопрос;Ответ;Почему\n1.1;Сколько;75;так\n1.2;Сколько;;4\n2.1;Сколько;;", "|75|?|"},
    {"№;Ответ;№;Ответ\n1.1;75;2.1;8\n1.2;4;;", "|75|4|8"},
    {"Вопрос;1.1;1.2;2.1\nБаллы;3;1;3\nОтвет;75;4;8", "|75|4|8"},
    {"| Вопрос | Ответ |\n|---|---|\n| 1.1 | 75 |\n| 1.2 | 4 |", "|75|4|"},
    {"ФИО;1.1;1.1 [Баллы];1.1 [Feedback]\nАа Бб;75;0 / 3;плохо", "Аа Бб|75||"},
    {"ФИО;01.янв;01.фев;02.янв\nАа Бб;03.апр;4;8", "Аа Бб|3/4|4|8"},
    {"ФИО,1.1,1.2\nАа Бб,4-Mar,4", "Аа Бб|3/4|4|"},
};

TEST_ROWS(answers_are_found, G_N_ELEMENTS(cases))
{
    g_autofree char *summary = summarise(cases[row].text);
    ck_assert_str_eq(summary, cases[row].summary);
}

static const char *const signatures[] = {
    "ФИО: Аа Бб\nГруппа: ИУ7-51\nЗачётка: 000127\nВариант: 7\n1.1: 4",
    "Студент: Аа Бб, группа ИУ7-51, номер зачётки 000127\nВариант № 7\n1.1: 4",
    "ФИО: Аа Бб____ Группа: ИУ7-51___ Номер зачётной книжки: 000127__\nВариант 7 · AB-CD\n1.1: 4",
    "Контрольная работа № 1, вариант 7\nФИО: Аа Бб\nГруппа: ИУ7-51\nЗачётка: 000127\n1.1: 4",
    "ФИО: Аа Бб\nГруппа: ИУ7-51\nЗачётка: 000127\n7-й вариант\n1.1: 4",
    "ФИО: Аа Бб\nГруппа: ИУ7-51\nЗачётка: 000127\nВариант: 206 mod 20 + 1 = 7\n1.1: 4",
    "Name\tАа Бб\tGroup\tИУ7-51\nStudent ID\t000127\nVariant\t7\n1.1\t4",
};

TEST_ROWS(the_author_is_found, G_N_ELEMENTS(signatures))
{
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GPtrArray) submissions = read_text(signatures[row], warnings);
    ck_assert_int_eq(submissions->len, 1);
    const Submission *submission = submissions->pdata[0];
    ck_assert_pstr_eq(submission->name, "Аа Бб");
    ck_assert_pstr_eq(submission->group, "ИУ7-51");
    ck_assert_pstr_eq(submission->id, "000127");
    ck_assert_int_eq(submission->variant, 7);
}

/* The times are from `date -u -d ... +%s`. */
static const struct {
    const char *first, *second;
    gint64 time;
} stamps[] = {
    {"2026-01-31 10:23:00", "2026-02-01", 1769854980},
    {"31.01.2026 10:23:00", "01.02.2026 9:00", 1769854980},
    {"2026/01/31 1:23:00 PM GMT+3", "2026/02/01 12:00:00 AM GMT+3", 1769854980},
    {"1/31/2026 10:23:00", "2/1/2026 9:00:00", 1769854980},
    {"31 января 2026  10:23", "February 1 2026 9:00 AM", 1769854980},
    {"1/2/2026 10:23:00", "2/1/2026 10:23:00", 0},
    {"вчера", "сегодня", 0},
};

TEST_ROWS(timestamps_order_the_rows, G_N_ELEMENTS(stamps))
{
    g_autofree char *text = g_strdup_printf("Отметка времени;ФИО;1.1\n%s;Аа Бб;1\n%s;Аа Бб;2",
                                            stamps[row].first, stamps[row].second);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GPtrArray) submissions = read_text(text, warnings);
    const Submission *first = submissions->pdata[0], *second = submissions->pdata[1];
    ck_assert_int_eq(first->time, stamps[row].time);
    ck_assert_int_eq(second->time > first->time, stamps[row].time != 0);
    ck_assert_int_eq(warnings->len, stamps[row].time == 0);
}

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

TEST(any_mix_of_styles_and_working_reads_the_same)
{
    static const char *const labels[] = {"1.1", "1.2", "2.1"};
    static const char *const leads[] = {"", "", "Задание ", "  ", "- ", "№ ", "Вопрос "};
    static const char *const separators[] = {": ", ":", ") ", " = ", " — ", " - ", "\t", ". "};
    static const char *const answers[] = {"75%", "0,75", "3/4", "12.5", "4", "16", "37,5 %"};
    static const char *const working[] = {"",
                                          "Решение:",
                                          "192 / 32 = 6, то есть 6 варпов",
                                          "0.5 * 64 = 32",
                                          "3,5 * 2 = 7; 14 / 2 = 7",
                                          "см. выше"};
    for (guint32 seed = 0; seed < 2000; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new("ФИО: Аа Бб\n");
        g_autoptr(GString) expected = g_string_new("Аа Бб");
        for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
            const char *answer = PICK(random, answers);
            g_string_append(text, PICK(random, leads));
            g_string_append(text, labels[i]);
            g_string_append(text, PICK(random, separators));
            if (g_rand_boolean(random))
                g_string_append_printf(text, "\n%s\nОтвет: ", PICK(random, working));
            g_string_append_printf(text, "%s\n%s\n", answer, PICK(random, working));
            g_string_append_printf(expected, "|%s", answer);
        }
        g_autofree char *summary = summarise(text->str);
        ck_assert_msg(g_str_equal(summary, expected->str), "%s from:\n%s", summary, text->str);
    }
}
