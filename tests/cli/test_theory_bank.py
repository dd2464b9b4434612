"""The built-in theory bank gives nothing away by its looks, and is large enough for a course."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from conftest import ROOT, Exam, invented_roster, run, run_json
from guessers import Question, read_bank, scores, several_marks, single_marks
from test_selfcheck import export, only_task

RELEASED = ROOT / "tests/cli/exams/format-1"


def built_in(language):
    return read_bank((ROOT / "templates" / language / "theory.gift").read_text())


def above(limit, found):
    return {name: round(score, 3) for name, score in found.items() if score >= limit}


def test_the_guessers_find_a_planted_tell():
    variations = ["red round fruit", "red round stone", "red square fruit", "blue round fruit",
                  "something else altogether"]
    marks = single_marks(Question("", "Which is a stone?", variations, {0}))
    assert marks["avoid most length, take most likeness in words"] == 1
    assert marks["most echo of the question"] == marks["most length"] == 0
    assert marks["least absolutes"] == 1 / 5
    marks = several_marks(Question("", "", ["up", "down", "always left", "never right"], {0, 1}))
    assert (marks["least absolutes"], marks["most length"], marks["most hedges"]) == (1, -1, 0)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_no_blind_guesser_does_much_better_than_chance(language):
    bank = built_in(language)
    assert len(bank) >= 120
    single = [question for question in bank if len(question.right) == 1]
    several = [question for question in bank if len(question.right) > 1]
    assert above(0.28, scores(single, single_marks)) == {}
    assert above(0.15, scores(several, several_marks)) == {}


def theory(folder):
    """The parameters of each issued theory task."""
    with closing(sqlite3.connect(folder / "exam.db")) as db:
        return [json.loads(params) for params, in db.execute(
            "SELECT params FROM tasks WHERE kind = 'theory' ORDER BY paper, number")]


def asked(folder):
    return {task["title"] for task in theory(folder)}


def practised(page):
    """Told by the explanation, which is one to a question."""
    bank = (ROOT / "templates/ru/theory.gift").read_text().replace("\\", "")
    text = page.read_text()
    return {entry.split("::")[0] for entry in bank.split("\n::")[1:]
            if entry.split("####")[1][:40] in text}


def test_practice_a_sitting_and_a_retake_share_no_question(new_exam, tmp_path):
    exam = new_exam("--preset", "full").generate(invented_roster(4))
    shown = practised(export(exam))
    assert "repeats" not in exam.retake().stderr
    sets = shown, asked(exam.dir), asked(tmp_path / "again")
    assert [len(each) for each in sets] == [20, 40, 40] and len(set.union(*sets)) == 100

    Exam(tmp_path / "again").retake("third")
    assert len(asked(tmp_path / "third")) == 40 and not asked(tmp_path / "third") & shown


@pytest.mark.parametrize("flags", [[], ["--personal"]])
def test_a_retake_names_those_who_get_their_own_question_again(new_exam, tmp_path, flags):
    exam = only_task(new_exam("--lang", "en", *flags),
                     "[task 1]\nkind = theory\npoints = 1\nbank = bank.gift\n")
    (exam.dir / "bank.gift").write_text("".join(f"Riddle {n}? {{=yes ~no}}\n\n" for n in "AB"))
    exam.generate(invented_roster(12))
    told = exam.retake()

    def questions(folder):
        with closing(sqlite3.connect(folder / "exam.db")) as db:
            return {(name, json.loads(params)["question"]) for name, params in db.execute(
                "SELECT name, params FROM students JOIN papers ON code = students.paper "
                "JOIN tasks ON tasks.paper = papers.id")}

    repeated = {name for name, _ in questions(exam.dir) & questions(tmp_path / "again")}
    assert 0 < len(repeated) < 12 and told.stderr.count("task 1 repeats theory questions") == 1
    assert {each["name"] for each in exam.students if each["name"] in told.stderr} == repeated


def test_a_solution_quotes_the_option_that_a_comment_is_about(new_exam):
    exam = only_task(new_exam("--lang", "en"),
                     "[task 1]\nkind = theory\npoints = 1\nbank = bank.gift\n")
    (exam.dir / "bank.gift").write_text("Riddle? {=Pinned ~Pageable #It is staged. ~Aligned}\n")
    run("solve", exam.generate().dir, "--gpu", "off", "--format", "txt")
    solutions = [path.read_text() for path in exam.dir.glob("key/solutions/*.txt")]
    assert solutions and all("Pageable — It is staged." in text for text in solutions)


def test_an_exam_from_an_earlier_bank_takes_a_late_student(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "exam")
    before = theory(folder)
    (tmp_path / "late.csv").write_text("ФИО,Группа\nПоздняков Пётр Петрович,ИВ-1\n")
    students = run_json("generate", folder, tmp_path / "late.csv", "--format", "none")["students"]
    assert any(student["name"].startswith("Поздняков") for student in students)
    assert theory(folder) == before


def test_practice_knows_an_issued_question_whose_options_were_rewritten(new_exam):
    exam = new_exam("--lang", "en")
    exam.edit("variants = 20", "variants = 2")
    exam.edit("[grading]", "[task 4]\nkind = theory\npoints = 1\nbank = bank.gift\n[grading]")
    bank = exam.dir / "bank.gift"
    bank.write_text("".join(f"::r{n}::Riddle {n}? {{=yes ~no ~maybe}}\n\n" for n in range(5)))
    exam.generate(invented_roster(2))
    bank.write_text(bank.read_text().replace("maybe", "perhaps"))
    page = export(exam).read_text()
    assert {f"r{n}" for n in range(5) if f"Riddle {n}?" not in page} == asked(exam.dir)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_hedge_in_an_options_own_words_is_not_the_students(new_exam, tmp_path, language):
    exam = only_task(new_exam("--lang", language),
                     "[task 1]\nkind = theory\npoints = 1\nbank = bank.gift\n")
    word = {"ru": "Хост может", "en": "It is maybe"}[language]
    (exam.dir / "bank.gift").write_text(
        f"Riddle? {{~%50%{word} A ~%50%{word} B ~%-50%{word} C ~%-50%{word} D}}\n")
    exam.generate(invented_roster(2))
    paper = exam.papers()[exam.students[0]["paper"]]
    options = dict(enumerate(paper["tasks"][0]["params"]["options"].split("\n"), 1))
    ticked = "; ".join(f"{number}. {text}" for number, text in options.items() if text[-1] != "D")
    (tmp_path / "form.csv").write_text(f'ФИО,1.1\n{exam.students[0]["name"]},"{ticked}"\n')
    marked = run_json("grade", exam.dir, tmp_path / "form.csv")["students"][0]
    assert (marked["status"], marked["points"]) == ("graded", 0.5)
