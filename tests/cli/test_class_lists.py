"""Class lists as they change during a term, and as deans' offices and Moodle write them."""

import pytest

from conftest import ROSTER, run_json


def points_by_name(exam, *paths):
    graded = run_json("grade", exam.dir, *paths)
    return {student["name"]: student["points"] for student in graded["students"]
            if student["status"] == "graded"}


@pytest.mark.parametrize("old, new, file, signature", [
    ("Блокова Анна", "Сеткина Анна", "work.txt", "ФИО: Блокова Анна Сеточная"),
    ("Блокова Анна", "Сеткина Анна", "work.txt", "ФИО: Блокова А. С.\nЗачётка: 000102"),
    ("Блокова Анна", "Сеткина Анна", "Блокова Анна.txt", ""),
    ("000102", "770102", "work.txt", "Зачётка: 000102"),
    ("blokova@", "setkina@", "work.txt", "Email: blokova@example.org"),
])
def test_a_marked_work_stays_with_a_student_whose_details_change(
        new_exam, tmp_path, old, new, file, signature):
    exam = new_exam().generate()
    answers = "".join(f"{label}: {value}\n" for label, value in exam.answers()["000102"].items())
    (tmp_path / file).write_text(f"{signature}\n{answers}")
    assert points_by_name(exam, tmp_path / file) == {"Блокова Анна Сеточная": 10}
    exam.generate(ROSTER.replace(old, new))
    assert points_by_name(exam) == {"Блокова Анна Сеточная".replace(old, new): 10}


def test_a_name_that_was_only_shorter_does_not_claim_a_namesakes_work(new_exam, tmp_path):
    exam = new_exam().generate("ФИО,Зачётка\nВарпов Иван,0101\nВарпов Иван Кэшевич,0102\n")
    exam.generate("ФИО,Зачётка\nВарпов Иван Нитевич,0101\nВарпов Иван Кэшевич,0102\n")
    answers = "".join(f"{label}: {value}\n" for label, value in exam.answers()["0102"].items())
    (tmp_path / "work.txt").write_text(f"ФИО: Варпов Иван Кэшевич\n{answers}")
    assert points_by_name(exam, tmp_path / "work.txt") == {"Варпов Иван Кэшевич": 10}
