"""Students who leave the course."""

import subprocess

import openpyxl
import pytest

from conftest import ROSTER, run, run_json
from marking import gradebook, hand_in, rows_of
from serving import ANNA, IVAN, PETR, clock

MARIA = "000104"


def test_the_withdrawn_leave_every_report_and_come_back_as_they_were(new_exam):
    exam = new_exam().generate()
    answers, results = exam.answers(), exam.dir / "results"
    before = hand_in(exam, {IVAN: answers[IVAN], PETR: answers[PETR],
                            ANNA: {**answers[ANNA], "1.1": "25% или 50%"}}, status=3)
    run("withdraw", exam.dir, IVAN, ANNA)
    assert [row["ФИО"] for row in rows_of(gradebook(exam).worksheets[0])] == [
        before[PETR]["name"], before[MARIA]["name"]]
    assert [path.name for path in results.rglob("*") if "Варпов" in path.name] == []
    sheet = str(list(openpyxl.load_workbook(results / "sheets/ГП-1.xlsx").active.values))
    assert "Регистров" in sheet and "Варпов" not in sheet and "Блокова" not in sheet

    graded = run_json("grade", exam.dir)
    assert graded["students"] == [before[PETR], before[MARIA]] and graded["problems"] == []
    assert [note["id"] for note in graded["notes"]] == [IVAN, ANNA]
    assert "Is withdrawn" in run("show", exam.dir, IVAN).stdout

    run("withdraw", exam.dir, IVAN, ANNA, "--undo")
    assert run_json("grade", exam.dir, status=3)["students"] == list(before.values())


def listed(exam):
    """The surnames in the list of variants, and in each file to print."""
    texts = {path.stem: subprocess.check_output(["pdftotext", path, "-"], text=True)
             for path in exam.dir.glob("papers/print/*.pdf")}
    texts["variants"] = (exam.dir / "papers/variants.csv").read_text()
    names = ("Варпов Иван", "Блокова Анна", "Регистров Пётр", "Ядрова Мария")
    return {file: [name.split()[0] for name in names if name in text]
            for file, text in texts.items()}


@pytest.mark.parametrize("flags", [[], ["--personal"]], ids=["shared", "personal"])
def test_the_withdrawn_are_neither_listed_nor_printed(new_exam, flags):
    exam = new_exam(*flags).generate(formats="pdf")
    everyone, staying = listed(exam), ["Варпов", "Регистров"]
    assert everyone["ГП-2"] == ["Ядрова"]
    run("withdraw", exam.dir, ANNA, MARIA)
    assert listed(exam) == {"ГП-1": staying, "variants": staying}
    assert [student["id"] for student in exam.generate(formats="pdf").students] == [IVAN, PETR]
    assert "Students: 2." in run("generate", exam.dir, "--format", "pdf").stdout
    assert listed(exam) == {"ГП-1": staying, "variants": staying}

    run("withdraw", exam.dir, IVAN, PETR)
    assert listed(exam) == {"variants": []}
    run("withdraw", exam.dir, IVAN, ANNA, PETR, MARIA, "--undo")
    assert listed(exam) == everyone


def test_withdrawing_prints_nothing_where_nothing_was_printed(new_exam):
    exam = new_exam().generate()
    run("withdraw", exam.dir, ANNA)
    assert listed(exam) == {"variants": ["Варпов", "Регистров", "Ядрова"]}


def test_a_class_that_has_left_altogether_has_empty_results(new_exam):
    exam = new_exam().generate()
    hand_in(exam, {IVAN: exam.answers()[IVAN]})
    run("withdraw", exam.dir, IVAN, ANNA, PETR, MARIA)
    assert run_json("grade", exam.dir)["students"] == []
    assert rows_of(gradebook(exam).worksheets[0]) == []
    run("status", exam.dir)


def test_a_link_stops_at_once_and_comes_back_with_the_work(serve):
    site = serve()
    folder, link = site.exam.dir, site.links[IVAN]
    site.send(IVAN, "hand-in", site.right(IVAN))
    run("withdraw", folder, IVAN, "Блокова", "--reason", "академ. отпуск")
    assert site.ask(link).status == site.send(ANNA, "hand-in", {"1.1": "5%"}).status == 404
    assert site.open(PETR).status == 200
    site.read_links()
    assert set(site.links) == {PETR, MARIA} and "Варпов" not in (folder / "links.csv").read_text()
    assert "is withdrawn" in run("links", folder, "--replace", IVAN, status=1).stderr

    run("withdraw", folder, IVAN, "--undo")
    site.read_links()
    assert site.links[IVAN] == link and site.ask(link).status == 200
    assert site.grade()[IVAN]["points"] == 10
    log = run("log", folder).stdout
    assert log.count("is withdrawn: академ. отпуск") == 2 and log.count("is back") == 1


def test_an_extension_of_a_withdrawn_student_does_not_hold_up_the_release(serve):
    folder = serve(deadline=clock(-60)).exam.dir
    run("extend", folder, IVAN, clock(3600))
    run("release", folder, status=1)
    run("withdraw", folder, IVAN)
    assert "is withdrawn" in run("extend", folder, IVAN, clock(7200), status=1).stderr
    run("release", folder)


def test_a_retake_has_no_place_for_the_withdrawn(new_exam, tmp_path):
    exam = new_exam().generate()
    run("grade", exam.dir)
    run("withdraw", exam.dir, ANNA)
    exam.retake("retake")
    students = run_json("generate", tmp_path / "retake", "--format", "none")["students"]
    assert {student["id"] for student in students} == {IVAN, PETR, MARIA}


@pytest.mark.parametrize("word", ["Варпова-Блочная", "варпова-блочная", "Варпова"])
def test_a_double_surname_names_its_student(new_exam, word):
    exam = new_exam().generate(ROSTER + "Варпова-Блочная Яна Стековна,ГП-2,000105,\n")
    assert "Варпова-Блочная Яна" in run("withdraw", exam.dir, word).stdout


def test_an_unknown_student_withdraws_nobody_and_a_repeat_is_logged_once(new_exam):
    exam = new_exam().generate()
    assert "Неизвестнов" in run("withdraw", exam.dir, IVAN, "Неизвестнов", status=1).stderr
    assert "is not withdrawn" in run("withdraw", exam.dir, IVAN, "--undo").stdout
    assert "withdrawn already" in run("withdraw", exam.dir, IVAN, IVAN).stdout
    assert run("log", exam.dir).stdout.count("is withdrawn") == 1
