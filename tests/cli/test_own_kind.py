"""A lecturer's task file gets all that a built-in kind gets."""

import collections
import re
import zipfile
from fractions import Fraction

import pytest

import moodle
from conftest import invented_roster, made_once, run, run_json
from marking import gradebook, hand_in, rows_of
from own_tasks import png

TASK = """\
[задача]
название = Копирование кадров

[параметры]
объём = 10..90 шаг 5
скорость = 0; 4; 8; 12,5
n = 3..9

[ограничения]
объём > 10

[текст]
Кадр объёмом {{объём}} МБ копируется со скоростью {{скорость}} ГБ/с. Кадров: {{n}}.

[ответ кадр]
вопрос = Сколько длится копирование одного кадра?
формула = объём / скорость
единица = мс
допуск = 1%
слова = задержк*
ошибка = объём * скорость : Объём умножен на {{скорость}} <b>вместо</b> деления.

[ответ всего]
вопрос = Каково суммарное время?
формула = кадр * n
единица = мс
допуск = 0,1
ошибка = кадр * 4 : Кадров не четыре.

[ответ трафик]
вопрос = Каков трафик?
тип = целое
единица = МБ
формула = объём * n

[ответ успеет]
вопрос = Хватит ли 30 мс?
тип = выбор
варианты = хватит; не хватит
формула = если(всего <= 30; 1; 2)

[решение]
Один кадр: {{объём}} / {{скорость}} = {{кадр}} мс.
"""
VARPOV, BLOKOVA = "000101", "000102"
RIGHT, WRONG, FOLLOWS = "верно", "неверно", "верно с учётом прежней ошибки"
UNREAD = "не прочитано"


def set_task(exam, text=TASK, more=""):
    (exam.dir / "tasks").mkdir(exist_ok=True)
    (exam.dir / "tasks/кадры.txt").write_text(text)
    ini = exam.dir / "exam.ini"
    settings = ini.read_text()
    first, last = settings.index("\n[task 1]"), settings.index("\n[grading]")
    ini.write_text(f"{settings[:first]}\n[task 1]\nkind = кадры\npoints = 4\n{more}"
                   f"{settings[last:]}")
    return exam


@pytest.fixture
@made_once
def exam(new_exam):
    return set_task(new_exam("--personal")).generate()


@pytest.fixture
@made_once
def pinned(new_exam):
    """Everyone has 50 / 4 = 12.5 ms for a frame, 37.5 ms and 150 MB in all."""
    exam = set_task(new_exam(), more="table = table.csv\n")
    exam.edit("variants = 20", "variants = 1")
    (exam.dir / "table.csv").write_text("Вариант,объём,скорость,n\n1,50,4,3\n")
    return exam.generate()


def verdicts(exam):
    """Each student's, by surname, as the gradebook has them."""
    found = collections.defaultdict(list)
    for row in rows_of(gradebook(exam)["Ответы"]):
        found[row["ФИО"].split()[0]].append(row["Итог"])
    return found


def test_draws_are_fair_and_their_keys_right(new_exam):
    papers = set_task(new_exam("--personal")).generate(invented_roster(60)).papers()
    assert len(papers) >= 60
    for paper in papers.values():
        task, = paper["tasks"]
        size, speed, n = (Fraction(task["params"][name]) for name in ("объём", "скорость", "n"))
        assert size > 10 and speed != 0 and n != 4
        values = [answer["value"].replace(",", ".") for answer in task["answers"]]
        assert [*map(Fraction, values[:3])] == [size / speed, size / speed * n, size * n]


def test_marks_follow_through_and_mistakes(pinned):
    hand_in(pinned, {
        VARPOV: {"1.1": "12,625 мс", "1.2": "37.4 ms", "1.3": "150 мегабайт", "1.4": "не хватит"},
        BLOKOVA: {"1.1": "200", "1.2": "600", "1.3": "150 байт", "1.4": "1"},
        "000103": {"1.1": "0,0125 с", "1.2": "37,39", "1.3": "150", "1.4": "2"},
        "000104": {"1.1": "5", "1.2": "15", "1.3": "150", "1.4": "хватит"}}, status=3)
    marks = verdicts(pinned)
    assert marks["Варпов"] == [RIGHT] * 4
    assert marks["Блокова"] == [WRONG, FOLLOWS, UNREAD, WRONG]
    assert marks["Регистров"] == [UNREAD, WRONG, RIGHT, RIGHT]
    assert marks["Ядрова"] == [WRONG, FOLLOWS, RIGHT, FOLLOWS]

    feedback = next((pinned.dir / "results").rglob("*Блокова*.html")).read_text()
    assert "Объём умножен на 4 &lt;b&gt;вместо" in feedback and "50 / 4 = 12,5 мс" in feedback
    assert "[мс] Допустимая погрешность — 1%." in feedback
    cells = [cell for sheet in gradebook(pinned) for row in rows_of(sheet) for cell in row.values()]
    assert "Объём умножен на скорость <b>вместо</b> деления." in cells


def test_a_work_in_free_form(pinned, tmp_path):
    works = {"Варпов Иван Нитевич": "12,5 мс", "Блокова Анна Сеточная": "0,0125 с",
             "Регистров Пётр Кэшевич": "12500 мкс", "Ядрова Мария Потоковна": "14 мс"}
    for name, delay in works.items():
        (tmp_path / f"{name}.txt").write_text(
            f"{name}\nЗадание 1\nТрафик составляет 150 МБ. Суммарное время равно 37,5 мс.\n"
            f"Задержка равна {delay}.\n1.4: 2\n")
    run("grade", pinned.dir, *tmp_path.glob("*.txt"), status=3)
    marks = verdicts(pinned)
    assert marks["Варпов"] == [RIGHT] * 4
    assert marks["Блокова"] == marks["Регистров"] == [UNREAD, RIGHT, RIGHT, RIGHT]
    assert marks["Ядрова"] == [WRONG, RIGHT, RIGHT, RIGHT]


BLANK, WAITS = "нет ответа", "на проверке"


@pytest.mark.parametrize("text, question, verdict, told", [
    ("Задание 1. Трафик 150 МБ. Времени не хватит.", 4, RIGHT, ""),
    ("Задание 1. Трафик 150 МБ. Думаю, что хватит.", 4, WAITS, 'propose "1. хватит"'),
    ("Задание 1\nМы опоздаем.\nТрафик 150 МБ.", 4, WAITS, "Мы опоздаем"),
    ("Задание 1\nНа всё уйдёт 30 тиков.\nТрафик 150 МБ.", 2, WAITS, "30 тиков"),
    ("Задание 1\nТрафик 150 МБ.", 2, BLANK, ""),
    ("1.3: 448/3 = 149,33, округляем до 150", 3, RIGHT, ""),
    ("1.3: 149,5, т.е. 150", 3, RIGHT, ""),
    ("1.3: 300/2 = 150, округляем вверх до 160", 3, WRONG, ""),
    ("1.3: 300/2 = 150, плюс один 151", 3, UNREAD, "плюс один 151"),
    ("1.1: 0,0125 с. Всего выходит 0,0375 с.\n1.3: 150", 2, UNREAD, "Всего выходит 0,0375 с"),
    ("1.1: 12,5 мс\nВсего выходит 0,0375 с\n1.3: 150", 2, UNREAD, "Всего выходит 0,0375 с"),
    ("1.1: 0,0125 с; 0,0375 с\n1.3: 150", 2, UNREAD, "0,0375 с"),
    ("1.1: 0,0125 с. 0,0375 с\n1.3: 150", 2, UNREAD, "0,0375 с"),
    ("1.1: 12,5 мкс", 1, UNREAD, 'asks for мс; it says "12,5 мкс", the key'),
    ("Задание 1. Задержка 0,0125 с. Кадров 3.", 1, UNREAD, 'мс; it says "Задержка 0,0125 с."')])
def test_what_a_sentence_comes_to(pinned, tmp_path, text, question, verdict, told):
    (tmp_path / "work.txt").write_text(f"Варпов Иван Нитевич\n{text}\n")
    run("grade", pinned.dir, tmp_path / "work.txt", status=None)
    assert verdicts(pinned)["Варпов"][question - 1] == verdict
    assert told in run("show", pinned.dir, "--review", status=None).stdout


@pytest.mark.parametrize("text, said", [
    ("1.1: 0,0125 с\n1.2: 0,0375 с\n1.3: 0,15 ГБ", ["0,0125 с", "0,0375 с", "0,15 ГБ"]),
    ("1.3: 0,15 ГБ\n1.1: 12500 мкс", ["12500 мкс", None, "0,15 ГБ"]),
    ("1.1: 0,0125 с\n1.2:\n1.3: 150", ["0,0125 с", None, None]),
    ("1.1: 0,0125 с\n1.2: 5 или 6\n1.3: 150", ["0,0125 с", "5 или 6", None]),
    ("1.1: примерно столько же\n1.2: 5 или 6\n1.3: 150", ["примерно столько же", "5 или 6", None]),
    ("1.1: 0,0125 с\n1.2: 0,0375 с, то есть 3 раза по 0,0125 с\n1.3: 150",
     ["0,0125 с", "0,0375 с, то есть 3 раза по 0,0125 с", None]),
    ("1.1: 0,0125 с, а всего 0,0375 с\n1.3: 150", ["0,0125 с, а всего 0,0375 с"] * 2 + [None])])
def test_a_doubt_quotes_the_words_under_its_own_label(pinned, tmp_path, text, said):
    (tmp_path / "work.txt").write_text(f"Варпов Иван Нитевич\n{text}\n1.4: 2\n")
    run("grade", pinned.dir, tmp_path / "work.txt", status=3)
    told = run("show", pinned.dir, "--review", status=None).stdout
    quoted = dict(re.findall(r'answer 1\.(\d) .*? it says "(.*?)"', told))
    assert [quoted.get(question) for question in "123"] == said


def test_a_denied_option_is_not_proposed(new_exam, tmp_path):
    exam = set_task(new_exam("--personal"), TASK.replace("хватит; не хватит", "успеем; опоздаем"))
    (tmp_path / "work.txt").write_text("Варпов Иван Нитевич\n1.4: не успеем\n")
    run("grade", exam.generate().dir, tmp_path / "work.txt", status=3)
    told = run("show", exam.dir, "--review", status=None).stdout
    assert 'it says "не успеем", the key' in told and "reread" not in told


@pytest.mark.parametrize("spoil", [
    lambda path: path.unlink(),
    lambda path: path.write_text(TASK.replace("объём * n", "объём * n + 1"))])
def test_issued_papers_outlive_the_file(exam, spoil, tmp_path):
    before, answers = exam.papers(), exam.answers()
    spoil(exam.dir / "tasks/кадры.txt")
    assert "--reissue" in run("generate", exam.dir, tmp_path / "exam-roster.csv",
                              "--format", "none").stderr
    assert exam.papers() == before
    assert [student["points"] for student in hand_in(exam, answers).values()] == [4] * 4


@pytest.mark.parametrize("old, new, line, cause", [
    ("кадр * 4 :", "кадр * n + 0,01 :", 28, "would be marked right"),
    ("объём > 10", "объём > 100", 10, "does not hold"),
    ("= объём * n", "= -объём", 34, "negative"),
    ("= объём * n", "= объём * 10^16", 34, "15 digits"),
    ("= объём * n", "= объём * 10^30", 34, "")])
def test_a_task_that_cannot_be_drawn_is_refused_with_its_line(new_exam, tmp_path, old, new, line,
                                                              cause):
    exam = set_task(new_exam(), TASK.replace(old, new).replace("= 0; 4", "= 4"))
    (tmp_path / "class.txt").write_text("Варпов Иван\n")
    told = run("generate", exam.dir, tmp_path / "class.txt", status=1).stderr
    assert f"кадры.txt:{line}: " in told and cause in told


def test_calc(exam):
    flags = ["calc", "кадры", "--exam", exam.dir, "--n", "3", "--объём"]
    solved = run_json(*flags, "1 000", "--скорость", "12,5")
    assert [solved[name] for name in ("кадр", "всего", "трафик", "успеет")] == [80, 240, 3000, 2]
    assert "кадры.txt:17: division by zero" in run(*flags, "20", "--скорость", "0", status=2).stderr
    assert "expected a number" in run(*flags, "много", "--скорость", "4", status=2).stderr
    # The numerator of this quotient does not fit in 64 bits.
    long = run_json(*flags, "2000", "--скорость", "3 + 1/11^17")
    assert long["кадр"] == pytest.approx(2000 / 3, rel=1e-12)
    assert "amdahl" in run("calc", "--help").stdout


def test_moodle_keeps_the_tolerance(pinned):
    (category, (question,)), = moodle.export(pinned, 1).items()
    frame, total = question.fields[:2]
    assert "Копирование кадров" in category
    assert [frame.share(typed) for typed in ("12,375", "12.625", "12.63", "12")] == [1, 1, 0, 0]
    assert [total.share(typed) for typed in ("37.4", "37.6", "37.39")] == [1, 1, 0]
    assert frame.match("200").feedback == "Объём умножен на 4 <b>вместо</b> деления."


def test_the_selfcheck_page(pinned, browser, tmp_path):
    run("export", "selfcheck", pinned.dir, "--reveal", "--out", tmp_path / "page.html")
    browser.get((tmp_path / "page.html").as_uri())
    marks = browser.execute_script(
        """const question = JSON.parse(document.querySelector(".question").dataset.question);
           return arguments[0].map(typed => markTask([question], [typed])[0])""",
        ["12,625 мс", "12.63", "0,0125 с", "200"])
    assert [each["verdict"] for each in marks] == ["right", "wrong", "unreadable", "wrong"]
    assert marks[-1]["mistake"] == "Объём умножен на 4 <b>вместо</b> деления."


def test_practice_backup_and_retake(exam, tmp_path):
    assert "Один кадр:" in run("practice", exam.dir, "--set", 1, stdin="1\n" * 4).stdout
    hand_in(exam, {VARPOV: exam.answers()[VARPOV]})
    run("backup", exam.dir, tmp_path / "copy")
    exam.retake(formats="txt")
    for folder in "copy", "again":
        assert (tmp_path / folder / "tasks/кадры.txt").read_text() == TASK


def test_a_picture_is_kept_with_the_task(new_exam):
    exam = set_task(new_exam("--personal"),
                    TASK.replace("[ответ кадр]", "![Схема](схема.png)\n\n[ответ кадр]"))
    picture = exam.dir / "tasks/схема.png"
    picture.write_bytes(png(60, 40))
    exam.generate(formats="html,docx,pdf")
    question = next(iter(moodle.export(exam, 1).values()))[0]
    assert "<img" in question.html
    at_issue = {path: path.read_bytes() for path in exam.dir.glob("papers/Варпов*")}
    for path in (picture, *at_issue):
        path.unlink()
    exam.generate(formats="html,docx,pdf")
    assert len(at_issue) == 3 and all(path.read_bytes() == was for path, was in at_issue.items())
    assert "data:image/png" in next(exam.dir.glob("papers/**/Варпов*.html")).read_text()
    assert b"/Image" in next(exam.dir.glob("papers/**/Варпов*.pdf")).read_bytes()
    with zipfile.ZipFile(next(exam.dir.glob("papers/**/Варпов*.docx"))) as docx:
        assert any(name.endswith(".png") for name in docx.namelist())


def test_the_desk_lists_and_solves_it(new_exam, desk):
    set_task(new_exam())
    assert 'value="add-кадры"' in desk.get("/e/exam/add-task").text
    assert "Кадр объёмом" in desk.get("/e/exam/task?number=1").text
    page = desk.post("/e/exam/calc", kind="кадры", объём=50, скорость=4, n=3, do="solve")
    assert "50 / 4 = 12,5 мс" in page.text.replace("12.5", "12,5")


def test_a_file_named_like_a_built_in_kind_is_not_passed_over_in_silence(new_exam):
    exam = new_exam()
    (exam.dir / "tasks").mkdir()
    (exam.dir / "tasks/banks.txt").write_text(TASK)
    roster = exam.dir.parent / "class.txt"
    roster.write_text("Варпов Иван Ильич\n")
    assert "tasks/banks.txt" in run("generate", exam.dir, roster, "--format", "none").stderr


def test_too_coarse_an_answer_goes_to_review(new_exam):
    text = TASK.replace("формула = объём * n", "формула = 0,1846").replace("тип = целое\n", "")
    exam = set_task(new_exam(), text).generate()
    answers = exam.answers()
    typed = {VARPOV: "0,1", BLOKOVA: "0,18"}
    students = hand_in(exam, {id: {**answers[id], "1.3": typed[id]} for id in typed}, status=3)
    assert students[VARPOV]["status"] == "review"
    assert (students[BLOKOVA]["status"], students[BLOKOVA]["points"]) == ("graded", 4)
