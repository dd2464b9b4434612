"""The course's results/. LibreOffice computes the formulas; the figures are worked out by hand."""

import csv
import subprocess

import openpyxl
import pytest
from conftest import Exam, made_once, run
from word_paper import convert_all, needs_office

NAMES = ["Атомарова Алёна", "Банков Борис", "Варпов Егор", "Гридова Дарья", "Драйверов Марк",
         "Индексова Нина", "Кэшев Олег"]
ROSTER = "ФИО,Группа,Номер зачётной книжки\n" + "".join(
    f"{name},{'ГП-1' if i < 6 else 'ГП-2'},00010{i}\n" for i, name in enumerate(NAMES))
EXAM = """[exam]
title = Контрольная
secret = test
variants = 1
[scale]
3 = 50
2 = 0
[task 1]
kind = peak
points = 8, 1, 1
"""
QUIZ_TITLE = '=1+1 "Квиз" д\'Артаньяна'
COURSE = f"""[course]
title = Курс
time-zone = UTC+3
[sheet]
date = 15.01.2030
[part test]
title = Контрольная
exam = exam
weight = 60
least = 50
retake = retake
retake-rule = capped
retake-cap = 60
deadline = 2099-01-01 00:00
late-cost = 20
[late test]
000101 = yes
[part quiz]
title = {QUIZ_TITLE}
table = quiz.csv
column = Квиз
max = 20
weight = 40
[scale]
5 = 85
4 = 70
3 = 50
2 = 0
"""
NOT_YET = "пока нет: долг"
# The test, the quiz, the course's percent, «допуск» and the grade.
EXPECTED = [
    [90, 85, 88, "да", 5],
    [64, 75, 68.4, "да", 3],  # 8 of 10, less a fifth
    [60, 100, 76, "да", 4],  # 3, and then 9 at the retake
    [40, 100, 64, "нет", "недопуск"],  # 4, and then 2
    [70, "долг", 42, NOT_YET, "задолженность"],
    [100, "на проверке", None, None, "на проверке"],
    [50, "не опознан", None, None, "на проверке"],
]


def give_points(exam, points):
    """Each student hands in the key, and the lecturer then sets the points of its first answer."""
    answers = exam.answers()
    labels = list(next(iter(answers.values())))
    table = exam.dir.with_suffix(".csv")
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([["Номер зачётной книжки", *labels],
                                    *([id, *answers[id].values()] for id in points)])
    run("grade", exam.dir, table, "--format", "none")
    for id, total in points.items():
        run("override", exam.dir, id, labels[0], total - 2, "--reason", "так")


@pytest.fixture
@made_once
def course(new_exam):
    exam = new_exam()
    folder = exam.dir.parent
    (exam.dir / "exam.ini").write_text(EXAM)
    exam.generate(ROSTER)
    give_points(exam, {f"00010{i}": points for i, points in enumerate([9, 8, 3, 4, 7, 10, 5])})
    exam.retake("retake")
    retake = Exam(folder / "retake")
    retake.generate(ROSTER.splitlines(True)[0] + "".join(ROSTER.splitlines(True)[3:5]))
    give_points(retake, {"000102": 9, "000103": 2})
    (folder / "quiz.csv").write_text("ФИО;Квиз\n" + "".join(
        f"{name};{mark}\n" for name, mark in zip(NAMES, [17, 15, 20, 20, "-", "зачёт"])))
    (folder / "course.ini").write_text(COURSE)
    run("course", folder, status=3)
    return exam


def results(course):
    return course.dir.parent / "results"


def rows(sheet, first=0):
    return [[None if value == "" else value for value in row[first:]]
            for row in sheet.iter_rows(min_row=2, values_only=True)]


def values(path):
    return openpyxl.load_workbook(path, data_only=True)


def test_the_stored_values_and_the_csv_never_make_a_problem_a_zero(course):
    book = values(results(course) / "course.xlsx")
    assert rows(book["Итоги"], 4) == EXPECTED
    assert rows(book["Итоги"])[0][:4] == [1, NAMES[0], "ГП-1", "000100"]
    lines = (results(course) / "course.csv").read_text("utf-8-sig").splitlines()
    assert lines[2].endswith(";64;75;68,4;да;3")
    assert lines[6].endswith(";100;на проверке;;;на проверке")

    assert rows(book["Долги"]) == [
        [NAMES[3], "ГП-1", "Контрольная", "набрано 40%, а для допуска нужно 50%"],
        [NAMES[4], "ГП-1", QUIZ_TITLE, "работа не сдана"]]
    problems = rows(book["Проблемы"])
    assert [row[0] for row in problems] == NAMES[5:]
    assert "«зачёт» — не балл" in problems[0][3]


def test_a_title_stays_text(course):
    book = openpyxl.load_workbook(results(course) / "course.xlsx")
    for cell in book["Итоги"]["F1"], book["Правила"]["A6"], book["Долги"]["C3"]:
        assert (cell.value, cell.data_type) == (QUIZ_TITLE, "s")
    assert "'=1+1" in (results(course) / "course.csv").read_text()


RULES, TEST, QUIZ = 1, 4, 5
# Cells to change, and the rows of the summary that then differ.
CHANGES = {
    "nothing": ({}, {}),
    "weights": ({(RULES, "B5"): 1, (RULES, "B6"): 2}, {
        0: [90, 85, 86.67, "да", 5], 1: [64, 75, 71.33, "да", 4], 2: [60, 100, 86.67, "да", 5],
        3: [40, 100, 80, "нет", "недопуск"], 4: [70, "долг", 23.33, NOT_YET, "задолженность"]}),
    "least": ({(RULES, "D5"): 40, (RULES, "D6"): 75.01}, {
        1: [64, 75, 68.4, "нет", "недопуск"], 3: [40, 100, 64, "да", 3],
        4: [70, "долг", 42, NOT_YET, "задолженность"]}),
    "barred and owing": ({(TEST, "E6"): 1}, {4: [10, "долг", 6, "нет", "задолженность"]}),
    "missing": ({(RULES, "E6"): "ноль"}, {4: [70, 0, 42, "да", 2]}),
    "late": ({(RULES, "F5"): 10, (TEST, "G2"): "да"}, {
        0: [81, 85, 82.6, "да", 4], 1: [72, 75, 73.2, "да", 4]}),
    "best": ({(RULES, "G5"): "лучшая"}, {2: [90, 100, 94, "да", 5]}),
    "last": ({(RULES, "G5"): "последняя"}, {
        2: [90, 100, 94, "да", 5], 3: [20, 100, 52, "нет", "недопуск"]}),
    "cap": ({(RULES, "H5"): 75}, {2: [75, 100, 85, "да", 5]}),
    "scale": ({(RULES, "B11"): 68.4, (RULES, "B12"): 88.01}, {
        0: [90, 85, 88, "да", 4], 1: [64, 75, 68.4, "да", 4]}),
    "marks": ({(TEST, "I8"): 10, (QUIZ, "E6"): 10, (QUIZ, "E7"): 0, (QUIZ, "E8"): 19}, {
        4: [70, 50, 62, "да", 3], 5: [100, 0, 60, "да", 3], 6: [60, 95, 74, "да", 4]}),
    "slips": ({(QUIZ, "E2"): 21, (QUIZ, "E3"): "15 б.", (TEST, "E6"): None}, {
        0: [90, "?", None, None, "на проверке"], 1: [64, "15 б.", None, None, "на проверке"],
        4: ["долг", "долг", 0, NOT_YET, "задолженность"]}),
    "swapped": ({(QUIZ, "A2"): 2, (QUIZ, "E2"): 15, (QUIZ, "A3"): 1, (QUIZ, "E3"): 17}, {}),
}


@needs_office
def test_the_formulas_follow_every_input(course, tmp_path):
    for name, (cells, _) in CHANGES.items():
        book = openpyxl.load_workbook(results(course) / "course.xlsx")
        for (sheet, cell), value in cells.items():
            book.worksheets[sheet][cell] = value
        book.save(tmp_path / f"{name}.xlsx")  # without the stored values
    paths = convert_all([tmp_path / f"{name}.xlsx" for name in CHANGES], "xlsx", tmp_path / "out")
    for path, (_, changed) in zip(paths, CHANGES.values()):
        expected = [changed.get(i, row) for i, row in enumerate(EXPECTED)]
        assert rows(values(path)["Итоги"], 4) == expected, path.stem

    stored, computed = values(results(course) / "course.xlsx"), values(paths[0])
    for sheet in RULES, TEST, QUIZ:
        assert rows(stored.worksheets[sheet]) == rows(computed.worksheets[sheet])


def test_the_official_sheet_has_only_final_grades(course):
    sheets = results(course) / "sheets"
    table = rows(values(sheets / "ГП-1.xlsx").active)
    assert [row[3:6] for row in table if row[1] in NAMES] == [
        [88, "отлично", "15.01.2030"], [68.4, "удовлетворительно", "15.01.2030"],
        [76, "хорошо", "15.01.2030"], [None, "недопуск", "15.01.2030"],
        [None, "задолженность", "15.01.2030"], [None, None, None]]
    counts = {row[1]: row[2] for row in table}
    assert [counts[key] for key in ("недопуск", "задолженность", "на проверке", "всего")] == [
        1, 1, 1, 6]
    text = subprocess.check_output(["pdftotext", "-layout", sheets / "ГП-1.pdf", "-"], text=True)
    assert "Дисциплина: Курс" in text and "68,4" in text and NAMES[6] not in text


def test_an_edited_workbook_is_kept_and_a_lost_group_has_no_sheet(course):
    folder, path = course.dir.parent, results(course) / "course.xlsx"
    run("course", folder, status=3)
    assert not (results(course) / "backup").exists()

    book = openpyxl.load_workbook(path)
    book["Правила"]["B5"] = 1
    book.save(path)
    edited = path.read_bytes()
    run("withdraw", course.dir, "000106")
    done = run("course", folder, status=3)
    [copy] = (results(course) / "backup").iterdir()
    assert copy.read_bytes() == edited and copy.name in done.stdout + done.stderr
    assert values(path)["Правила"]["B5"].value == 60
    assert sorted(file.name for file in (results(course) / "sheets").iterdir()) == [
        "ГП-1.pdf", "ГП-1.xlsx"]


def test_a_course_in_an_exams_folder_leaves_the_exams_sheets(course):
    sheet = course.dir / "results/sheets/ГП-1.pdf"
    before = sheet.read_bytes()
    run("course", course.dir, "--init")
    run("course", course.dir)
    assert sheet.read_bytes() == before
    assert sheet.with_name("ГП-1_course.pdf").exists()
