"""The course. Every expected figure is worked out by hand, beside the assertion or above it."""
import csv
import re
import shutil
import sqlite3

import openpyxl
import pytest

import moodle
from conftest import ROSTER, Exam, made_once, run, run_json
from test_moodle_assignment import download, worksheet

VARPOV, BLOKOVA, REGISTROV, YADROVA = "000101", "000102", "000103", "000104"
TASKS = "[task 1]\nkind = peak\npoints = 30\n[scale]\n5 = 85\n3 = 50\n2 = 0\n"
SCALE = "[scale]\n5 = 85\n4 = 70\n3 = 50\n2 = 0\n"
TEST = "[part test]\nexam = test\nweight = 70\n"
QUIZ = "[part quiz]\ntable = quiz.csv\ncolumn = Опрос\nmax = 20\nweight = 30\n"
MOODLE = """\
Имя,Фамилия,"Индивидуальный номер",Отдел,"Адрес электронной почты","Тест:Опрос (Значение)",\
"Итоговая оценка за курс (Значение)"
"Иван Нитевич",Варпов,000101,,varpov@example.org,10.00,1
Анна,Блокова,,,blokova@example.org,"85,00 %",1
"Петр Кэшевич",Регистров,103,,,20.00,1
"Мария Потоковна",Ядрова,000104,,yadrova@example.org,-,1
"""


def give(exam, shares):
    """Gives students by id these shares of each answer's 10 points."""
    answers = exam.answers()
    for student, share in shares.items():
        for label in answers[student]:
            run("override", exam.dir, student, label, 10 * share,
                "--reason", "oral")


@pytest.fixture
@made_once
def test(new_exam):
    """Out of 30: Варпов 30, Блокова 18, Регистров 6, and Ядрова has handed in nothing."""
    exam = new_exam(name="test")
    (exam.dir / "exam.ini").write_text("[exam]\ntitle = Контрольная\nsecret = test\n" + TASKS)
    exam.generate()
    give(exam, {VARPOV: 1, BLOKOVA: 0.6, REGISTROV: 0.2})
    return exam


def course(test, parts, table=MOODLE, status=0, head=""):
    folder = test.dir.parent
    (folder / "course.ini").write_text(f"[course]\ntitle = Курс\n{head}{parts}{SCALE}")
    (folder / "quiz.csv").write_text(table)
    if status == 1:
        return run("course", folder, status=1).stderr
    result = run_json("course", folder, status=status)
    return {**{student["id"]: student for student in result["students"]}, **result}


def ends(result, *students):
    return [(result[s]["status"], result[s]["percent"], result[s]["grade"]) for s in students]


def test_an_exam_and_moodles_column_make_one_grade(test):
    before = (test.dir / "exam.db").read_bytes()
    result = course(test, TEST + QUIZ)
    assert ends(result, VARPOV, BLOKOVA, REGISTROV, YADROVA) == [
        ("graded", 85, "5"),  # 70 + 15, just on the threshold
        ("graded", 67.5, "3"),  # 42 + 25.5
        ("graded", 44, "2"),  # 14 + 30
        ("owes", 0, None),
    ]
    assert result["problems"] == []
    assert (test.dir / "exam.db").read_bytes() == before
    text = (test.dir.parent / "results/course.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.reader(text.splitlines(), delimiter=";"))
    assert rows[1][3:] == ["60", "85", "67,5", "да", "3"]
    assert rows[4][3:] == ["долг", "долг", "0", "пока нет: долг", "задолженность"]
    assert 'owes "test"; owes "quiz"' in run("course", test.dir.parent).stdout


def test_a_least_mark_bars_and_a_debt_can_become_a_zero(test):
    result = course(test, TEST + "least = 60\nmissing = zero\n" + QUIZ + "missing = zero\n")
    assert ends(result, BLOKOVA, REGISTROV, YADROVA) == [
        ("graded", 67.5, "3"), ("not-admitted", 44, None), ("not-admitted", 0, None)]


@pytest.mark.parametrize("cell, state", [
    ("", "owed"), ("—", "owed"), ("Неявка", "owed"), ("н/я", "owed"), ("0", "marked"),
    ("зачёт", "review"), ("21", "review"), ("-3", "review"), ("#DIV/0!", "review"),
])
def test_a_cell_is_a_zero_only_when_it_says_so(test, cell, state):
    result = course(test, TEST + QUIZ, MOODLE.replace("10.00", cell), 3 * (state == "review"))
    assert result[VARPOV]["parts"]["quiz"]["status"] == state
    assert result[VARPOV]["percent"] == (None if state == "review" else 70)


NAMES = "ФИО;Опрос\nВарпов И. Н.;10\nБлокава Анна Сеточная;4\nРегистров Пётр;20\nЯдрова Мария;0\n"


def test_a_misspelt_row_waits_for_the_lecturer(test):
    parts = TEST + QUIZ + "unlisted = missing\nmissing = zero\n"
    result = course(test, parts, NAMES, status=3)
    assert ends(result, VARPOV, BLOKOVA) == [("graded", 85, "5"), ("pending", None, None)]
    problem = result["problems"][0]
    assert [student["id"] for student in problem["suggested"]] == [BLOKOVA]
    line = re.search(r'write "(.*?)"', problem["message"])[1]
    result = course(test, f"{parts}[match quiz]\n{line}\n", NAMES)
    assert ends(result, BLOKOVA) == [("graded", 48, "2")]  # 42 + 6


@pytest.mark.parametrize("table", [
    MOODLE + '"Иван Нитевич",Варпов,000101,,varpov@example.org,3,1\n',
    MOODLE.replace('"Иван Нитевич",Варпов', "Олег,Чужой").replace("varpov@example.org", ""),
    MOODLE.replace("Варпов,000101,,varpov", "Варпов,000999,,other"),
    re.sub(".*Варпов.*\n", "", MOODLE),
], ids=["twice", "his id with another name", "his name with another id", "no row"])
def test_a_doubtful_match_gives_no_grade(test, table):
    result = course(test, TEST + QUIZ + "missing = zero\n", table, status=3)
    assert ends(result, VARPOV, BLOKOVA) == [("pending", None, None), ("graded", 67.5, "3")]


def test_a_stranger_is_left_out_or_joins(test):
    table = MOODLE + "Олег,Чужой,000200,,,5,1\n"
    row = course(test, TEST + QUIZ, table, status=3)["problems"][0]["row"]
    assert len(course(test, f"{TEST}{QUIZ}[match quiz]\n{row} = -\n", table)["students"]) == 4
    result = course(test, f"{TEST}unlisted = missing\n{QUIZ}[match quiz]\n{row} = +\n", table)
    assert ends(result, "000200") == [("owes", 7.5, None)]


def test_two_exams_know_a_student_by_different_details(test, new_exam):
    lab = new_exam(name="lab")
    shutil.copy(test.dir / "exam.ini", lab.dir)
    lab.generate(ROSTER.replace("Варпов Иван Нитевич", "Иван Варпов") + "Новиков Ян,ГП-2,000105,\n")
    give(lab, {VARPOV: 0.5})
    result = course(test, TEST + "[part lab]\nexam = lab\nweight = 140\n", status=3)
    assert ends(result, VARPOV, BLOKOVA, "000105") == [
        ("graded", 66.67, "3"), ("owes", 20, None), ("pending", None, None)]


def test_a_work_with_no_owner_keeps_an_absence_from_being_a_zero(test, tmp_path):
    (tmp_path / "work.txt").write_text("1.1: 5\n")
    run("grade", test.dir, tmp_path / "work.txt", status=3)
    result = course(test, TEST + "missing = zero\n", status=3)
    assert ends(result, VARPOV, YADROVA) == [("graded", 100, "5"), ("pending", None, None)]


def test_someone_withdrawn_is_no_problem(test):
    run("withdraw", test.dir, YADROVA)
    assert YADROVA not in course(test, TEST + QUIZ)


def test_each_rule_for_a_retake(test):
    retake = Exam(test.dir.parent / "test-2")
    test.retake("test-2")
    retake.students = run_json("generate", retake.dir, retake.dir / "roster.csv",
                               "--format", "none")["students"]
    give(retake, {REGISTROV: 0.1, YADROVA: 0.9})
    for rule, percents in [("best", [100, 20, 90]), ("last", [100, 10, 90]),
                           ("capped\nretake-cap = 69", [100, 20, 69])]:
        result = course(test, f"{TEST}retake = test-2\nretake-rule = {rule}\n")
        assert [result[s]["percent"] for s in (VARPOV, REGISTROV, YADROVA)] == percents

    ini = test.dir.parent / "course.ini"
    assert "exists already" in run("course", ini.parent, "--init", status=1).stderr
    ini.unlink()
    run("course", ini.parent, "--init")
    assert "exam = test\nweight = 1\nretake = test-2\n" in ini.read_text()
    assert run_json("course", ini.parent)["students"][3]["percent"] == 90


def test_a_draft_has_the_exams_heading_and_no_backup(test):
    heading = "university = СТУ\ndepartment = ВС\nsemester = осень\nlecturer = Орлов П. С.\n"
    test.edit("[scale]", f"[sheet]\n{heading}date = 28.12.2026\n[scale]")
    folder = test.dir.parent
    for name in "backup", "zapas":
        run("backup", test.dir, folder / name)
    told = run("course", folder, "--init").stderr
    assert "backup is left out" in told and "zapas is left out" in told
    text = (folder / "course.ini").read_text()
    assert re.findall(r"^exam = (.*)", text, re.M) == ["test"]
    assert set(heading.splitlines()) < set(text.splitlines()) and "28.12" not in text
    run("course", folder, status=None)
    sheet = openpyxl.load_workbook(next((folder / "results/sheets").glob("*.xlsx"))).active
    assert "Орлов П. С." in str(list(sheet.values))


def test_late_work_needs_a_known_time(test, tmp_path):
    answers = test.answers()[YADROVA]
    lines = "".join(f"{label}: {value}\n" for label, value in answers.items())
    (tmp_path / "work.txt").write_text("ФИО: Ядрова Мария Потоковна\n" + lines)
    run("grade", test.dir, tmp_path / "work.txt")

    def percent(more="", deadline="2020-06-01 18:00", status=0):
        parts = f"{TEST}late-cost = 25\ndeadline = {deadline}\n{more}"
        return course(test, parts, status=status, head="time-zone = UTC+3\n")[YADROVA]["percent"]

    assert percent(deadline="2099-06-01 18:00") == 100
    assert percent(status=3) is None
    assert percent("untimed = on-time\n") == 100
    assert percent(f"[late test]\n{YADROVA} = yes\n") == 75

    # As if the site had taken it at 18:00:01 Moscow time, and then with a day's extension.
    received = 1591023601
    with sqlite3.connect(test.dir / "exam.db") as db:
        number, = db.execute("SELECT number FROM students WHERE id = ?", [YADROVA]).fetchone()
        db.execute("UPDATE files SET sender = ?, received = ?", [number, received])
    assert percent() == 75
    assert percent(deadline="2020-06-01 18:01") == 100
    with db:
        db.execute("INSERT INTO extensions VALUES (?, ?)", [number, received + 86400])
    db.close()
    assert percent() == 100


def test_moodles_times_are_on_the_courses_clock(test, new_exam):
    quiz = new_exam(name="online")
    shutil.copy(test.dir / "exam.ini", quiz.dir)
    question = next(iter(moodle.export(quiz.generate(), 1).values()))[0]
    solved = [(question, question.right())]
    run("grade", quiz.dir, moodle.write_report(quiz.dir.parent / "report.csv", [
        moodle.attempt("Варпов Иван Нитевич", "varpov@example.org", solved, "1 июня 2020  18:00"),
        moodle.attempt("Блокова Анна", "blokova@example.org", solved, "1 июня 2020  18:01")]))
    part = "[part online]\nexam = online\nweight = 1\nlate-cost = 20\ndeadline = 01.06.2020 18:00\n"
    result = course(test, part, head="time-zone = UTC+3\n")
    assert ends(result, VARPOV, BLOKOVA) == [("graded", 100, "5"), ("graded", 80, "4")]
    assert result[BLOKOVA]["parts"]["online"]["note"] == (
        "late (2020-06-01 18:01, due 2020-06-01 18:00): less 20%")


def test_an_assignments_worksheet_says_who_was_late(test, new_exam):
    lab = new_exam(name="lab")
    shutil.copy(test.dir / "exam.ini", lab.dir)
    right = lab.generate().answers()
    people = [(1, "Иван Варпов", "varpov@example.org", True),
              (2, "Анна Блокова", "blokova@example.org", True)]
    run("grade", lab.dir, worksheet(lab, people=people, edit=("14:17", "14:18")),
        download(lab, {"Иван Варпов_1": right[VARPOV], "Анна Блокова_2": right[BLOKOVA]}))
    part = "[part lab]\nexam = lab\nweight = 1\nlate-cost = 20\ndeadline = 2020-12-26 14:17\n"
    result = course(test, part, head="time-zone = UTC+3\n")
    assert ends(result, VARPOV, BLOKOVA) == [("graded", 80, "4"), ("graded", 100, "5")]


IVANOVS = "ФИО,Группа,Зачётка\nИванов Иван Ильич,ИУ-41,000201\nИванов Иван Ильич,ИУ-42,000202\n"
HEADER = ["№", "Фамилия И.О.", "Итого"]


def attendance(folder, sheets, match="", status=0):
    """Each sheet is its name and its rows. Returns the two Ivanovs' percents, and the problems."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "att.xlsx")
    (folder / "class.csv").write_text(IVANOVS)
    (folder / "course.ini").write_text(
        "[course]\ntitle = Курс\nroster = class.csv\n[part att]\ntable = att.xlsx\n"
        f"column = Итого\nmax = 16\nweight = 1\n[match att]\n{match}{SCALE}")
    result = run_json("course", folder, status=status)
    return ([student["percent"] for student in result["students"]],
            [problem["message"] for problem in result["problems"] if problem.get("row")])


def ivanov(points, *title):
    return [list(title), HEADER, [1, "Иванов И.И.", points]]


@pytest.mark.parametrize("sheets", [
    [("ИУ-41", ivanov(16)), ("иу 42", ivanov(12))],
    [("Лист1", ivanov(16, "Посещаемость, группа ИУ-41")), ("Лист2", ivanov(12, "ИУ-42"))],
    [("Октябрь", ivanov(16, "Группа ИУ-41") + [["Группа ИУ-42"], [1, "Иванов И.И.", 12]])],
], ids=["names of sheets", "titles", "one sheet"])
def test_a_heading_tells_namesakes_apart_and_totals_are_no_students(tmp_path, sheets):
    totals = [[None, "Присутствовало", 2], [None, "Средний балл", 14],
              ["Итого по списку:", None, 28]]
    sheets = [(name, rows + totals) for name, rows in sheets]
    for order in sheets, sheets[::-1]:
        assert attendance(tmp_path, order) == ([100, 75], [])


def test_a_settled_row_stays_settled_when_sheets_move(tmp_path):
    sheets = [("Утро", ivanov(16)), ("Вечер", ivanov(12))]
    _, problems = attendance(tmp_path, sheets, status=3)
    assert [re.search('write "(.*?)"', each)[1] for each in problems] == [
        "Иванов И.И., Утро = STUDENT", "Иванов И.И., Вечер = STUDENT"]
    assert "000201" in problems[0] and "000202" in problems[0]

    match = "Иванов И.И., Утро = 000201\nИванов И.И., Вечер = 000202\n"
    for order in sheets, sheets[::-1]:
        assert attendance(tmp_path, order, match) == ([100, 75], [])
    percents, problems = attendance(tmp_path, sheets, match.replace("202", "201"), status=3)
    assert percents == [None, None]
    assert ["two rows name one student" in each for each in problems] == [True, True]


def test_rows_that_differ_only_in_their_place_are_given_to_nobody(tmp_path):
    sheets = [("Все", ivanov(16) + [[2, "Иванов И.И.", 12], [3, "Средний Иван", 1]])]
    percents, problems = attendance(tmp_path, sheets, "Иванов И.И., Все = 000201\n", status=3)
    assert percents == [None, None]
    assert ["nothing in the row" in each for each in problems] == [True, True, False]


@pytest.mark.parametrize("head, printed", [
    ("", "Сеткина Анна Сеточная"), ("roster = test-roster.csv\n", "Блокова Анна Сеточная")])
def test_a_new_surname_under_the_same_id_and_email(test, new_exam, head, printed):
    lab = new_exam(name="lab")
    shutil.copy(test.dir / "exam.ini", lab.dir)
    give(lab.generate(ROSTER.replace("Блокова", "Сеткина")), {BLOKOVA: 1})
    parts = TEST + "[part lab]\nexam = lab\nweight = 100\n" + QUIZ
    for name in "Сеткина Анна", "Блокова А. С.", "Сеткина (Блокова) А.С.":
        result = course(test, parts, NAMES.replace("Блокава Анна Сеточная", name), head=head)
        assert ends(result, BLOKOVA) == [("graded", 74, "4")]  # (42 + 100 + 6) / 2
    sheet = openpyxl.load_workbook(test.dir.parent / "results/sheets/ГП-1.xlsx").active
    assert [row[1] for row in sheet.values if BLOKOVA in row] == [printed]
    note = run("course", test.dir.parent).stderr
    assert "Блокова Анна" in note and "Сеткина Анна" in note and "The sheets have" in note


def test_a_classmates_name_outweighs_an_id_and_an_email(test):
    table = re.sub(".*Блокова.*\n", "", MOODLE).replace('"Иван Нитевич",Варпов', "Анна,Блокова")
    result = course(test, TEST + QUIZ, table, status=3)
    assert ends(result, VARPOV, BLOKOVA) == [("pending", None, None)] * 2


def test_a_class_list_and_an_exam_that_is_still_to_come(test, new_exam):
    new_exam(name="final")
    final = "[part final]\nexam = final\nweight = 30\nmissing = zero\n"
    result = course(test, TEST + final, head="roster = test-roster.csv\n")
    assert ends(result, VARPOV) == [("owes", 70, None)]


@pytest.mark.parametrize("parts, said", [
    (TEST + "wieght = 1\n", "course.ini:6: \"wieght\" is not known here; did you mean weight?"),
    (TEST + "retake-rule = capped\n", "course.ini:3: retake-rule = capped and retake-cap"),
    (TEST + "late-cost = 10\n", "course.ini:3: late-cost needs a deadline"),
    (TEST + "[part b]\nexam = b\nweight = 1\nretake = ./test/\n",
     "course.ini:3: test is the exam of [part test], and is used again in [part b]"),
    (TEST + "[part b]\nexam = test\nweight = 1\n", "is used again in [part b]"),
    (TEST.replace("= test", "= nowhere"), "nowhere"),
    (QUIZ.replace("Опрос", "Зачёт"), 'no column "Зачёт"; there are: Имя; Фамилия'),
    (QUIZ.replace("Опрос", "Значение"), "fits both"),
    (QUIZ.replace("max = 20\n", ""), 'quiz.csv, row 2: "10.00" is not a percentage'),
    (TEST + QUIZ + "[match quiz]\nБлокова Анна, blokova@example.org = Никто\n",
     'course.ini:12: the course has no student "Никто"'),
])
def test_a_mistake_in_the_settings_is_named(test, parts, said):
    assert said in course(test, parts, status=1)
    assert not (test.dir.parent / "results").exists()
