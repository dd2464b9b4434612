"""Names that do not stand after «ФИО:» at the top."""

import io
import zipfile

import openpyxl
import pytest

from inbox import ANNA, IVAN, RIGHT, docx, follow, grade, send, typed
from inbox import known_exam  # noqa: F401 (a fixture)

FULL, ABSENT, IN_REVIEW = ("graded", 10), ("missing", 0), ("review", 0)


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_header(header, text):
    return zipped({"word/document.xml": docx(*text.splitlines()), "word/header1.xml": docx(header)})


def halves(first, second):
    return f"{first}\n1.1: 75%\n1.2: разделяемая память\n{second}\n2.1: 4\n3.1: 8\n3.2: 50%\n"


@pytest.mark.parametrize("first, second", [
    (IVAN, ANNA), (IVAN, "2. Блокова А. С."), (IVAN, "анна блокова"), (IVAN, "Блокова"),
    (IVAN, "Блокова Ана"), (IVAN, f"Вариант 3 {ANNA}"), (IVAN, f"ФИО: {ANNA}"),
    (IVAN, "Блокова (ГП-1)"), (IVAN, "блокова анна ГП-1"), (IVAN, "Блкова Анна"), (IVAN, "000102"),
    (IVAN, "blokova@example.org"), (IVAN, "Блокова Анна, проверьте пожалуйста"),
    (f"ФИО: {IVAN}", f"А это ответы, которые дала {ANNA} (ГП-1)"),
])
def test_two_students_in_one_text_are_never_merged(exam, first, second):
    send(exam, "both.txt", halves(first, second))
    students, problems = grade(exam, status=3)
    assert students[:2] == [IN_REVIEW, IN_REVIEW] and IVAN in problems and ANNA in problems


def test_a_stranger_between_the_answers_is_asked_about(exam):
    send(exam, "both.txt", halves(IVAN, "Чужов Тест Примерович"))
    students, problems = grade(exam, status=3)
    assert students[0] == IN_REVIEW and '"Чужов Тест Примерович" (line 4) fits nobody' in problems
    follow(problems, IVAN)
    assert grade(exam)[0][0] == FULL


def test_titles_before_the_names_part_the_works(exam):
    send(exam, "both.txt", halves(IVAN, ANNA))
    assert 'write "Name:" before each name' in grade(exam, status=3)[1]
    send(exam, "both.txt", halves(f"Name: {IVAN}", f"Name: {ANNA}"))
    assert grade(exam)[0][:2] == [("graded", 4), ("graded", 6)]


@pytest.mark.parametrize("line", [
    IVAN, "Варпов И.", f"Проверила: {ANNA}", "Shared Memory", "СТЕПЕНЬ РАВНА", "Решение:",
    "Регистров 65536 / 8192 = 8", "Регистров хватает", "Регистров 32", "65536",
    "У GPU 15 мультипроцессоров, и ни один не простаивает без блоков и регистров",
    "Преподаватель:\nБлокова А. С."])
def test_other_lines_between_the_answers_raise_no_doubt(exam, line):
    send(exam, "a.txt", halves(f"ФИО: {IVAN}", line))
    assert grade(exam)[0] == [FULL, ABSENT, ABSENT, ABSENT]


def test_a_sheet_for_each_student_is_not_one_work(exam):
    book = openpyxl.Workbook()
    for surname, label in ("Варпов", "1.1"), ("Блокова", "2.1"):
        book.create_sheet(surname).append([label, RIGHT[label]])
    book.save(exam.dir.parent / "in" / f"{IVAN}.xlsx")
    students, problems = grade(exam, status=3)
    assert students[:2] == [IN_REVIEW, IN_REVIEW] and "a sheet's name" in problems


@pytest.mark.parametrize("content", [
    typed("") + IVAN, with_header(f"{IVAN}, ГП-1", typed("")),
    with_header("Зачётка: 000101", typed("")), with_header(f"Преподаватель {ANNA}", typed()),
    typed("") + "С уважением, Иван Варпов, ГП-1", with_header("Шифр 09.03.04", typed()),
    typed() + "2. Блокова А. С. Параллельные вычисления",
], ids=["last line", "name", "id", "lecturer", "greeting", "the course's code", "a book"])
def test_a_last_line_or_a_page_header_signs_a_work(exam, content):
    send(exam, "work", content)
    assert grade(exam)[0] == [FULL, ABSENT, ABSENT, ABSENT]


def test_a_friends_name_left_in_the_header_is_asked_about(exam):
    send(exam, "work.docx", with_header(ANNA, typed()))
    students, problems = grade(exam, status=3)
    assert students[:2] == [IN_REVIEW, IN_REVIEW] and "a page's header or footer" in problems


@pytest.mark.parametrize("name, top", [
    ("work.docx", "Варпов, ГП-1"), ("work.docx", "Варпв Иван Нитевич"), ("Варпов.docx", "")])
def test_a_friends_header_does_not_overrule_half_a_name(exam, name, top):
    send(exam, name, with_header(ANNA, typed(top)))
    assert grade(exam, status=3)[0][:2] == [IN_REVIEW, IN_REVIEW]


def test_a_lecturer_with_a_students_initials_gets_no_marks(exam):
    send(exam, "work.txt", typed("Выполнил студент Варпов\nПроверила:\nБлокова А. С."))
    assert grade(exam, status=3)[0][:2] == [IN_REVIEW, ABSENT]


@pytest.mark.parametrize("note, status", [("", 0), ("Работа во вложении", 0), ("там 8", 3)])
def test_a_note_beside_a_file_in_moodle(exam, note, status):
    folder = f"{IVAN}_7_assignsubmission"
    send(exam, "all.zip", zipped({
        f"{folder}_file_/a.txt": typed(""),
        f"{folder}_onlinetext_/onlinetext.html": f"<html><body>{note}</body></html>"}))
    # Which of two works that answer came later is not known, so neither counts yet.
    assert grade(exam, status)[0][0] == (("review", 0) if status else ("graded", 10))


def test_text_typed_into_a_moodle_assignment(exam):
    body = "<br>".join(f"{label}:&nbsp;<b>{text}</b>" for label, text in RIGHT.items())
    page = f'<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>{body}</body></html>'
    send(exam, "all.zip", zipped({f"{ANNA}_7_assignsubmission_onlinetext_/onlinetext.html": page}))
    assert grade(exam)[0] == [ABSENT, FULL, ABSENT, ABSENT]
