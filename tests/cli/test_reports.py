"""The gradebook, the grade sheets and the feedback, as other programs read them."""

import html
import itertools
import re
import shutil
import subprocess

import openpyxl
import pytest

from conftest import ROSTER, Exam, invented_roster, made_once, run, run_json
from marking import gradebook, hand_in, rows_of
from word_paper import convert, needs_office


def recalculated(book, folder):
    """LibreOffice's values for a workbook with formulas: openpyxl saves it without any."""
    book.save(folder / "bare.xlsx")
    saved = convert(folder / "bare.xlsx", "xlsx", folder / "out")
    return openpyxl.load_workbook(saved, data_only=True)


def values_of(sheet):
    return [[pytest.approx(cell) if isinstance(cell, float) else cell if cell != "" else None
             for cell in row] for row in sheet.iter_rows(values_only=True)]


def pdf_text(path):
    done = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, text=True)
    return re.sub(r"[ \xa0]+", " ", done.stdout)


def page_text(exam, name):
    page, = (exam.dir / "results/feedback").glob(f"{name}*.html")
    return html.unescape(re.sub(r"<[^>]*>", "", page.read_text()))


def results_of(exam):
    return {path.relative_to(exam.dir): path.read_bytes()
            for path in (exam.dir / "results").rglob("*") if path.is_file()}


def mixed(exam):
    """10 points, 7 points, 3 points, and an absentee."""
    right = exam.answers()
    return {"000101": right["000101"], "000102": {**right["000102"], "2.1": "33"},
            "000103": {"2.1": right["000103"]["2.1"]}}


@pytest.fixture
@made_once
def exam(new_exam):
    return new_exam("--personal").generate()


def test_the_gradebook_has_a_row_for_everyone(exam):
    hand_in(exam, mixed(exam))
    book = gradebook(exam)
    marks = book.worksheets[0]
    assert [(row["Номер зачётной книжки"], row["2.1"], row["Сумма"], row["Оценка"])
            for row in rows_of(marks)] == [
        ("000101", 3, 10, 5), ("000102", 0, 7, 4), ("000103", 3, 3, 2),
        ("000104", None, None, "неявка")]
    assert (marks.freeze_panes, marks.auto_filter.ref) == ("B2", "A1:N5")
    assert marks["G2"].fill.fgColor.rgb != marks["G3"].fill.fgColor.rgb

    wrong, = [row for row in rows_of(book["Ответы"]) if row["Итог"] == "неверно"]
    assert (wrong["Вопрос"], wrong["Ответ студента"]) == ("2.1", "33")
    assert len(book["Диаграммы"]._charts) == 3


def test_a_file_that_cannot_be_read_is_on_the_sheet_of_problems(exam, tmp_path):
    (tmp_path / "broken.xlsx").write_bytes(b"PK\x03\x04 broken")
    run("grade", exam.dir, tmp_path / "broken.xlsx", status=3)
    problem, = rows_of(gradebook(exam)["Проблемы"])
    assert problem["Файл"].endswith("broken.xlsx") and problem["В чём дело"]


@needs_office
@pytest.mark.parametrize("scale", ["5 = 85\n4 = 70\n3 = 57\n2 = 0", 'A* = 58\n"B" = 29\n<C = 0'])
def test_formulas_give_what_is_cached_at_every_threshold(new_exam, tmp_path, scale):
    """In binary 5.7 / 10 * 100 is over 57, and 5.8 / 10 * 100 and 2.9 / 10 * 100 fall short."""
    exam = new_exam()
    exam.edit("points = 3, 1", "points = 5.69, 0.01")
    exam.edit("points = 3\n", "points = 0.1\n")
    exam.edit("points = 2, 1", "points = 2.8, 1.4")
    exam.edit("5 = 85\n4 = 70\n3 = 50\n2 = 0", scale)
    right = exam.generate(invented_roster(33)).answers()
    subsets = itertools.product([False, True], repeat=5)
    graded = hand_in(exam, {
        id: {label: value if keep else "" for (label, value), keep in zip(right[id].items(), kept)}
        for id, kept in zip(right, subsets) if any(kept)})
    assert {5.69, 5.7, 5.8, 2.9, 8.49, 8.5} <= {student["points"] for student in graded.values()}

    cached, computed = gradebook(exam), recalculated(gradebook(exam, values=False), tmp_path)
    for name in "Оценки", "Диаграммы":
        assert values_of(computed[name]) == values_of(cached[name])
    for row in rows_of(computed["Оценки"]):
        student = graded[row["Номер зачётной книжки"]]
        assert str(row["Оценка"]) == (student["grade"] if row["Сумма"] else "неявка")


@needs_office
@pytest.mark.plain_only
def test_totals_grades_and_counts_follow_an_edit(exam, tmp_path):
    hand_in(exam, mixed(exam))
    book = gradebook(exam, values=False)
    book["Оценки"]["G3"] = 1.5
    book["Оценки"]["E5"] = 1
    computed = recalculated(book, tmp_path)
    assert [(row["Сумма"], row["Оценка"]) for row in rows_of(computed["Оценки"])] == [
        (10, 5), (8.5, 5), (3, 2), (1, 2)]
    assert [cell.value for cell in computed["Диаграммы"]["B"][2:7]] == [2, 0, 0, 2, 0]


@needs_office
@pytest.mark.plain_only
def test_the_counts_of_a_grade_sheet_are_what_is_cached(exam, tmp_path):
    hand_in(exam, mixed(exam))
    path = exam.dir / "results/sheets/ГП-1.xlsx"
    computed = recalculated(openpyxl.load_workbook(path), tmp_path).active
    assert values_of(computed) == values_of(openpyxl.load_workbook(path, data_only=True).active)


def test_a_students_text_is_never_a_formula_or_markup(new_exam):
    name, typed = '=Тестов <script>"a/b"', "=HYPERLINK(1)<b>"
    exam = new_exam().generate(f"ФИО\tГруппа\tНомер зачётной книжки\n{name}\t=../1\t+7\n")
    hand_in(exam, {"+7": {"1.1": "75", "2.1": typed}}, status=3)
    for path in (exam.dir / "results").rglob("*.xlsx"):
        cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
        texts = [cell for cell in cells if cell.value in (name, typed, "=../1")]
        assert texts and {cell.data_type for cell in texts} == {"s"}
    assert "\n\"'=Тестов" in (exam.dir / "results/gradebook.csv").read_text()
    page, = (exam.dir / "results/feedback").iterdir()
    assert "<script" not in page.read_text() and typed not in page.read_text()
    assert typed in page_text(exam, "")


def test_the_grade_sheet_has_grades_in_words_and_their_counts(exam):
    exam.edit("# date =", "date = 15.01.2030")
    exam.edit("# discipline =", "discipline = Параллельные вычисления")
    hand_in(exam, mixed(exam))
    text = pdf_text(exam.dir / "results/sheets/ГП-1.pdf")
    assert "Дисциплина: Параллельные вычисления" in text
    assert "1 Блокова Анна Сеточная 000102 7 хорошо 15.01.2030" in text
    assert re.search(r"неудовлетворительно неявка всего\s+1 1 0 1 0 3", text)
    assert "000104 неявка" in pdf_text(exam.dir / "results/sheets/ГП-2.pdf")


def test_a_pass_fail_sheet_in_the_universitys_own_words(exam):
    exam.edit("5 = 85\n4 = 70\n3 = 50\n2 = 0", "зачтено = 50\nне зачтено = 0")
    (exam.dir / "templates").mkdir()
    (exam.dir / "templates/sheet.txt").write_text(
        "@heading\n# Форма 7\n@details\nДля группы {{group}}\n")
    hand_in(exam, mixed(exam))
    text = pdf_text(exam.dir / "results/sheets/ГП-1.pdf")
    assert "Для группы ГП-1" in text and "000103 3 не зачтено" in text
    sheet = openpyxl.load_workbook(exam.dir / "results/sheets/ГП-1.xlsx").active
    assert sheet["A1"].value == "Форма 7"


def test_thirty_students_fit_one_page(new_exam):
    exam = new_exam().generate(invented_roster(30, groups=1))
    run("grade", exam.dir)
    assert pdf_text(exam.dir / "results/sheets/ГП-1.pdf").count("\f") == 1


def test_feedback_names_the_mistake_and_the_gradebook_counts_it(new_exam, tmp_path):
    exam = new_exam()
    exam.edit("variants = 20", "variants = 1")
    exam.edit("form = table", "table = banks.csv")
    words = " ".join(["1"] * 8 + ["33"] * 8 + [str(word) for word in range(2, 18)])
    (exam.dir / "banks.csv").write_text(f"Вариант,words\n1,{words}\n")
    exam.generate()
    hand_in(exam, {"000101": {"2.1": "16"}, "000102": {"2.1": "16"}, "000103": {"2.1": "2"}})

    mistake = "Подсчитаны нити, а не разные слова"
    page = page_text(exam, "Варпов")
    assert page.index("Задание 2") < page.index(mistake) < page.index("Задание 3")
    assert "Решение" in page and mistake not in page_text(exam, "Регистров")
    counted, = rows_of(gradebook(exam)["Типичные ошибки"])
    assert (counted["Вопрос"], counted["Студентов"]) == ("2.1", 2)
    assert counted["Ошибка"].startswith(mistake)


def test_absentees_get_no_solutions_and_namesakes_get_a_page_each(new_exam):
    exam = new_exam().generate(ROSTER + "Варпов Иван Нитевич,ГП-1,000105,\n")
    hand_in(exam, {"000101": {"2.1": "33"}, "000105": {"2.1": "34"}})
    assert len(list((exam.dir / "results/feedback").iterdir())) == 2


def test_an_edited_gradebook_is_kept(exam):
    hand_in(exam, mixed(exam))
    book = gradebook(exam, values=False)
    book.active["P2"] = "спросить на зачёте"
    book.save(exam.dir / "results/gradebook.xlsx")
    told = run("grade", exam.dir).stderr
    copy, = (exam.dir / "results/backup").iterdir()
    assert copy.name in told
    assert openpyxl.load_workbook(copy).active["P2"].value == "спросить на зачёте"
    assert gradebook(exam).active["P2"].value is None


def test_the_bytes_depend_on_nothing_but_the_record(new_exam):
    exam = new_exam("--personal").generate(invented_roster(40))
    hand_in(exam, {id: {**right, "2.1": "4"} for id, right in exam.answers().items()},
            GPUEXAM_THREADS="1")
    first = results_of(exam)
    shutil.rmtree(exam.dir / "results")
    run("grade", exam.dir, GPUEXAM_THREADS="7")
    assert results_of(exam) == first

    times = {path: (exam.dir / path).stat().st_mtime_ns for path in first}
    run("grade", exam.dir)
    assert {path: (exam.dir / path).stat().st_mtime_ns for path in first} == times


def test_an_english_exam_has_english_reports(new_exam):
    exam = new_exam("--lang", "en").generate()
    hand_in(exam, mixed(exam))
    assert rows_of(gradebook(exam)["Marks"])[3]["Grade"] == "absent"
    assert (exam.dir / "results/gradebook.csv").read_text().startswith("\ufeffName,Group,")
    assert "Points: 7 of 10. Grade: 4 (good)." in page_text(exam, "Блокова")


@pytest.mark.parametrize("change", [
    lambda exam: exam.generate(ROSTER + "Поздний Олег Стекович,ГП-2,000105,\n"),
    lambda exam: exam.generate(ROSTER.replace("Ядрова Мария", "Ядрова Марья")),
    lambda exam: exam.edit("# date =", "date = 15.01.2030"),
    lambda exam: (exam.dir / "results/sheets/ГП-2.pdf").unlink()],
    ids=["late student", "corrected name", "date", "lost sheet"])
def test_status_asks_for_grade_when_the_sheets_are_behind(exam, change):
    advice = "bring the gradebook up to date"
    hand_in(exam, mixed(exam))
    assert "The grade sheets are in" in run("status", exam.dir).stdout
    change(exam)
    assert advice in run("status", exam.dir).stdout
    run("grade", exam.dir)
    assert advice not in run("status", exam.dir).stdout


def test_a_retake_gives_new_papers_to_those_who_failed_or_were_absent(exam, tmp_path):
    exam.edit("# date =", "date = 15.01.2030")
    (exam.dir / "templates").mkdir()
    (exam.dir / "templates/sheet.txt").write_text("@absent не явился\n")
    hand_in(exam, mixed(exam))
    record, again = (exam.dir / "exam.db").read_bytes(), tmp_path / "again"
    exam.retake(formats="txt")
    assert (exam.dir / "exam.db").read_bytes() == record
    assert len(list((again / "papers").rglob("*_*.txt"))) == 2

    students = run_json("generate", again, again / "roster.csv", "--format", "txt")["students"]
    assert [{**student, "paper": ""} for student in students] == [
        {**student, "paper": ""} for student in exam.students[2:]]
    old = [task["params"] for paper in exam.papers().values() for task in paper["tasks"]]
    for paper in run_json("solve", again, "--gpu", "off", "--format", "none")["papers"]:
        assert paper["tasks"][0]["params"] not in old

    run("grade", again)
    text = pdf_text(again / "results/sheets/ГП-1.pdf")
    assert "Пересдача № 1" in text and "000103 не явился" in text
    assert "Варпов" not in text and "15.01.2030" not in text

    Exam(again).retake("third")
    run("grade", tmp_path / "third")
    assert "Пересдача № 2" in pdf_text(tmp_path / "third/results/sheets/ГП-1.pdf")


def test_a_retake_overwrites_nothing_and_repeats_no_secret(exam, tmp_path):
    settings = (exam.dir / "exam.ini").read_text()
    run("retake", exam.dir, exam.dir, status=1)
    run("retake", exam.dir, tmp_path / "again", "--secret", "test", status=2)
    assert (exam.dir / "exam.ini").read_text() == settings and not (tmp_path / "again").exists()


def test_each_retake_draws_a_new_secret(exam, tmp_path):
    for name in "ab":
        run("retake", exam.dir, tmp_path / name, "--format", "none")
    secrets = {re.search("^secret = (.+)", (folder / "exam.ini").read_text(), re.M)[1]
               for folder in (exam.dir, tmp_path / "a", tmp_path / "b")}
    assert len(secrets) == 3


def test_a_retake_leaves_out_those_who_wait_for_a_decision(exam, tmp_path):
    hand_in(exam, {"000101": {"1.1": "примерно столько"}}, status=3)
    told = exam.retake(status=3).stderr
    assert "Варпов" in told and "Варпов" not in (tmp_path / "again/roster.csv").read_text()


def test_no_retake_is_made_when_all_have_passed(exam, tmp_path):
    hand_in(exam, exam.answers())
    assert "Nobody" in exam.retake().stdout
    assert not (tmp_path / "again").exists()


def test_a_pinned_task_is_drawn_anew_for_a_retake(new_exam, tmp_path):
    exam = new_exam()
    exam.edit("variants = 20", "variants = 1")
    exam.edit("form = table", "table = banks.csv")
    (exam.dir / "banks.csv").write_text("Вариант,words\n1," + "5 " * 32 + "\n")
    exam.generate()
    assert "banks.csv" in exam.retake().stderr
    paper, = run_json("solve", tmp_path / "again", "--gpu", "off", "--format", "none")["papers"]
    assert paper["tasks"][1]["params"] != next(iter(exam.papers().values()))["tasks"][1]["params"]
