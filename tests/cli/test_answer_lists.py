"""Bare lists of answers with gaps, in every way of numbering them, against what was written."""

import itertools
import random

import openpyxl
import pytest

from conftest import run_json

SYLLABLES = "ба ве ги до жу за ке ли мо ну па ре".split()
LETTERS = "абвгде"
# How a task is headed, how a question is numbered, and what stands between a task's items.
STYLES = [
    *itertools.product(["Задание {task}", "№{task}", "{task}.", "{task})"],
                       ["{part}) ", "{part}. ", "{letter}) ", "{label} ", "{through}) "], ["\n"]),
    *itertools.product(["Задача {task}.", "{task}."], ["{part}) ", "{letter}) "], [" "]),
    *itertools.product([""], ["{through}) ", "{through}. ", "{through} ", "{label}) "], ["\n"]),
    ("Задание {task}", "{part} ", "\n"), ("Задание {task}", "{part})\n", "\n"),
    ("", "{label} ", " "),
]


def write_list(answers, style, rng):
    """The text, and the labels that it answers. Some items are empty, and some are left out."""
    heading, numbering, between = style
    tasks, written = {}, set()
    for through, (label, value) in enumerate(answers.items(), 1):
        task, part = map(int, label.split("."))
        item = numbering.format(part=part, letter=LETTERS[part - 1], label=label, through=through)
        items = tasks.setdefault(task, [heading.format(task=task)])
        fate = rng.random()
        if "letter" in numbering and f"{task}.2" not in answers:
            item = ""  # in a task with one question, a letter names an option
        if fate < 0.75:
            written.add(label)
            items.append(item + value)
        elif fate < 0.9:
            items.append(item)
    return "\n".join(between.join(items).strip() for items in tasks.values()), written


@pytest.mark.parametrize("preset", ["course", "full"])
def test_each_answer_is_found_or_asked_about(new_exam, tmp_path, preset):
    names = [f"{first.title()}{second}ров Тест Примерович"
             for first, second in itertools.product(SYLLABLES, repeat=2)][:3 * len(STYLES)]
    exam = new_exam("--personal", "--preset", preset).generate(
        "ФИО,Группа,Номер зачётной книжки\n"
        + "\n".join(f"{name},ГП-1,{i + 1:06}" for i, name in enumerate(names)))
    keys, rng, works = exam.answers(), random.Random(1), {}
    (tmp_path / "in").mkdir()
    for student, style in zip(exam.students, itertools.cycle(STYLES)):
        text, written = works[student["name"]] = write_list(keys[student["id"]], style, rng)
        (tmp_path / f"in/{student['id']}.txt").write_text(f"{student['name']}\n{text}\n")

    problems = run_json("grade", exam.dir, tmp_path / "in", status=3)["problems"]
    asked = {(problem["name"], answer["label"])
             for problem in problems for answer in problem["answers"]}
    sheet = openpyxl.load_workbook(exam.dir / "results/gradebook.xlsx").worksheets[1]
    marks = {(name, label): verdict for name, _, _, label, _, _, verdict, *_ in sheet.values}
    for student in exam.students:
        text, written = works[student["name"]]
        for label in keys[student["id"]]:
            if (student["name"], label) not in asked:
                assert marks[student["name"], label] == (
                    "верно" if label in written else "нет ответа"), f"{label} in\n{text}"
    assert len(asked) < len(marks) / 15
