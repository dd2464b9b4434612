"""A work that comes in several files or rows. Tasks 1, 2 and 3 are worth 4, 3 and 3 points."""

import pytest

from conftest import run, run_json
from inbox import ANNA, IVAN, PETR, RIGHT, follow, grade, send, typed
from inbox import known_exam  # noqa: F401 (a fixture)
from marking import gradebook, rows_of

HOUR = 3600


def part(*tasks, name=IVAN, **changed):
    """The answers to these tasks alone."""
    heading, *lines = typed(f"ФИО: {name}", **changed).splitlines()
    return "\n".join([heading, *(line for line in lines if int(line[0]) in tasks)]) + "\n"


def send_in_order(exam, *contents):
    for number, content in enumerate(contents):
        send(exam, f"{'abcde'[number]}.txt", content, age=(len(contents) - number) * HOUR)


def ivan(exam, status=0):
    return grade(exam, status)[0][0]


def use_rule(exam, rule):
    exam.edit("attempts = last", f"attempts = {rule}")


@pytest.mark.parametrize("rule", ["last", "first", "best"])
@pytest.mark.parametrize("gap", [0, HOUR], ids=["together", "one by one"])
def test_a_file_for_each_task_is_one_work(exam, rule, gap):
    use_rule(exam, rule)
    for task in (1, 2, 3):
        send(exam, f"{task}.txt", part(task), age=task * gap)
    assert ivan(exam) == ("graded", 10)


@pytest.mark.parametrize("rule, points", [("last", 7), ("first", 10), ("best", 10)])
def test_the_setting_picks_among_the_tries_at_one_task(exam, rule, points):
    use_rule(exam, rule)
    send_in_order(exam, part(1), part(2), part(2, _2_1="8"), part(3))
    assert ivan(exam) == ("graded", points)


@pytest.mark.parametrize("rule", ["last", "best"])
def test_a_whole_work_gives_way_to_later_files_that_answer_it_all(exam, rule):
    use_rule(exam, rule)
    send_in_order(exam, typed(_2_1="8"), part(1), part(2), part(3))
    assert ivan(exam) == ("graded", 10)


def test_one_corrected_task_is_asked_about_and_the_join_can_be_undone(exam):
    send_in_order(exam, typed(_2_1="8"), part(2))
    students, problems = grade(exam, 3)
    assert students[0] == ("review", 3) and "leaves 1.1, 1.2, 3.1, 3.2 blank" in problems
    assert "Decision 1:" in follow(problems, "10 of 10")
    assert ivan(exam) == ("graded", 10)
    run("undo", exam.dir, 1)
    assert ivan(exam, 3) == ("review", 3)
    follow(problems, "3 of 10")
    assert ivan(exam) == ("graded", 3)


def test_the_work_named_later_wins_and_follow_through_crosses_files(exam):
    send_in_order(exam, typed(_3_2="25%"), f"ФИО: {IVAN}\n3.1: 16\n")
    grade(exam, 3)
    run("choose", exam.dir, "--join", 1, 2)
    assert ivan(exam) == ("graded", 7.5)
    run("choose", exam.dir, "--join", 2, 1)
    assert ivan(exam) == ("graded", 9)


def test_a_later_row_with_one_task_is_asked_about(exam):
    send(exam, "form.csv", f"Отметка времени;ФИО;{';'.join(RIGHT)}\n"
                           f"20.10.2030 10:00:00;{IVAN};75%;разделяемая память;8;8;50%\n"
                           f"20.10.2030 10:20:00;{IVAN};;;4;;\n"
                           f"20.10.2030 10:00:00;{ANNA};75%;разделяемая память;;;\n"
                           f"20.10.2030 10:20:00;{ANNA};;;4;8;50%\n")
    students, problems = grade(exam, 3)
    assert students[:2] == [("review", 3), ("graded", 10)]
    follow(problems, "to join")
    assert ivan(exam) == ("graded", 10)


def test_under_first_a_later_fuller_work_is_asked_about(exam):
    use_rule(exam, "first")
    send_in_order(exam, part(1, 2), part(2, 3))
    students, problems = grade(exam, 3)
    assert students[0] == ("review", 7) and "10 of 10" in problems


@pytest.mark.parametrize("earlier, later, result", [
    (typed(_2_1="8"), part(2), ("review", 7)), (typed(), part(2, _2_1="8"), ("graded", 10)),
    (typed(_1_2="регистры", _2_1="8", _3_1="3", _3_2="1%"), part(1), ("graded", 4)),
], ids=["gains", "spoils", "adds only wrong answers"])
def test_under_best_a_join_is_offered_only_if_it_gains(exam, earlier, later, result):
    use_rule(exam, "best")
    send_in_order(exam, earlier, later)
    assert ivan(exam, None) == result


def test_two_tries_at_one_task_in_no_known_order_are_offered_with_the_other_tasks(exam):
    for name, content in {"a": part(1, 3), "b": part(2), "c": part(2, _2_1="8")}.items():
        send(exam, f"{name}.txt", content)
    follow(grade(exam, 3)[1], "7 of 10")
    assert ivan(exam) == ("graded", 7)


def test_a_file_that_comes_after_a_join_is_offered_with_it(exam):
    send_in_order(exam, part(1, 2, _2_1="8"), part(2))
    follow(grade(exam, 3)[1], "to join")
    send(exam, "late.txt", part(3))
    students, problems = grade(exam, 3)
    assert students[0] == ("review", 7)
    follow(problems, "to join")
    assert ivan(exam) == ("graded", 10)


def test_a_later_file_that_answers_nothing_is_no_attempt_but_a_photograph_waits(exam):
    send_in_order(exam, typed(), f"ФИО: {IVAN}\nЗадание 1\nЗадание 2\nЗадание 3\n")
    assert ivan(exam) == ("graded", 10)
    send(exam, "Варпов.jpg", b"\xff\xd8\xff\xe0")
    assert ivan(exam, 3) == ("review", 10)


def test_an_unreadable_answer_is_asked_about_once_in_its_own_file(exam):
    send_in_order(exam, part(2, _2_1="чепуха"), part(1, 3))
    found = run_json("grade", exam.dir, exam.dir.parent / "in", status=3)
    assert [problem["file"].rsplit("/")[-1] for problem in found["problems"]] == ["a.txt"]
    run("reread", exam.dir, 1, "2.1", "4")
    assert ivan(exam) == ("graded", 10)


def test_counting_a_part_as_it_is_keeps_the_other_parts(exam):
    send_in_order(exam, part(1), part(2) + "7.1: 8\n")
    follow(grade(exam, 3)[1], "as it is")
    assert ivan(exam) == ("graded", 7)


def test_another_variant_is_named_once_for_all_the_parts(exam):
    other = dict(name=PETR, _1_1="50%", _1_2="регистры", _2_1="16", _3_1="16", _3_2="25%")
    send_in_order(exam, *(part(task, **other) for task in (1, 2, 3)))
    grade(exam, 3)
    run("use-variant", exam.dir, 2, run("variant", PETR.replace("ё", "е")).stdout.strip())
    assert grade(exam)[0][2] == ("graded", 10)


@pytest.mark.parametrize("name", ["задание{}.txt", "Варпов_Задача №{} (1).txt", "zadanie_{}.txt",
                                  "task-{}-final.txt"])
def test_a_files_name_says_which_task_a_bare_answer_is_for(exam, name):
    for task, answer in enumerate(["75%, разделяемая память", "4", "8; 50%"], 1):
        send(exam, name.format(task), f"ФИО: {IVAN}\nОтвет: {answer}\n")
    assert ivan(exam) == ("graded", 10)


def test_files_that_differ_only_in_the_task_they_are_named_after_are_two(exam):
    for task in (2, 3):
        send(exam, f"задание{task}.txt", f"ФИО: {IVAN}\nОтвет: 8\n")
    grade(exam, None)
    sources = run_json("grade", exam.dir, status=None)["students"][0]["sources"]
    assert [source["labels"][0] for source in sources] == ["2.1", "3.1"]


def test_a_part_may_have_no_number_in_it(exam):
    send(exam, "задание1.txt", f"ФИО: {IVAN}\nОтвет: разделяемая память\n")
    send(exam, "rest.txt", part(2, 3))
    assert ivan(exam) == ("graded", 7)


def test_a_whole_work_may_be_named_after_an_assignment(exam):
    send(exam, "Задание 1.txt", f"ФИО: {IVAN}\n1) 75%, разделяемая память\n2) 4\n3) 8; 50%\n")
    assert ivan(exam) == ("graded", 10)


@pytest.mark.parametrize("name, text", [
    ("задание2.txt", "Задание 3\nОтвет: 4 транзакции"), ("решение.txt", "Ответ: 4"),
    ("задания 2-3.txt", "Ответ: 8"), ("задание 2 и 3.txt", "Ответ: 8")])
def test_an_answer_to_no_certain_task_is_not_marked_in_silence(exam, name, text):
    send(exam, "first.txt", part(1), age=HOUR)
    send(exam, name, f"ФИО: {IVAN}\n{text}\n")
    assert ivan(exam, 3) == ("review", 4)


def test_the_reports_name_the_files_of_a_joined_work(exam):
    send_in_order(exam, part(1, 3), part(2))
    found = run_json("grade", exam.dir, exam.dir.parent / "in", "--format", "txt")
    assert [(s["work"], s["file"].rsplit("/")[-1], s["labels"])
            for s in found["students"][0]["sources"]] == [
        (1, "a.txt", ["1.1", "1.2", "3.1", "3.2"]), (2, "b.txt", ["2.1"])]
    assert found["students"][1]["sources"] == []
    shown = " ".join(run("show", exam.dir, "000101").stdout.split())
    assert "counts for 1.1, 1.2, 3.1, 3.2" in shown and "counts for 2.1" in shown
    feedback, = (exam.dir / "results").rglob("*Варпов*.txt")
    assert "2.1 — из № 2 (b.txt)" in " ".join(feedback.read_text().split())


@pytest.mark.parametrize("works, said", [
    ([1], "at least two"), ([1, 1], "named twice"), ([1, 2], "different students"),
    ([1, 9], "no work numbered")])
def test_a_join_that_makes_no_sense_is_refused(exam, works, said):
    send_in_order(exam, typed(), typed(f"ФИО: {ANNA}"))
    grade(exam)
    refused = run("choose", exam.dir, "--join", *works, status=2 if len(works) < 2 else 1)
    assert said in refused.stderr
    assert "Decision" not in run("log", exam.dir).stdout


BARE = ["75%, разделяемая память", "4", "8 транзакций, 50%"]


def send_bare(exam, *names):
    for name, answer in zip(names, BARE):
        send(exam, name, f"ФИО: {IVAN}\nОтвет: {answer}\n")


@pytest.mark.parametrize("name", ["{}.txt", "з{}.txt", "№{}.txt", "Варпов_{}.txt"])
def test_a_bare_number_names_the_task_that_the_answers_suit(exam, name):
    send_bare(exam, *(name.format(task) for task in (1, 2, 3)))
    assert ivan(exam) == ("graded", 10)


@pytest.mark.parametrize("changed, points", [({}, 10), ({"_2_1": "8"}, 7)])
def test_a_whole_work_with_a_number_in_its_name_is_another_try(exam, changed, points):
    send(exam, "Варпов_1.txt", typed(_2_1="8"), age=HOUR)
    send(exam, "Варпов_2.txt", typed(**changed))
    assert ivan(exam) == ("graded", points)


def test_a_bare_number_gives_way_to_a_heading(exam):
    send(exam, "1.txt", part(1, 2))
    send(exam, "2.txt", f"ФИО: {IVAN}\nЗадание 3\nОтвет: 8; 50%\n")
    assert ivan(exam) == ("graded", 10)


@pytest.mark.parametrize("name", ["вариант 2.txt", "кр2.txt", "ответ (2).txt"])
def test_other_numbers_in_a_name_are_no_tasks(exam, name):
    send(exam, "first.txt", part(1, 3))
    send(exam, name, f"ФИО: {IVAN}\nОтвет: 4\n")
    assert ivan(exam, 3)[0] == "review"


@pytest.mark.parametrize("order", [1, -1], ids=["join first", "reread first"])
def test_an_answer_read_by_hand_outside_a_join_is_not_lost(exam, order):
    send_in_order(exam, part(1), f"ФИО: {IVAN}\nОтвет: 4\n", part(3))
    grade(exam, 3)
    for command, *words in [("choose", "--join", 1, 3), ("reread", 2, "2.1", "4")][::order]:
        run(command, exam.dir, *words, status=None)
    students, problems = grade(exam, 3)
    assert students[0] == ("review", 7)
    follow(problems, "to join")
    assert ivan(exam) == ("graded", 10)


def test_a_work_assigned_after_a_choice_is_asked_about(exam):
    send_in_order(exam, part(1, 3), "2.1: 4\n")
    grade(exam, 3)
    run("choose", exam.dir, 1, status=None)
    run("assign", exam.dir, 2, "000101", status=None)
    follow(grade(exam, 3)[1], "to join")
    assert ivan(exam) == ("graded", 10)


def test_a_join_takes_no_guess_over_a_certain_answer(exam):
    send_in_order(exam, part(1), f"ФИО: {IVAN}\nОтвет: 4\n", part(3))
    grade(exam, 3)
    run("choose", exam.dir, "--join", 1, 2, 3, status=None)
    students, problems = grade(exam, 3)
    assert students[0] == ("review", 7) and "1.2" not in problems.replace("1.1, 1.2", "")
    run("reread", exam.dir, 2, "2.1", "4")
    assert ivan(exam) == ("graded", 10)


def test_a_student_in_review_is_shown_no_grade(exam):
    send(exam, "a.txt", typed(), age=HOUR)
    grade(exam)
    said = run("grade", exam.dir, send(exam, "b.txt", part(2)), status=3).stdout
    assert "(10 of 10) → in review" in " ".join(said.split())
    assert rows_of(gradebook(exam).worksheets[0])[0]["Оценка"] == "на проверке"
    assert ";на проверке;" in (exam.dir / "results/gradebook.csv").read_text()
    assert "in review → grade 5" in " ".join(follow(grade(exam, 3)[1], "to join").split())
