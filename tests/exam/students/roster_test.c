#include "exam/students/roster.h"

#include <xlsxwriter.h>

#include "document/wording.h"
#include "tests/support/test.h"

/* By tests/reference/names.tsv, these have the variants 1 and 11. */
#define IVANOV "Иванов Иван Иванович"
#define SEMYONOV "Семёнов Пётр Ильич"
#define NAMES IVANOV "||||1\n" SEMYONOV "||||11\n"
#define GROUPS IVANOV "|ИУ7-31|||1\n" SEMYONOV "|ИУ7-32|||11\n"
#define IDS IVANOV "|ИУ7-31|000127||1\n" SEMYONOV "|ИУ7-32|000128||11\n"

static const RosterOptions options = {.variant_count = 20};

/* `warnings` has a line for each warning, with a part of its text. */
static void check_roster(const char *path, const char *students, const char *warnings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) messages = message_list_new();
    g_autoptr(GPtrArray) roster = roster_read(path, &options, messages, &error);
    assert_ok(error);

    g_autoptr(GString) read = g_string_new(NULL);
    for (guint i = 0; i < roster->len; i++) {
        const Student *s = roster->pdata[i];
        g_string_append_printf(read, "%s|%s|%s|%s|%d\n", s->name, s->group, s->id, s->email,
                               s->variant);
    }
    ck_assert_str_eq(read->str, students);

    g_auto(GStrv) parts = g_strsplit(warnings, "\n", -1);
    for (guint i = 0; i < messages->len; i++) {
        g_autofree char *text = wording_message(wording_builtin(LANGUAGE_EN), messages->pdata[i]);
        ck_assert_msg(i < g_strv_length(parts), "unexpected: %s", text);
        assert_contains(text, parts[i]);
    }
    ck_assert_uint_eq(messages->len, g_strv_length(parts));
}

static const struct {
    const char *text, *students, *warnings;
} lists[] = {
    {"ФИО,Группа,Номер зачётной книжки,Email\n" IVANOV ",ИУ7-31,000127,i@example.com\n",
     IVANOV "|ИУ7-31|000127|i@example.com|1\n", ""},
    {IVANOV "\n\n" SEMYONOV, NAMES, ""},
    {"1. " IVANOV "\n2)\u00a0" SEMYONOV ";\n", NAMES, ""},
    {"ФИО\n1. " IVANOV "\n2 " SEMYONOV "\n", NAMES, ""},
    {"• " IVANOV "\n- " SEMYONOV "\n", NAMES, ""},
    {"1;" IVANOV "\n2;" SEMYONOV "\n", NAMES, ""},
    {"Список студентов;;;\n;;;\n№ п/п;Ф.И.О.;ГРУППА;№ зач. книжки\n1;2;3;4\n"
     "1;" IVANOV ";ИУ7-31;000127\n2;" SEMYONOV ";ИУ7-32;000128\n;Итого:;;2\n"
     "Декан;Образцов О.О.;;______\n",
     IDS, ""},
    {"Отчество;Имя;Фамилия\nИванович;Иван;Иванов\nИльич;Пётр;Семёнов\n", NAMES, ""},
    {"Группа;ФИО;;\n;Фамилия;Имя;Отчество\nИУ7-31;Иванов;Иван;Иванович\nИУ7-32;Семёнов;Пётр;"
     "Ильич\n",
     GROUPS, ""},
    {"Группа ИУ7-31\n1. " IVANOV "\n\nГруппа: ИУ7-32\n1. " SEMYONOV "\n", GROUPS, ""},
    {"ИУ7-31\n" IVANOV "\nИУ7-32\n" SEMYONOV "\n", GROUPS, ""},
    {"Список группы № ИУ7-31 на осень;\n№;ФИО\n1;" IVANOV "\nГруппа;ИУ7-32\nФИО;№\n" SEMYONOV
     ";1\n",
     GROUPS, ""},
    {"1,Иванов,Иван,Иванович,000127,ИУ7-31,бюджет\n2,Семёнов,Пётр,Ильич,000128,ИУ7-32,целевое\n",
     IDS,
     "\"000127\" is the record-book number, \"ИУ7-31\" is the group, \"бюджет\" is the column"},
    {"1. " IVANOV " (ИУ7-31) 000127\n2. " SEMYONOV " — ИУ7-32 000128\n", IDS, "no header"},
    {"ИУ7-31\t" IVANOV "\nИУ7-32\t" SEMYONOV "\n", GROUPS, "no header"},
    {"Параллельное программирование\nВесна 2026\n" IVANOV "\n" SEMYONOV
     "\nПреподаватель Образцов Олег Олегович\n",
     NAMES, ""},
    {"АБВ ГДЕ\n" IVANOV "\n" SEMYONOV "\n", "АБВ ГДЕ||||2\n" NAMES, "row 1: \"АБВ ГДЕ\" is taken"},
    {IVANOV "\nСем0нов Пётр Ильич\n", IVANOV "||||1\nСем0нов Пётр Ильич||||4\n",
     "row 2: \"Сем0нов"},
    {IVANOV " (староста)\n" SEMYONOV "\n", NAMES, "the note \"(староста)\""},
    {"ФИО;Зачётка\nДекан Ада;000127\n", "Декан Ада||000127||7\n", ""},
    {"ФИО;Вариант\nJohn Smith;7\n" IVANOV ";\n" SEMYONOV ";20\n",
     "John Smith||||7\n" IVANOV "||||1\n" SEMYONOV "||||20\n", ""},
    {"ФИО;Зачётка;Вариант\n" IVANOV ";127.0;3.0\n" SEMYONOV ";21.020;10,00\n",
     IVANOV "||127||3\n" SEMYONOV "||21.020||10\n", ""},
    {"ФИО;Зачётка\n" IVANOV ";1\n" IVANOV ";01\n", IVANOV "||1||1\n" IVANOV "||01||1\n", ""},
    {"ФИО;Зачётка\n" IVANOV ";1\n" IVANOV ";-\n", IVANOV "||1||1\n" IVANOV "||||1\n",
     "taken for two people"},
    {"ФИО;Вариант\n=Иванов <b>Иван</b>;3\n", "=Иванов <b>Иван</b>||||3\n", "is taken"},
    {"Ивaнов Иван Иванович\n", "Ивaнов Иван Иванович||||1\n", "row 1: \"Ивaнов\" has Latin"},
    {"Имя,Фамилия,\"Адрес электронной почты\",Группы\n\"Иван "
     "Иванович\",Иванов,i@example.com,ИУ7-31\n",
     IVANOV "|ИУ7-31||i@example.com|1\n", ""},
    {"First name,Last name,Email address,Groups,Roles\nАндрей,Зайцев,z@example.com,,Student\n"
     "Иван,Иванов,i@example.com,,Student\n",
     "Зайцев Андрей|||z@example.com|11\nИванов Иван|||i@example.com|18\n",
     "2 of 2 names have no patronymic"},
    {IVANOV "\nJohn Smith\n" SEMYONOV, IVANOV "||||1\nJohn Smith||||0\n" SEMYONOV "||||11\n", ""},

    /* Headings and signatures. */
    {"МИНИСТЕРСТВО НАУКИ И ВЫСШЕГО ОБРАЗОВАНИЯ\nРОССИЙСКОЙ ФЕДЕРАЦИИ\n"
     "ПРИМЕРНЫЙ ГОСУДАРСТВЕННЫЙ ТЕХНИЧЕСКИЙ\nУНИВЕРСИТЕТ\nФорма обучения: заочная\n"
     "09.03.01 Информатика и вычислительная техника\nГруппа ИУ7-31\n1. " IVANOV "\nВсего: 1 чел.\n"
     "Староста: " IVANOV "\nГруппа ИУ7-32\n1. " SEMYONOV "\nДекан факультета\nО. О. Образцов\n"
     "(подпись)\n«__» сентября 2026 г.\n",
     GROUPS, ""},
    {"№;ФИО;Зачётка\n1;" IVANOV ";\n2;" SEMYONOV ";\n;отлично;1\n;A;0\n;Не явилось;0\n", NAMES, ""},
    {"Декан Образцов Олег Олегович\n" IVANOV "\n" SEMYONOV "\nСтароста: Зайцев Андрей Ильич\n",
     NAMES, "row 4: \"Староста: Зайцев"},
    {"1. " IVANOV "\n2. " SEMYONOV "\nЗайцев\nВолков\n", NAMES,
     "row 3: \"Зайцев\" was skipped\nrow 4"},
    {"№;ФИО\n1;" IVANOV "\nЗайцев Андрей;\n2;" SEMYONOV "\n", NAMES,
     "row 3: \"Зайцев Андрей\" was"},
    {"ФИО;Вариант\n" IVANOV ";\nСтароста Иван Петрович;3\n",
     IVANOV "||||1\nСтароста Иван Петрович||||3\n", ""},
    {IVANOV " — староста\n" SEMYONOV " бюджет\n", NAMES, "\"— староста\"\n\"бюджет\""},
    {"Ядрова М.П.\nСтароста И. П.\nМ. П.\nСтароста Ядрова М.П.\n",
     "Ядрова М.П.||||8\nСтароста И. П.||||2\n",
     "row 2: \"Староста И. П.\" is taken\nhas initials\nhas initials"},
    {IVANOV "\nКурс Анна\n" SEMYONOV, NAMES, "row 2: \"Курс Анна\" was skipped"},
    {"ПРОГРАММИРОВАНИЕ ГРАФИЧЕСКИХ ПРОЦЕССОРОВ\n1. " IVANOV "\n2. " SEMYONOV, NAMES, ""},
    {"Ядрова М.П.\n1. " IVANOV "\n2. " SEMYONOV, "Ядрова М.П.||||8\n" NAMES,
     "row 1: \"Ядрова М.П.\" is taken\nhas initials"},

    /* Those who have left. */
    {"ФИО;Статус\n" IVANOV ";был в а/о\nАа Бб;в а/о\n" SEMYONOV ";\n", NAMES, "Аа Бб is not"},
    {"ФИО;Группа;Статус\n" IVANOV ";ИУ7-31;отчислен в 2024, восстановлен в 2025\n" SEMYONOV
     ";ИУ7-32;переведён в группу ИУ7-32 из ИУ7-31\nАа Бб;ИУ7-31;восстановлен 2024, отчислен 2025\n"
     "Вв Гг;ИУ7-31;отчислен после сессии с правом восстановления\n"
     "Дд Ее;ИУ7-31;академ. отпуск, выход 01.09.2027\nЖж Зз;ИУ7-31;академ до 09.2027\n",
     GROUPS, "Аа Бб is not\nВв Гг is not\nДд Ее is not\nЖж Зз is not"},
    {"ФИО;Примечание\n" IVANOV ";восстановлен после академ. отпуска\nАа Бб;Отчислен 01.09.2026\n"
     "Вв Гг;академ. отпуск\nДд Ее;а/о\n" SEMYONOV ";целевое, АО «Пример»\n",
     NAMES, "row 3: Аа Бб is not enrolled: the list says \"Отчислен 01.09.2026\"\nrow 4\nrow 5"},
    {IVANOV
     "\nАа Бб Ввич (отчислен)\nГг Дд - в академическом отпуске\nЕе Жж Ззвна отчислена\n" SEMYONOV,
     NAMES, "Аа Бб Ввич is not\nГг Дд is not\nЕе Жж Ззвна is not"},
    {"ФИО;Дата отчисления\n" IVANOV ";-\nАа Бб;01.09.2026\n" SEMYONOV ";нет\n", NAMES,
     "\"Дата отчисления: 01.09.2026\""},
    {"Группа ИУ7-31\n" IVANOV "\nОтчисленные:\nАа Бб Ввич\nГруппа ИУ7-32\n" SEMYONOV, GROUPS,
     "row 4: Аа Бб Ввич is not enrolled: the list says \"Отчисленные:\""},
    {"ФИО;Группа;Зачётка;Статус\n" SEMYONOV ";ИУ7-31;000128;переведён в ИУ7-32\n" IVANOV
     ";ИУ7-31;000127;\n" SEMYONOV ";ИУ7-32;000128;переведён из ИУ7-31\n",
     IDS, "row 2"},

    /* Moodle's groups. */
    {"ФИО;Группы\n" IVANOV ";ИУ7-31, Пересдача\n" SEMYONOV ";ИУ7-32\n", GROUPS, ""},
    {"ФИО,Email,Группы\n" IVANOV ",i@example.com,\"Поток А, ИУ7-31\"\n" SEMYONOV
     ",s@example.com,ИУ7-32\n" SEMYONOV ",s@example.com,ИУ7-33\n",
     IVANOV "|ИУ7-31||i@example.com|1\n" SEMYONOV "|ИУ7-32||s@example.com|11\n",
     "in several: " SEMYONOV " (ИУ7-32)"},

    /* A part of the name under a title that is not known. */
    {"ФИО;;;Группа\nИванов;Иван;Иванович;ИУ7-31\nСемёнов;Пётр;Ильич;ИУ7-32\n", GROUPS, ""},
    {"ФИО;\n" IVANOV ";Бюджет\n" SEMYONOV ";Договор\n", NAMES, ""},
    {"Фамилия;Имя;Статус;По батюшке\nИванов;Иван;Учится;Иванович\nЗайцев;Андрей;Учится;Ильич\n",
     "Иванов Иван||||18\nЗайцев Андрей||||11\n", "row 1: the column \"По батюшке\"\nno patronymic"},
};

TEST_ROWS(lists_as_people_send_them, G_N_ELEMENTS(lists))
{
    g_autofree char *path = test_write("list.csv", lists[row].text);
    check_roster(path, lists[row].students, lists[row].warnings);
}

static const struct {
    const char *text, *error;
} refused[] = {
    {"ФИО;Группа\n", "list.csv: no students"},
    {"Список студентов\nИтого: 0\n", "no students"},
    {"ФИО;Зачётка\n" IVANOV ";7\n" SEMYONOV ";7\n",
     "row 3: the record-book number 7 is also in row 2"},
    {"ФИО;Зачётка;Email\n" IVANOV ";1;a@example.com\n" SEMYONOV ";2;A@example.com\n",
     "row 3: the address A@example.com is also in row 2"},
    {SEMYONOV "\n" IVANOV "\nпетр ильич семенов\n", "of this group is also in row 1"},
    {IVANOV "\nMаскин Иван Нитевич\nmаскин Иван Нитевич\n", "of this group is also in row 2"},
    {"ФИО;Группа;Email\n" IVANOV ";А-1;a@example.com\n" IVANOV ";А-1;a@example.com\n",
     "row 3: the address a@example.com is also in row 2"},
    {"ФИО;Вариант\n" IVANOV ";21\n",
     "row 2: the variant \"21\" must be a whole number from 1 to 20"},
    {"ФИО;Вариант\n" IVANOV ";0\n", "the variant \"0\""},
    {"ФИО;Зачётка\n" IVANOV ";000127\n;000128\n", "row 3: there is a record-book number"},
    {"ФИО;Зачётка\n" IVANOV ";2,1E+11\n", "row 2: the spreadsheet has changed"},
    {"№;ФИО;№;ФИО\n1;" IVANOV ";2;" SEMYONOV "\n", "row 1: two columns hold full names"},
    {IVANOV ";" SEMYONOV "\n" SEMYONOV ";" IVANOV "\n", "two columns hold full names"},
    {"%PDF-1.4\n", "cannot be read from a PDF"},
};

TEST_ROWS(what_cannot_be_trusted_is_refused, G_N_ELEMENTS(refused))
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autofree char *path = test_write("list.csv", refused[row].text);
    ck_assert_ptr_null(roster_read(path, &options, warnings, &error));
    assert_error(error, refused[row].error);
}

static lxw_worksheet *add_sheet(lxw_workbook *workbook, const char *name, const char *student)
{
    lxw_worksheet *sheet = workbook_add_worksheet(workbook, name);
    worksheet_write_string(sheet, 0, 0, "ФИО", NULL);
    worksheet_write_string(sheet, 1, 0, student, NULL);
    return sheet;
}

TEST(a_sheet_names_its_group)
{
    g_autofree char *path = test_path("list.xlsx");
    lxw_workbook *workbook = workbook_new(path);
    add_sheet(workbook, "ИУ7-31", IVANOV);
    add_sheet(workbook, "Группа ИУ7-32", SEMYONOV);
    add_sheet(workbook, "Лист3", "Зайцев Андрей");
    worksheet_hide(add_sheet(workbook, "Старое", IVANOV));
    worksheet_write_string(workbook_add_worksheet(workbook, "Заметки"), 0, 0, "Позвонить", NULL);
    ck_assert_int_eq(workbook_close(workbook), LXW_NO_ERROR);
    check_roster(path, GROUPS "Зайцев Андрей||||11\n",
                 "hidden sheet \"Старое\"\nno students were found on the sheet \"Заметки\"");
}

TEST(hidden_and_struck_out_rows_are_named_and_not_enrolled)
{
    g_autofree char *path = test_path("list.xlsx");
    lxw_workbook *workbook = workbook_new(path);
    lxw_format *struck = workbook_add_format(workbook);
    format_set_font_strikeout(struck);
    lxw_worksheet *sheet = add_sheet(workbook, "Лист1", IVANOV);
    worksheet_write_string(sheet, 0, 1, "Зачётка", NULL);
    worksheet_write_string(sheet, 2, 0, "Скрытов Лев Ильич", NULL);
    worksheet_set_row_opt(sheet, 2, LXW_DEF_ROW_HEIGHT, NULL, &(lxw_row_col_options){.hidden = 1});
    worksheet_write_string(sheet, 3, 0, "Чертов Лев Ильич", struck);
    worksheet_write_string(sheet, 3, 1, "000129", NULL);
    lxw_rich_string_tuple old = {struck, "Старов"}, now = {NULL, " " SEMYONOV};
    worksheet_write_rich_string(sheet, 4, 0, (lxw_rich_string_tuple *[]){&old, &now, NULL}, NULL);
    add_sheet(workbook, "Отчисленные", "Зайцев Андрей");
    ck_assert_int_eq(workbook_close(workbook), LXW_NO_ERROR);
    check_roster(path, NAMES,
                 "row 3: Скрытов Лев Ильич is not enrolled: the row is hidden\n"
                 "row 4: \"Чертов Лев Ильич\" is not enrolled\nthe struck-out \"Старов\"\n"
                 "Зайцев Андрей is not enrolled");
}

TEST(twins_in_two_files_are_both_named)
{
    g_autofree char *first = test_write("lists/a.txt", IVANOV "\n");
    g_autofree char *second = test_write("lists/b.txt", SEMYONOV "\n" IVANOV "\n");
    g_autofree char *folder = g_path_get_dirname(second);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = message_list_new();
    ck_assert_ptr_null(roster_read(folder, &options, warnings, &error));
    assert_error(error, "b.txt, row 2");
    assert_error(error, first);
}

TEST(ten_thousand_namesakes)
{
    g_autoptr(GString) text = g_string_new("ФИО,Группа,Зачётка\n");
    for (int i = 0; i < 10000; i++)
        g_string_append_printf(text, IVANOV ",ИУ7-31,%06d\n", i);
    g_autofree char *path = test_write("list.csv", text->str);
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GPtrArray) roster = roster_read(path, &options, warnings, NULL);
    ck_assert_uint_eq(roster->len, 10000);
    ck_assert_str_eq(((Student *)roster->pdata[9999])->id, "009999");
    ck_assert_uint_eq(warnings->len, 0);
}
