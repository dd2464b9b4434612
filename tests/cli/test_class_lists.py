"""Class lists as they change during a term, and as deans' offices and Moodle write them."""

import re
import sqlite3

import pytest

from conftest import ROSTER, run, run_json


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


NAMES = [line.split(",")[0] for line in ROSTER.splitlines()[1:]]
LATE = "Банков Борис Конфликтович"


def generate(exam, roster, status=0):
    """The warnings, and (id, paper) by name."""
    path = exam.dir.parent / "list.csv"
    path.write_text(roster)
    done = run("generate", exam.dir, path, "--format", "none", status=status)
    students = run_json("generate", exam.dir, "--format", "none")["students"]
    held = {student["name"]: (student["id"], student["paper"]) for student in students}
    return done.stderr, held


def numbered(names, first=1):
    return "ID,ФИО\n" + "".join(f"{i},{name}\n" for i, name in enumerate(names, first))


@pytest.mark.parametrize("first", [1, 1001])
def test_ids_that_lost_their_zeros_are_the_same_ids(new_exam, first):
    exam = new_exam("--personal")
    _, before = generate(exam, re.sub(r"(\d+),", r"00\1,", numbered(NAMES, first)))
    warnings, after = generate(exam, numbered(NAMES, first))
    assert after == before and len(warnings.splitlines()) == 1
    assert f'"{first}" for "00{first}"' in warnings


@pytest.mark.parametrize("names", [
    [LATE, *NAMES], NAMES[1:], NAMES[::-1], [NAMES[0], LATE, *NAMES[2:]], [LATE]])
def test_row_numbers_that_move_take_no_paper_with_them(new_exam, names):
    exam = new_exam("--personal")
    _, before = generate(exam, numbered(NAMES))
    warnings, after = generate(exam, numbered(names))
    assert before.items() <= after.items() and set(after) == {*NAMES, *names}
    assert len({paper for _, paper in after.values()}) == len(after)
    assert len({number for number, _ in after.values()}) == len(after)
    assert "row numbers" in warnings
    assert generate(exam, numbered(names))[1] == after


def test_namesakes_with_only_row_numbers_are_not_swapped(new_exam):
    exam = new_exam("--personal")
    generate(exam, numbered([NAMES[0], NAMES[0]]))
    assert "namesakes" in generate(exam, numbered([LATE, NAMES[0], NAMES[0]]), status=1)[0]
    assert generate(exam, numbered([NAMES[0], NAMES[0], LATE]))[0] == ""


def test_swapped_ids_do_not_swap_papers(new_exam):
    exam = new_exam("--personal")
    _, before = generate(exam, numbered(NAMES, 5001))
    warnings, after = generate(exam, numbered([NAMES[1], NAMES[0], *NAMES[2:]], 5001))
    assert all(after[name][1] == before[name][1] for name in NAMES)
    assert f'"5001" passes from {NAMES[0]} to {NAMES[1]}' in warnings


def test_a_corrected_id_adds_nobody_but_a_late_namesake_is_new(new_exam):
    exam = new_exam("--personal")
    _, before = generate(exam, numbered(NAMES, 5001))
    warnings, after = generate(exam, numbered(NAMES, 5001).replace("5002", "7002"))
    assert after == {**before, NAMES[1]: ("7002", before[NAMES[1]][1])} and "7002" in warnings
    assert len(exam.generate(numbered(NAMES[:1], 9001)).students) == 5


@pytest.mark.parametrize("roster", ["\n".join(NAMES), numbered(NAMES), ROSTER],
                         ids=["names", "row numbers", "ids"])
def test_a_new_surname_keeps_its_paper_and_is_named(new_exam, roster):
    exam = new_exam("--personal")
    _, before = generate(exam, roster)
    warnings, after = generate(exam, roster.replace("Блокова", "Сеткина"))
    assert list(after.values()) == list(before.values())
    assert re.search('"Сеткина Анна Сеточная".* same student as "Блокова', warnings)


def test_two_people_taken_for_one_are_parted_by_listing_both(new_exam, tmp_path):
    exam = new_exam("--personal")
    _, before = generate(exam, "\n".join(NAMES))
    other = NAMES[1].replace("Блокова", "Сеткина")
    generate(exam, "\n".join(NAMES).replace(NAMES[1], other))
    for _ in range(2):
        _, after = generate(exam, "\n".join([*NAMES, other]))
        assert before.items() < after.items() and len(after) == 5
    (tmp_path / "work.txt").write_text(f"ФИО: {other}\n1.1: 1%\n")
    assert list(points_by_name(exam, tmp_path / "work.txt")) == [other]


def test_those_who_have_left_the_list_are_named_until_withdrawn(new_exam):
    exam = new_exam().generate()
    shorter = ROSTER.replace("Блокова Анна Сеточная", "Блокова Анна Сеточная (отчислена)")
    warnings, _ = generate(exam, shorter)
    assert "no longer in the roster: Блокова Анна Сеточная (ГП-1). " in warnings
    assert f"gpuexam withdraw {exam.dir}" in warnings
    assert generate(exam, f"ФИО,Группа\n{LATE},ГП-1\n")[0] == ""
    run("withdraw", exam.dir, "000102", LATE)
    assert "no longer" not in generate(exam, shorter)[0]
    assert "but withdrawn: Блокова" in generate(exam, ROSTER)[0]


def test_a_title_word_may_be_a_surname(new_exam):
    names = ["Староста Иван Петрович", *NAMES]
    warnings, held = generate(new_exam(), "\n".join(names))
    assert list(held) == names and warnings == ""


def test_a_name_with_no_russian_letters_gets_a_drawn_variant(new_exam):
    roster = ROSTER + "".join(f"Sample {name},ГП-2,,\n" for name in ("Ann", "Bob", "Kim", "Lee"))
    exam = new_exam()
    warnings, _ = generate(exam, roster)
    drawn = {s["name"]: s["variant"] for s in exam.generate(roster).students[4:]}
    assert len(set(drawn.values())) > 1
    for name, variant in drawn.items():
        assert f'"{name}" has no Russian letters, so the variant was drawn: {variant}.' in warnings
    assert generate(exam, roster)[0] == ""
    assert new_exam(name="again").generate(roster).students == exam.students


@pytest.mark.parametrize("language", ["ru", "en"])
def test_our_own_results_are_class_lists(new_exam, language):
    exam = new_exam("--lang", language).generate()
    (exam.dir.parent / "work.txt").write_text(f"ФИО: {NAMES[0]}\n1.1: 50\n2.1: много\n")
    run("grade", exam.dir, exam.dir.parent / "work.txt", status=None)
    for number, (path, count) in enumerate([
            ("results/gradebook.xlsx", 4), ("results/gradebook.csv", 4),
            ("results/sheets/ГП-1.xlsx", 3), ("papers/variants.csv", 4)]):
        other = new_exam(name=f"other{number}")
        done = run("generate", other.dir, exam.dir / path, "--format", "none")
        assert done.stderr == ""
        read = run_json("generate", other.dir, "--format", "none")["students"]
        assert sorted(read, key=lambda student: student["id"]) == exam.students[:count]


def test_a_comma_between_two_answers_points_is_ambiguous(new_exam):
    exam = new_exam()
    exam.edit("points = 3, 1", "points = 3,1")
    error = run("status", exam.dir, status=1).stderr
    assert "exam.ini:" in error and '"3, 1"' in error and '"3.1"' in error
    exam.edit("points = 3,1", "points = 3.1")
    exam.edit("points = 3\n", "points = 2,5\n")
    exam.generate().edit("points = 3.1", "points = 3,1")
    assert "ambiguous" in run("grade", exam.dir, status=1).stderr

    # A record from before this check has no such note.
    with sqlite3.connect(exam.dir / "exam.db") as record:
        record.execute("DELETE FROM notes WHERE name = 'refuses ambiguous points'")
    record.close()
    assert run_json("grade", exam.dir)["students"][0]["max_points"] == pytest.approx(3.1 + 2.5 + 3)


def test_an_empty_cell_of_a_table_of_variants_is_not_zero(new_exam):
    exam = new_exam()
    exam.edit("variants = 20", "variants = 2")
    exam.edit("model = textbook", "table = own.csv")
    table = "Вариант;sm-blocks;threads;regs\n1;16;128;10\n2;{};256;{}\n"
    (exam.dir / "own.csv").write_text(table.format(16, ""))
    assert "own.csv, row 3: the cell regs is empty" in run("status", exam.dir, status=1).stderr
    (exam.dir / "own.csv").write_text(table.format("", 0))
    assert "row 3: the cell sm-blocks is empty" in run("status", exam.dir).stderr
    (exam.dir / "own.csv").write_text(table.format("-", 0))
    assert generate(exam, ROSTER)[0] == ""

    # Issued variants are read as they were.
    (exam.dir / "own.csv").write_text(table.format("-", ""))
    assert "so 0 is taken" in generate(exam, ROSTER)[0]


def test_students_stored_with_several_groups_are_not_added_again(new_exam):
    exam = new_exam("--personal")
    roster = "ФИО;Группы\n" + "".join(f"{name};ГП-1, Поток\n" for name in NAMES)
    _, before = generate(exam, roster)
    with sqlite3.connect(exam.dir / "exam.db") as record:
        record.execute(
            "UPDATE students SET class = 'ГП-1, Поток', identity = identity || ', поток'")
    record.close()
    assert generate(exam, roster) == ("", before)


@pytest.mark.parametrize("words, group", [(1, "ГП-2"), (2, "ГП-2"), (3, "ГП-1")])
def test_a_whole_group_may_gain_patronymics_or_be_renamed(new_exam, words, group):
    exam = new_exam("--personal")
    _, before = generate(exam, "\n".join(
        ["ФИО;Группа", *(" ".join(name.split()[:words]) + f";{group}" for name in NAMES)]))
    warnings, after = generate(exam, "\n".join(["ФИО;Группа", *(f"{name};ГП-2" for name in NAMES)]))
    assert list(after) == NAMES and list(after.values()) == list(before.values())
    assert warnings.count("same student") == len(NAMES)
    assert len(generate(exam, "ФИО;Группа\nВарпов Иван;ГП-3\nЯдрова Ия;ГП-2")[1]) == 6
