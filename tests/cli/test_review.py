"""What waits for a person: one item for each work, settled on the first sheet of marks.xlsx."""

import datetime
import shutil
import zipfile

import openpyxl
import pytest

from conftest import ROOT, ROSTER, invented_roster, run, run_json
from inbox import ANNA, IVAN, RIGHT, grade, send, typed
from inbox import known_exam  # noqa: F401 (a fixture)
from word_paper import convert, needs_office

PHOTO = b"\xff\xd8\xff\xe0" + bytes(100)
HEADER_ROW = 3
STUDENT, QUESTION, WORDS, PROPOSED, KEY, AGREE, OTHER, WHY = "BCDEFGHI"


class Sheet:
    """The workbook, open in a spreadsheet."""

    def __init__(self, exam):
        self.path = exam.dir / "results/marks.xlsx"
        self.book = openpyxl.load_workbook(self.path)
        self.cells = self.book.worksheets[0]

    def column(self, letter):
        return [cell.value for cell in self.cells[letter][HEADER_ROW:]]

    def labels(self):
        return [text.split()[0] for text in self.column(QUESTION)]

    def fill(self, label, agree=None, other=None):
        row = HEADER_ROW + 1 + self.labels().index(label)
        self.cells[f"{AGREE}{row}"], self.cells[f"{OTHER}{row}"] = agree, other
        return self.save()

    def save(self):
        self.book.save(self.path)
        return self


@pytest.fixture
def doubtful(exam):
    """Иван's 2.1 (3 points) has two answers, of which the last is right; 3.1 (2) is unreadable."""
    send(exam, "a.txt", typed(_2_1="8", _3_1="чепуха") + "2.1: 4\n")
    assert grade(exam, 3)[0][0] == ("review", 5)
    return exam


def decisions(exam):
    return run("log", exam.dir).stdout.count("Decision ")


def test_a_work_is_one_item_with_its_answers_as_data(doubtful):
    [item] = run_json("grade", doubtful.dir, status=3)["problems"]
    assert (item["work"], item["name"], item["id"]) == (1, IVAN, "000101")
    two, odd = item["answers"]
    assert (two["label"], two["words"], two["place"]) == ("2.1", "4", "line 7")
    assert two["proposed"] == two["key"] == "4 (Четвёртая степень)"
    assert two["others"] == ["8 (Восьмая степень)"]
    assert (odd["label"], odd["words"], odd["proposed"], odd["key"]) == ("3.1", "чепуха", None, "8")


def test_other_faults_of_the_work_are_in_the_same_item(exam):
    variant = exam.students[0]["variant"] % 20 + 1
    send(exam, "a.txt", typed(f"ФИО: {IVAN}\nВариант: {variant}", _3_1="чепуха"))
    [item] = run_json("grade", exam.dir, exam.dir.parent / "in", status=3)["problems"]
    assert "use-variant" in item["message"] and len(item["answers"]) == 1
    assert "use-variant" in Sheet(exam).column(WHY)[0]


def test_the_workbook_opens_on_just_those_answers(doubtful):
    sheet = Sheet(doubtful)
    assert sheet.book.active.title == "На проверку" and sheet.labels() == ["2.1", "3.1"]
    assert sheet.column(STUDENT) == [IVAN, IVAN] and sheet.column(WORDS) == ["4", "чепуха"]
    assert sheet.column(PROPOSED) == ["4 (Четвёртая степень)", None]
    assert sheet.column(KEY) == ["4 (Четвёртая степень)", "8"]
    [rule] = [rule for rule in sheet.cells.data_validations.dataValidation if "G4" in rule.sqref]
    name, cells = rule.formula1.split("!")
    assert [cell.value for [cell] in sheet.book[name.strip("'")][cells]] == ["да", "нет"]


@pytest.mark.parametrize("yes, no", [("да", "нет"), ("ДА", "Нет"), (" Yes ", "NO")])
def test_yes_and_no_are_taken_once(doubtful, yes, no):
    sheet = Sheet(doubtful).fill("2.1", yes).fill("3.1", no)
    assert grade(doubtful)[0][0] == ("graded", 8)
    assert decisions(doubtful) == 2 and Sheet(doubtful).labels() == []
    sheet.save()  # it had stayed open
    assert grade(doubtful)[0][0] == ("graded", 8) and decisions(doubtful) == 2


@pytest.mark.parametrize("agree, other, points", [
    ("нет", "8", 5), (None, 8, 5), ("нет", "четвёртая", 8), (None, "ответа нет", 5),
    ("no", "-", 5)])
def test_another_reading_is_marked_by_the_key(doubtful, agree, other, points):
    Sheet(doubtful).fill("2.1", agree, other)
    assert grade(doubtful, 3)[0][0] == ("review", points)
    assert Sheet(doubtful).labels() == ["3.1"]


def test_a_copy_that_stayed_open_may_correct_itself_but_does_not_fight_a_command(doubtful):
    sheet = Sheet(doubtful).fill("2.1", "да").fill("3.1", other="9")
    assert grade(doubtful)[0][0] == ("graded", 8)
    run("reread", doubtful.dir, 1, "2.1", "8")
    sheet.fill("3.1", other="8")
    assert grade(doubtful)[0][0] == ("graded", 7)


def test_an_undone_row_comes_back_and_may_be_answered_again(doubtful):
    Sheet(doubtful).fill("2.1", "да").fill("3.1", other="8")
    grade(doubtful)
    run("undo", doubtful.dir, 1)
    assert grade(doubtful, 3)[0][0] == ("review", 7)
    Sheet(doubtful).fill("2.1", "да")
    assert grade(doubtful)[0][0] == ("graded", 10)


@pytest.mark.parametrize("agree, other, cell, cause", [
    ("может быть", None, "G4", '"yes" or "no"'),
    ("да?", None, "G4", '"yes" or "no"'),
    ("да", "8", "H4", "keep one"),
    ("нет", None, "H4", "also has the answer"),
    (None, "ерунда", "H4", "cannot be read"),
    (None, datetime.date(2030, 4, 3), "H4", "date"),
    (None, "=2+2", "H4", "formula")])
def test_a_bad_cell_is_named_and_nothing_is_lost(doubtful, agree, other, cell, cause):
    sheet = Sheet(doubtful).fill("2.1", agree, other).fill("3.1", other="8")
    if isinstance(other, datetime.date):
        sheet.cells["H4"].number_format = "d-mmm"
    typed_in = sheet.save().path.read_bytes()
    for _ in range(2):
        students, problems = grade(doubtful, 3)
        assert students[0] == ("review", 7) and sheet.path.read_bytes() == typed_in
        assert cause in problems.split(f'sheet "На проверку", cell {cell}: ')[1]
    sheet.fill("2.1", "да")
    assert grade(doubtful)[0][0] == ("graded", 10) and decisions(doubtful) == 2


def test_yes_to_nothing_gives_no_zero(doubtful):
    Sheet(doubtful).fill("3.1", "да")
    assert "cell G5: there is no reading" in grade(doubtful, 3)[1] and decisions(doubtful) == 0


def test_a_row_under_another_name_is_refused(doubtful):
    sheet = Sheet(doubtful)
    sheet.cells["B4"] = ANNA
    sheet.fill("2.1", "да")
    assert "cell B4" in grade(doubtful, 3)[1] and decisions(doubtful) == 0


def test_a_column_may_be_inserted_but_the_tags_must_stay(doubtful):
    sheet = Sheet(doubtful).fill("2.1", "да").fill("3.1", other="8")
    sheet.cells.insert_cols(2)
    sheet.save()
    assert grade(doubtful)[0][0] == ("graded", 10)
    sheet.cells.delete_rows(2)
    sheet.save()
    assert "На проверку" in grade(doubtful, 3)[1]


@needs_office
def test_a_workbook_that_libreoffice_has_saved(doubtful, tmp_path):
    sheet = Sheet(doubtful).fill("2.1", "Да").fill("3.1", other="8")
    saved = convert(sheet.path, "xlsx", tmp_path / "saved")
    for _ in range(2):
        shutil.copyfile(saved, sheet.path)
        assert grade(doubtful)[0][0] == ("graded", 10) and decisions(doubtful) == 2


def test_a_workbook_of_the_first_release_is_still_read(tmp_path):
    folder = shutil.copytree(ROOT / "tests/cli/exams/format-1", tmp_path / "exam")
    book = openpyxl.load_workbook(ROOT / "tests/cli/workbooks/format-1-marks.xlsx")
    assert (book.active["E3"].value, book.active["B7"].value) == ("1.1", "Блоков Глеб Сеткович")
    book.active["E7"] = "0,25"
    (folder / "results").mkdir()
    book.save(folder / "results/marks.xlsx")
    absent = run_json("grade", folder)["students"][3]
    assert (absent["status"], absent["points"]) == ("graded", 0.25)


def test_a_students_words_stay_text(exam):
    send(exam, "a.txt", typed(_3_1='=HYPERLINK("x")'))
    grade(exam, 3)
    cell = Sheet(exam).cells[f"{WORDS}4"]
    assert "HYPERLINK" in cell.value and cell.data_type == "s"


def test_photographs_get_a_row_for_each_question_until_all_are_read(exam):
    send(exam, "Блокова 1.jpg", PHOTO)
    send(exam, "Блокова 2.jpg", PHOTO + b"2")
    grade(exam, 3)
    sheet = Sheet(exam)
    assert sheet.labels()[1:] == list(RIGHT) and sheet.column(KEY)[1] == "75%"
    sheet.fill("1.1", other="75").fill("1.2", other="разделяемая память")
    assert grade(exam, 3)[0][1] == ("review", 4)
    assert Sheet(exam).labels() == ["2.1", "3.1", "3.2"]
    Sheet(exam).fill("2.1", "нет").fill("3.1", other="16").fill("3.2", other="25%")
    assert grade(exam)[0][1] == ("graded", 4.5)  # 25% follows from 16

    send(exam, "Блокова 3.jpg", PHOTO + b"3")
    assert grade(exam, 3)[0][1] == ("review", 4.5)


def test_a_photograph_with_no_answers_is_a_zero_once_that_is_said(exam):
    send(exam, "Блокова.jpg", PHOTO)
    grade(exam, 3)
    sheet = Sheet(exam)
    for label in RIGHT:
        sheet.fill(label, other="ответа нет")
    assert grade(exam)[0][1] == ("graded", 0)


@pytest.mark.parametrize("agree, other, graded", [
    ("да", None, [0]), ("нет", "Блокова", [1]), (None, "000102", [1]), (None, "Не учитывать", [])])
def test_an_owner_is_confirmed_or_named(exam, agree, other, graded):
    send(exam, "a.txt", typed("ФИО: Варпев Иван Нитевич"))
    [item] = run_json("grade", exam.dir, exam.dir.parent / "in", status=3)["problems"]
    assert [student["id"] for student in item["suggested"]] == ["000101"]
    assert IVAN in Sheet(exam).column(PROPOSED)[0]
    Sheet(exam).fill("Чья", agree, other)
    assert [i for i, mark in enumerate(grade(exam)[0]) if mark == ("graded", 10)] == graded


def test_of_two_namesakes_neither_is_proposed(exam):
    exam.generate(ROSTER + f"{IVAN},ГП-2,000105,\n")
    send(exam, "a.txt", typed())
    grade(exam, 3)
    assert Sheet(exam).column(PROPOSED) == [None]
    Sheet(exam).fill("Чья", other=f"{IVAN} (ГП-2, 000105)")
    assert grade(exam)[0][4] == ("graded", 10)


def test_a_withdrawn_student_has_no_row(doubtful):
    run("withdraw", doubtful.dir, "000101")
    grade(doubtful)
    names = [cell.value for sheet in Sheet(doubtful).book for row in sheet for cell in row]
    assert ANNA in names and IVAN not in names


def test_the_terminal_has_a_line_for_a_work_and_says_how_to_go_on(doubtful):
    told = run("grade", doubtful.dir, status=3).stderr
    [line] = [line for line in told.splitlines() if IVAN in line]
    assert "a.txt" in line and "2.1, 3.1" in line and "override" not in told
    assert "marks.xlsx" in told and "--work 1" in told and "--review --files" in told
    shown = run("show", doubtful.dir, "--work", 1).stdout
    assert "чепуха" in shown and "gpuexam reread" in shown
    assert run("show", doubtful.dir, "--review").stdout == shown


def test_stored_files_are_written_out_under_safe_names(exam, tmp_path):
    with zipfile.ZipFile(tmp_path / "in/all.zip", "w") as archive:
        archive.writestr("../../-rf: a|b.jpg", PHOTO)
        archive.writestr("я" * 200 + ".jpg", PHOTO + b"2")
        archive.writestr("good.txt", typed())
    first = run_json("grade", exam.dir, tmp_path / "in", status=3)["problems"][0]["work"]
    run("show", exam.dir, "--review", "--files", tmp_path / "all")
    files = list((tmp_path / "all").iterdir())
    assert sorted(file.read_bytes() for file in files) == [PHOTO, PHOTO + b"2"]
    assert all(file.suffix == ".jpg" and not set(file.name) & set(":|") for file in files)
    said = run("show", exam.dir, "--work", first, "--files", tmp_path / "one").stdout
    [file] = (tmp_path / "one").iterdir()
    assert str(file) in said


@pytest.mark.parametrize("words, status", [
    ([], 2), (["000101", "--work", "1"], 2), (["--work", "1", "--review"], 2),
    (["--work", "9"], 1)])
def test_show_needs_one_subject_that_exists(doubtful, words, status):
    assert "work" in run("show", doubtful.dir, *words, status=status).stderr


def test_a_class_of_correct_works_raises_no_notice(new_exam, tmp_path):
    exam = new_exam().generate(invented_roster(150))
    (tmp_path / "in").mkdir()
    key = exam.answers()
    for i, student in enumerate(exam.students):
        right = key[student["id"]]
        text = (f"Контрольная работа\nВыполнил: {student['name']}\nГруппа {student['group']}\n"
                f"Задание 1\n1.1. Варпов в блоке: 16\nОтвет: {right['1.1']}; {right['1.2']}\n"
                f"Задание 2\nОтвет: {right['2.1']}\n"
                f"Задание 3\nОтвет: {right['3.1']}; {right['3.2']}\n")
        send(exam, f"{i}.txt", text.encode(["utf-8", "cp1251", "utf-16"][i % 3]))
    done = run("grade", exam.dir, tmp_path / "in")
    assert done.stderr == "" and "Graded: 150" in done.stdout
    assert run_json("grade", exam.dir)["notes"] == []


@pytest.mark.parametrize("last, told", [("4", False), ("16", True)])
def test_a_note_on_a_work_with_full_marks_stays_off_the_terminal(exam, last, told):
    send(exam, "a.txt", typed(_2_1="8"), age=5000)
    send(exam, "b.txt", typed(_2_1=last))
    assert ("b.txt" in run("grade", exam.dir, exam.dir.parent / "in").stderr) == told
    assert len(run_json("grade", exam.dir)["notes"]) == 1


def test_a_photograph_beside_a_typed_work_waits_until_all_its_rows_are_filled(exam):
    send(exam, "a.txt", typed())
    send(exam, "Варпов.jpg", PHOTO)
    grade(exam, 3)
    Sheet(exam).fill("1.1", other="ответа нет")
    assert grade(exam, 3)[0][0] == ("review", 10)
    sheet = Sheet(exam)
    assert sheet.labels() == list(RIGHT)[1:]
    for label in sheet.labels():
        sheet.fill(label, "нет")
    assert grade(exam)[0][0] == ("graded", 10)


def test_each_part_of_a_joined_work_has_its_own_rows(exam):
    send(exam, "1.txt", f"ФИО: {IVAN}\n1.1: чепуха\n1.2: разделяемая память\n")
    send(exam, "2.txt", f"ФИО: {IVAN}\n2.1: 4\n3.1: ерунда\n3.2: 50%\n")
    grade(exam, 3)
    assert Sheet(exam).column("A") == [1, 2]
    Sheet(exam).fill("1.1", other="75%").fill("3.1", other="8")
    assert grade(exam)[0][0] == ("graded", 10)
