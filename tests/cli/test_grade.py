"""`grade` on files as students send them."""

import datetime
import re
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pytest

from conftest import ROSTER, run, run_json
from inbox import ANNA, IVAN, RIGHT, docx, follow, grade, send, typed
from inbox import known_exam  # noqa: F401 (a fixture)
from marking import hand_in


def test_no_submissions_are_no_problem(exam):
    assert grade(exam) == ([("missing", 0)] * 4, "")
    assert (exam.dir / "results/gradebook.xlsx").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "koi8-r", "cp866"])
def test_typed_text_in_any_encoding(exam, encoding):
    send(exam, "a", typed().replace("\n", "\r\n").encode(encoding))
    assert grade(exam)[0][0] == ("graded", 10)


def test_grading_twice_changes_nothing(exam):
    send(exam, "a.txt", typed(_2_1="8"))
    first = grade(exam)
    before = {path: path.read_bytes() for path in exam.dir.rglob("*") if path.is_file()}
    assert grade(exam) == first and first[0][0] == ("graded", 7)
    assert before == {path: path.read_bytes() for path in exam.dir.rglob("*") if path.is_file()}


@pytest.mark.parametrize("threads", ["1", "8"])
def test_a_file_that_is_named_many_times_is_one_work(exam, monkeypatch, threads):
    monkeypatch.setenv("GPUEXAM_THREADS", threads)
    path = send(exam, "a.txt", typed())
    student = run_json("grade", exam.dir, *[path] * 20)["students"][0]
    assert (student["status"], student["points"]) == ("graded", 10)
    with closing(sqlite3.connect(exam.dir / "exam.db")) as record:
        assert record.execute("SELECT count(*) FROM files").fetchone() == (1,)


def test_the_record_keeps_a_file_that_is_gone(exam, tmp_path):
    path = send(exam, "a.txt", typed())
    grade(exam)
    path.unlink()
    assert run_json("grade", exam.dir)["students"][0]["grade"] == "5"
    run("show", exam.dir, "000101", "--files", tmp_path / "out")
    assert [file.read_text() for file in (tmp_path / "out").iterdir()] == [typed()]


@pytest.mark.parametrize("value, style", [
    (0.75, "0%"), (0.75, "General"), (75, "General"), (75, "0%"),
    (0.7500000000000001, "General"),
    (datetime.date(2030, 4, 3), "d-mmm"), ("48/64", "@")])
def test_a_form_whatever_excel_made_of_the_answer(exam, value, style):
    book = openpyxl.load_workbook(next(exam.dir.glob(f"papers/*{exam.students[0]['paper']}.xlsx")))
    for label, prompt, cell in book.active.iter_rows(max_col=3):
        if prompt.value == "ФИО" or label.value in RIGHT:
            cell.value = RIGHT.get(label.value, IVAN)
        if label.value == "1.1":
            cell.value, cell.number_format = value, style
    book.save(exam.dir.parent / "in/form.xlsx")
    assert grade(exam)[0][0] == ("graded", 10)


@pytest.mark.parametrize("label, text", [
    ("_2_1", "**4**"), ("_1_1", "7.5e1"), ("_2_1", "4 шт")])
def test_other_ways_to_write_the_right_number(exam, label, text):
    send(exam, "a.txt", typed(**{label: text}))
    hand_in(exam, {"000102": {**RIGHT, label[1:].replace("_", "."): text}})
    assert grade(exam)[0][:2] == [("graded", 10)] * 2


def test_a_number_in_two_words(exam):
    send(exam, "a.txt", typed(_3_1="двадцать шесть"))
    assert grade(exam)[0][0] == ("graded", 8)
    assert '"двадцать шесть", read as 26' in run("show", exam.dir, "000101").stdout


def test_a_word_file_with_working_in_a_moodle_archive(exam, tmp_path):
    with zipfile.ZipFile(tmp_path / "work.docx", "w") as document:
        document.writestr("word/document.xml", docx(
            "Контрольная работа", "В блоке 256 / 32 = 8 варпов.", "Задание 1.1 — 48/64 = 75 %.",
            "1.2) по разделяемой памяти", "2.1. Степень конфликта", "Шаг равен 4 словам.",
            "Ответ: четвёртая", "3,1 = 8 транзакций", "3.2: 0,5"))
    with zipfile.ZipFile(tmp_path / "in/all.zip", "w") as archive:
        archive.write(tmp_path / "work.docx", "Анна Блокова_77_assignsubmission_file_/кр.docx")
        archive.writestr("__MACOSX/._кр.docx", b"\0\5\26\7")
        archive.writestr("~$кр.docx", b"\1")
        archive.writestr("../../escape.txt", typed())
    assert grade(exam)[0][:2] == [("graded", 10)] * 2
    assert not list(tmp_path.parent.rglob("escape.txt"))


def test_a_bad_file_stops_nothing_and_is_repeated_until_it_is_settled(exam):
    send(exam, "good.txt", typed())
    send(exam, "broken.xlsx", b"PK\3\4" + bytes(40))
    students, problems = grade(exam, 3)
    assert students[0] == ("graded", 10) and "broken.xlsx" in problems
    run("grade", exam.dir, status=3)
    follow(problems, "gpuexam ignore")
    assert grade(exam)[1] == ""


def test_an_unquoted_decimal_comma_is_noticed_though_the_last_answer_is_blank(exam):
    send(exam, "a.csv", f"ФИО,1.1,1.2,2.1,3.1,3.2\n{IVAN},75,4,4,8,50\n{ANNA},0,75,4,4,8,\n")
    students, problems = grade(exam, 3)
    assert students[:2] == [("graded", 10), ("review", 0)] and "line 3" in problems


@pytest.mark.parametrize("option, tick, points", [
    ("4) разделяемая память", "{} +", 4), ("4) разделяемая память", "[x] {}", 4),
    ("Четвёртая степень", "{} ✓", 6), ("1) число варпов", "{} <-", 3), ("", "", 3)])
def test_an_option_ticked_on_the_paper_is_its_answer(exam, option, tick, points):
    run("generate", exam.dir, "--format", "txt")
    paper = next(exam.dir.glob(f"papers/*{exam.students[0]['paper']}.txt")).read_text()
    paper = paper.replace("1.1: ____________________", "1.1: 75%")
    send(exam, f"{IVAN}.txt", paper.replace(option, tick.format(option)))
    assert grade(exam)[0][0] == ("graded", points)


def test_two_answers_to_one_label_go_to_review(exam):
    send(exam, "a.txt", typed() + "2.1: 8\n")
    students, problems = grade(exam, 3)
    assert students[0] == ("review", 7) and "line 4" in problems and "line 7" in problems
    follow(problems, "2.1 4")
    assert grade(exam)[0][0] == ("graded", 10)


@pytest.mark.parametrize("heading", [
    "ФИО: иван варпов", "ФИО: Варпов И. Н.", "Зачётка: 101", "Email: VARPOV@example.org"])
def test_one_clue_that_fits_one_student_is_enough(exam, heading):
    send(exam, "a.txt", typed(heading))
    assert grade(exam)[0][0] == ("graded", 10)


@pytest.mark.parametrize("heading", ["ФИО: Варпев Иван Нитевич", f"ФИО: {IVAN}\nЗачётка: 000102"])
def test_a_near_miss_or_a_disagreement_is_never_guessed(exam, heading):
    send(exam, "a.txt", typed(heading))
    students, problems = grade(exam, 3)
    assert students[0] == ("review", 0) and all(points == 0 for _, points in students)
    follow(problems, f"if it is {IVAN}")
    assert grade(exam)[0][:2] == [("graded", 10), ("missing", 0)]


def test_namesakes_are_never_merged(exam):
    exam.generate(ROSTER + f"{IVAN},ГП-2,000105,\n")
    send(exam, "a.txt", typed())
    students, problems = grade(exam, 3)
    assert students[0] == students[4] == ("review", 0) and problems.count("gpuexam assign") == 2
    send(exam, "a.txt", typed(f"ФИО: {IVAN}\nГруппа: ГП-2"))
    students, _ = grade(exam)
    assert (students[0], students[4]) == (("missing", 0), ("graded", 10))


def test_the_variant_of_a_name_without_its_dots_is_flagged_with_both_scores(exam):
    send(exam, "a.txt", typed("ФИО: Регистров Петр Кэшевич", _1_1="50", _1_2="регистры", _2_1="16",
                              _3_1="16", _3_2="25"))
    students, problems = grade(exam, 3)
    assert students[2][0] == "review" and "10 of 10" in problems
    assert "grade 5" in follow(problems, "10 of 10")
    assert grade(exam)[0][2] == ("graded", 10)


@pytest.mark.parametrize("rule, points", [("first", 9), ("last", 7), ("best", 10)])
def test_the_setting_says_which_attempt_counts(exam, rule, points):
    exam.edit("attempts = last", f"attempts = {rule}")
    send(exam, "c.txt", typed(_1_2="регистры"), age=9000)
    send(exam, "a.txt", typed(), age=6000)
    send(exam, "b.txt", typed(_2_1="8"))
    assert grade(exam)[0][0] == ("graded", points)


def test_attempts_in_no_known_order_are_asked_about(exam):
    send(exam, "a.txt", typed())
    send(exam, "b.txt", typed(_2_1="8"))
    students, problems = grade(exam, 3)
    assert students[0][0] == "review"
    follow(problems, "7 of 10")
    assert grade(exam)[0][0] == ("graded", 7)


def test_going_back_to_earlier_answers_is_asked_about_and_a_moved_folder_is_not(exam, tmp_path):
    send(exam, "1.txt", typed(), age=9000)
    send(exam, "2.txt", typed(_2_1="8"), age=6000)
    assert grade(exam)[0][0] == ("graded", 7)
    (tmp_path / "in").rename(tmp_path / "moved")
    assert run_json("grade", exam.dir, tmp_path / "moved")["students"][0]["points"] == 7
    (tmp_path / "in").mkdir()
    send(exam, "3.txt", typed())
    follow(grade(exam, 3)[1], "10 of 10")
    assert grade(exam)[0][0] == ("graded", 10)


def test_follow_through_earns_its_share(exam):
    send(exam, "a.txt", typed(_3_1="16", _3_2="25%"))
    assert grade(exam)[0][0] == ("graded", 7.5)
    exam.edit("follow-through = 50", "follow-through = 0")
    assert grade(exam)[0][0] == ("graded", 7)


def test_a_photograph_is_listed_under_its_student_and_marked_in_a_workbook(exam):
    send(exam, "Блокова.jpg", b"\xff\xd8\xff\xe0" + bytes(100))
    students, problems = grade(exam, 3)
    assert students[1] == ("review", 0) and "Блокова.jpg" in problems
    book = openpyxl.load_workbook(exam.dir / "results/marks.xlsx")
    sheet = book["Баллы вручную"]
    header = next(row for row in sheet.iter_rows() if "1.1" in [c.value for c in row])
    row = next(row for row in sheet.iter_rows() if ANNA in [c.value for c in row])
    for title, cell in zip(header, row):
        cell.value = {"1.1": 3, "1.2": 1, "2.1": 1.5}.get(title.value, cell.value)
    book.save(exam.dir / "results/marks.xlsx")
    assert grade(exam)[0][1] == ("graded", 5.5)


def test_an_old_override_does_not_silently_spoil_a_new_attempt(exam):
    send(exam, "a.txt", typed(_2_1="чепуха"), age=5000)
    follow(grade(exam, status=3)[1], "to give none")
    send(exam, "b.txt", typed(_2_1="8"), age=2500)
    assert grade(exam)[0][0] == ("graded", 7)
    send(exam, "c.txt", typed())
    students, problems = grade(exam, status=3)
    assert students[0] == ("review", 7)
    follow(problems, "full marks")
    assert grade(exam)[0][0] == ("graded", 10)


def test_a_name_corrected_in_a_file_leaves_no_mark_with_the_other_student(exam):
    send(exam, "a.txt", typed(f"ФИО: {ANNA}"), age=5000)
    grade(exam)
    send(exam, "a.txt", typed())
    students, problems = grade(exam, status=3)
    assert students[:2] == [("graded", 10), ("review", 10)]
    follow(problems, "gpuexam ignore")
    assert grade(exam)[0][:2] == [("graded", 10), ("missing", 0)]


def test_a_moodle_folder_may_start_with_the_group(exam):
    folder = f"{exam.students[0]['group']}-Иван Варпов_12_assignsubmission_file_"
    with zipfile.ZipFile(exam.dir.parent / "in/all.zip", "w") as archive:
        archive.writestr(f"{folder}/ответы.txt", typed(""))
    assert grade(exam)[0][0] == ("graded", 10)


def test_an_appeal(exam):
    send(exam, "a.txt", typed(_1_1="62,5", _2_1="8"))
    assert grade(exam)[0][0] == ("graded", 4)
    said = run("override", exam.dir, "Варпов", "2.1", "1,5", "--reason", "описка").stdout
    assert "grade 2 (4 of 10) → grade 3 (5.5 of 10)" in said and "описка" in said
    run("accept", exam.dir, "1.1", "62.5%", "--student", "000101")
    assert grade(exam)[0][0] == ("graded", 8.5)
    run("void", exam.dir, "3")
    first = run_json("grade", exam.dir)["students"][0]
    assert (first["points"], first["max_points"], first["grade"]) == (5.5, 7, "4")
    run("undo", exam.dir, "3", "2")
    assert grade(exam)[0][0] == ("graded", 5.5)

    shown = run("show", exam.dir, "000101").stdout
    assert all(part in shown for part in ("10240", '"62,5"', "key: 75%", "описка", "a.txt"))
    assert run("log", exam.dir).stdout.count("Decision") >= 3


@pytest.mark.parametrize("words, cause", [
    ("override 000101 2.1 4 --reason r", "from 0 to 3"),
    ("override 000101 2.1 1 9.9 1 --reason r", "9.9"),
    ("override Никтов 2.1 1 --reason r", "Никтов"),
    ("assign 7 000101", "7"),
    ("undo 1", "1"),
])
def test_a_wrong_decision_leaves_the_record_alone(exam, words, cause):
    command, *rest = words.split()
    assert cause in run(command, exam.dir, *rest, status=1).stderr
    assert "Decision" not in run("log", exam.dir).stdout


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("personal", [[], ["--personal"]])
@pytest.mark.parametrize("filled", [True, False])
def test_the_text_paper_itself_may_be_filled_in(new_exam, language, personal, filled):
    exam = new_exam("--preset", "full", "--lang", language, *personal).generate(formats="txt")
    student = exam.students[0]
    papers = run_json("solve", exam.dir, "--gpu", "off")["papers"]
    key = next(paper for paper in papers if paper["paper"] == student["paper"])
    answers = [answer for task in key["tasks"] for answer in task["answers"]]
    text = next((exam.dir / "papers").rglob(f"*{student['paper']}*.txt")).read_text()
    text = re.sub(r"^(ФИО|Name) _+", rf"\1 {student['name']}", text, flags=re.M)
    for answer in answers if filled else answers[:1]:
        text = text.replace(f" {answer['label']}: _", f" {answer['label']}: {answer['value']} _")
    path = exam.dir.parent / "work.txt"
    path.write_text(text)
    marked = run_json("grade", exam.dir, path)["students"][0]
    assert marked["status"] == "graded"
    assert marked["points"] > 0 and (marked["points"] == marked["max_points"]) == filled


@pytest.mark.parametrize("conclusion", ["8,50%", "8,50,0%", "8 транзакций, потери 50%"])
def test_an_answer_that_may_mean_two_things_is_not_marked(exam, conclusion):
    send(exam, "a.txt", f"ФИО: {IVAN}\nЗадание 3\nОтвет: {conclusion}\n")
    assert grade(exam, 3)[0][0][0] == "review"


def test_a_class_list_among_the_works_is_nobodys(exam):
    send(exam, "a.txt", typed())
    names = [f"{n}. {student['name']}" for n, student in enumerate(exam.students, 1)]
    send(exam, "список.docx", docx("Список группы", *names, "Всего 4"))
    students, problems = grade(exam, 3)
    assert students[0] == ("graded", 10) and "looks like a class list" in problems
