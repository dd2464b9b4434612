"""`practice` in a terminal."""

import re

import pytest

from conftest import run


def practise(*flags, typed=""):
    return " ".join(run("practice", *flags, stdin=typed).stdout.split())


def test_an_answer_is_checked_at_once_and_the_solution_follows():
    flags = ("--task", 2, "--set", 7)
    shown = run("practice", *flags, stdin="").stdout
    words = [int(word) for line in re.findall(r"^Word\D*([\d ]+)$", shown, re.M)
             for word in line.split()]
    assert len(words) == 32 and "Solution" not in shown and "Task 1" not in shown
    degree = max(sum(word % 32 == bank for word in set(words)) for bank in range(32))

    right = practise(*flags, typed=f"4 or 8\n{degree}\n")
    assert re.search(r"Unreadable.*— right\..*Solution.*Right answers: 1 of 1", right)
    wrong = practise(*flags, typed="33\n")
    assert re.search(rf"— wrong\. The right answer: {degree}\b.*Right answers: 0 of 1", wrong)


def test_a_usual_mistake_is_named():
    tries = (practise("--task", 2, "--set", number, typed=f"{degree}\n")
             for number in range(1, 10) for degree in (2, 4, 8, 16, 32))
    assert any("usual mistake" in shown for shown in tries)


@pytest.mark.parametrize("language, title", [("ru", "Задание"), ("en", "Task")])
def test_every_kind_can_be_worked_through(language, title):
    shown = practise("--preset", "full", "--lang", language, "--set", 1, typed="\n" * 100)
    asked = len(re.findall(r"\d+\.\d+> ", shown))
    assert f"{title} 9." in shown and re.search(rf"0 (of|из) {asked}\.$", shown)


def test_each_run_is_new_unless_a_set_is_named():
    first = practise()
    assert first != practise()
    assert first == practise("--set", re.match(r"Set (\d+)", first)[1])


def test_a_folder_gives_the_settings(new_exam):
    exam = new_exam("--preset", "full")
    assert "Задание 9." in practise(exam.dir, "--task", 9, "--set", 1)
    assert "Задание 9." in practise(exam.generate().dir, "--task", 9, "--set", 1)
    assert "exam.ini" in run("practice", exam.dir, "--lang", "en", status=2).stderr


def test_a_task_that_does_not_exist():
    assert "only 3 tasks" in run("practice", "--task", 4, status=2).stderr
