"""Files that come in the test's folder and belong to another sitting, or to a lab."""

import pytest

from conftest import Exam, run
from inbox import IVAN, follow, grade, send, typed
from inbox import known_exam  # noqa: F401 (a fixture)

FULL, ABSENT, IN_REVIEW = ("graded", 10), ("missing", 0), ("review", 0)
DAY = 24 * 3600
FAILING = typed(_1_1="1%", _2_1="31", _3_1="31", _3_2="1%")


def retake_of(exam, name="again"):
    again = Exam(exam.dir.parent / name)
    exam.retake(name)
    return again.generate((again.dir / "roster.csv").read_text())


def right_work(exam):
    answers = exam.answers()["000101"]
    return "\n".join([f"ФИО: {IVAN}", *(f"{label}: {text}" for label, text in answers.items())])


def test_a_retake_leaves_out_the_files_of_every_earlier_sitting(exam):
    send(exam, "first.txt", FAILING)
    assert grade(exam)[0][0] == ("graded", 1)
    again = retake_of(exam)
    assert grade(again)[0] == [ABSENT] * 4
    assert "1 work that came at an earlier sitting is left out" in run("grade", again.dir).stderr

    third = retake_of(again, "third")
    assert grade(third)[0] == [ABSENT] * 4
    send(third, "new.txt", right_work(third))
    assert grade(third)[0] == [FULL, ABSENT, ABSENT, ABSENT]


def test_a_retake_leaves_out_the_old_rows_of_a_table_that_has_grown(exam):
    table = f"ФИО;1.1;2.1\n{IVAN};1%;31\n"
    send(exam, "form.csv", table)
    grade(exam)
    again = retake_of(exam)
    send(again, "form.csv", table + "Блокова Анна;1%;31\n")
    assert grade(again)[0] == [ABSENT, ("graded", 0), ABSENT, ABSENT]


def test_a_file_older_than_the_retake_is_asked_about(exam):
    again = retake_of(exam)
    send(again, "late.txt", right_work(again), age=7 * DAY)
    students, problems = grade(again, status=3)
    assert students[0] == IN_REVIEW and "earlier sitting" in problems
    follow(problems, "to count it as it is")
    assert grade(again)[0][0] == FULL


def test_the_code_of_the_retakes_paper_outweighs_a_wrong_clock(exam):
    again = retake_of(exam)
    send(again, "a.txt", f"Код работы: {again.students[0]['paper']}\n{right_work(again)}", 7 * DAY)
    assert grade(again)[0][0] == FULL


@pytest.mark.parametrize("title", [
    "Отчёт по лабораторной работе № 2", "ОТЧЕТ\nо лабораторной работе", "ЛР №3", "Lab report 1"])
def test_a_lab_report_does_not_replace_the_test(exam, title):
    send(exam, "test.txt", typed(), age=DAY)
    send(exam, "lab.txt", f"{title}\n{FAILING}")
    students, problems = grade(exam, status=3)
    assert students[0] == ("review", 10) and "it is a lab report" in problems
    follow(problems, "to leave it out")
    assert grade(exam)[0][0] == FULL


@pytest.mark.parametrize("title", [
    "Лаборатория параллельных вычислений", "Считал так же, как в лабораторной работе",
    "Лабораторный практикум\nКонтрольная работа № 1"])
def test_a_test_may_speak_of_labs(exam, title):
    send(exam, "test.txt", f"{title}\n{typed()}")
    assert grade(exam)[0][0] == FULL
