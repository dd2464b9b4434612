#include "exam/students/columns.h"

#include "formats/files/input.h"
#include "tests/support/test.h"

static const struct {
    Column column;
    const char *titles;
} known[] = {
    {COLUMN_FULL_NAME, "ФИО|Ф.И.О.|Ф. И. О. студента|фамилия, имя, отчество|Фамилия И.О.|Студент|"
                       "Ваше ФИО (полностью) *|FULL NAME:|Student name"},
    {COLUMN_SURNAME, "Фамилия|Last name|surname"},
    {COLUMN_FIRST_NAME, "Имя|Имя, отчество|First name|Name"},
    {COLUMN_PATRONYMIC, "Отчество (при наличии)|Middle name"},
    {COLUMN_GROUP, "Группа|Группы|№ группы|Учебная группа|Groups"},
    {COLUMN_ID, "Номер зачётной книжки|Зачётка|Номер зачетки|№ зач. книжки|№ з/к|ID number|id|"
                "Индивидуальный номер|Record-book number|Student ID|Номер студенческого билета"},
    {COLUMN_EMAIL, "Email|E-mail|Адрес электронной почты|Эл. почта|Email address"},
    {COLUMN_VARIANT, "Вариант|№ варианта|Вариант №|Variant"},
    {COLUMN_PAPER, "Код работы|Paper code"},
    {COLUMN_ROW_NUMBER, "№|№ п/п|#|No."},
    {COLUMN_TIMESTAMP, "Отметка времени|Timestamp|Завершено|Completed"},
    {COLUMN_NONE, "ФИО преподавателя|Имя файла|Группа ИУ7-31|Номер телефона|1.1|Тест начат|"
                  "Затраченное время|Список студентов|Адрес|Иванов|?|"},
};

TEST_ROWS(titles_are_recognised, G_N_ELEMENTS(known))
{
    g_auto(GStrv) titles = g_strsplit(known[row].titles, "|", -1);
    for (char **title = titles; *title; title++)
        ck_assert_msg(column_from_title(*title) == known[row].column, "%s", *title);
}

static Book *book_of(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return input_read(bytes, NULL, NULL);
}

TEST(a_header_is_told_from_a_title_and_gives_a_student)
{
    g_autoptr(Book) book = book_of("Ответы;;;;;\nСтудент;;;;;\n"
                                   "ID;Имя;Фамилия;Зачётка;Email;Код работы\n"
                                   "9;Пётр  Ильич;Семёнов;000127;-;K7\n");
    Columns columns;
    ck_assert(!columns_from_header(&book->sheets->rows[0], &columns));
    ck_assert(columns_from_header(&book->sheets->rows[2], &columns));
    g_autoptr(Student) student = columns_student(&columns, &book->sheets->rows[3]);
    ck_assert_str_eq(student->name, "Семёнов Пётр Ильич");
    ck_assert_str_eq(student->id, "000127");
    ck_assert_str_eq(student->email, "");
    ck_assert_str_eq(student->paper, "K7");
}

TEST(a_row_with_a_person_in_it_is_no_header)
{
    g_autoptr(Book) book = book_of("ФИО;Семёнов Пётр Ильич\nСтудент;a@example.com\n");
    Columns columns;
    ck_assert(!columns_from_header(&book->sheets->rows[0], &columns));
    ck_assert(!columns_from_header(&book->sheets->rows[1], &columns));
}
