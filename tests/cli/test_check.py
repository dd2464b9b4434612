"""`check`: how a file will be read, with no key and no exam."""

import shutil

import openpyxl
import pytest

from conftest import run

COMPLETE = "ФИО: Варпов Иван\n1.1: 0,75\n1.2: по регистрам\n2.1: нет конфликтов\n3.1: 4\n3.2: 50\n"


def check(*words, status=0):
    return " ".join(run("check", *words, status=status).stdout.split())


@pytest.fixture
def form(new_exam, tmp_path):
    """A blank form whose exam is gone."""
    exam = new_exam().generate(formats="xlsx")
    path = shutil.copy(next(exam.dir.glob("papers/variant-07*.xlsx")), tmp_path / "form.xlsx")
    shutil.rmtree(exam.dir)
    return path


@pytest.fixture
def typed(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "answers.txt").write_text(text, encoding)
        return tmp_path / "answers.txt"
    return write


def fill(form, cells):
    book = openpyxl.load_workbook(form)
    for label, title, cell in book.worksheets[0].iter_rows(max_col=3):
        if value := cells.get(label.value) or cells.get(title.value):
            cell.value = value
    book.save(form)


def test_a_form_is_checked_by_its_own_questions(form):
    fill(form, {"1.1": 0.75, "1.2": "не регистры", "3.1": 4})
    shown = check(form, status=3)
    assert "No name was found" in shown and "Variant: 7" in shown
    assert "1.1: 0.75 — read as “75%”" in shown and "1.2: не регистры — unreadable" in shown
    assert "2.1: no answer" in shown and "2 of 5. Missing: 2. Unreadable: 1." in shown

    fill(form, {"1.2": "3", "2.1": "2", "3.2": "50%"})
    assert "5 of 5" in check(form, status=3)
    fill(form, {"ФИО": "Варпов Иван"})
    assert "Варпов Иван" in check(form)


def test_a_typed_file_is_checked_against_a_form(form, typed):
    shown = check(typed(COMPLETE, "cp1251"), "--form", form)
    assert "read as “3. регистры”" in shown and "read as “1 (Конфликтов нет)”" in shown
    assert "3.2: no answer" in check(typed(COMPLETE[:-8]), "--form", form, status=3)
    assert "4.1: 7 — the paper has no such question" in check(
        typed(COMPLETE + "4.1: 7\n"), "--form", form, status=3)


def test_without_a_form_gaps_and_rival_answers_are_found(typed):
    shown = check(typed(COMPLETE))
    assert "1.2: по регистрам •" in shown and "5 of 5" in shown and "--form" in shown
    shown = check(typed("ФИО: Варпов Иван\n1.2: 3\n3.1: 4\n3.1: 8\n"), status=3)
    assert "1.1: no answer" in shown and "2.1: no answer" in shown
    assert "there is another answer too" in shown


def test_a_file_without_answers(typed):
    assert "No answers were found" in check(typed("ФИО: Варпов Иван\nВот моя работа\n"), status=3)


def test_each_row_of_a_table_is_shown(typed):
    shown = check(typed("ФИО;1.1;1.2\nВарпов Иван;75%;3\nБлокова Анна;;4\n"), status=3)
    assert shown.index("2 of 2") < shown.index("Блокова Анна") < shown.index("1 of 2")


def test_files_that_cannot_be_read(typed, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7\n")
    shown = check(tmp_path / "scan.pdf", tmp_path / "absent.txt", typed(COMPLETE), status=1)
    assert shown.count("The file cannot be read") == 2 and "5 of 5" in shown
    done = run("check", typed(COMPLETE), "--form", tmp_path / "scan.pdf", status=1)
    assert "scan.pdf is not an answer form" in done.stderr


def test_nothing_in_a_file_can_command_the_terminal(form, typed):
    path = typed("ФИО: Варпов\x9b2J Иван\n1.1: 7\x9b2J5\n1.1: 3\x9b\n2.1: \x9b\n8.1: \x9b2J\n")
    shown = check(path, "--form", form, status=3)
    assert "Варпов" in shown and "\x9b" not in shown
