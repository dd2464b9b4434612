"""`init` and `generate`."""

import shutil
import subprocess

import openpyxl
import pytest

from conftest import ROSTER, invented_roster, run, run_json

ALL = "pdf,html,txt,xlsx,docx"


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def paper_file(exam, student, extension):
    return next((exam.dir / "papers").glob(f"*{student['paper']}.{extension}"))


def test_init_never_overwrites_and_draws_a_new_secret(tmp_path):
    run("init", tmp_path / "a")
    run("init", tmp_path / "b")
    settings = (tmp_path / "a/exam.ini").read_text()
    assert settings != (tmp_path / "b/exam.ini").read_text()
    run("init", tmp_path / "a", "--preset", "full", status=1)
    assert (tmp_path / "a/exam.ini").read_text() == settings


@pytest.mark.parametrize("old, new, cause", [
    ("kind = banks", "kind = bank", "did you mean banks?"),
    ("form = table", "from = table", "did you mean form?"),
    ("device = course", "device = 4.2", "4.2"),
    ("points = 3, 1", "points = 3, 1, 1", "points"),
    ("segment = 32", "ask = speed", "speed"),
])
def test_a_mistake_in_the_settings_is_reported_with_its_line(new_exam, tmp_path, old, new, cause):
    exam = new_exam()
    exam.edit(old, new)
    line = (exam.dir / "exam.ini").read_text().splitlines().index(new) + 1
    (tmp_path / "roster.csv").write_text(ROSTER)
    error = run("generate", exam.dir, tmp_path / "roster.csv", status=1).stderr
    assert f"exam.ini:{line}: " in error and cause in error
    assert not (exam.dir / "exam.db").exists()


def test_a_groups_file_is_the_same_from_fresh_papers_and_from_old_ones(new_exam):
    exam = new_exam("--personal").generate(formats="pdf")
    printed = exam.dir / "papers/print/ГП-1.pdf"
    with_the_papers = printed.read_bytes()
    printed.unlink()
    paper_file(exam, exam.students[1], "pdf").unlink()
    run("generate", exam.dir, "--format", "pdf")
    assert printed.read_bytes() == with_the_papers

    def text(path):
        return subprocess.check_output(["pdftotext", path, "-"], text=True)
    for student in exam.students[:3]:
        assert text(paper_file(exam, student, "pdf")) in text(printed)


@pytest.mark.parametrize("flags", [["--personal"], ["--lang", "en"]])
def test_files_made_at_the_issue_are_those_that_the_record_gives(new_exam, flags):
    exam = new_exam("--preset", "full", *flags)
    exam.edit("# room = 6", "room = 3")
    papers = exam.generate(formats=ALL).dir / "papers"
    at_issue = files(papers)
    shutil.rmtree(papers)
    run("generate", exam.dir)
    assert files(papers) == at_issue


def test_every_format_of_a_paper_is_written(new_exam):
    exam = new_exam("--personal").generate(formats=ALL)
    student = exam.students[0]
    printed = subprocess.check_output(["pdftotext", exam.dir / "papers/print/ГП-1.pdf", "-"],
                                      text=True)
    assert [s["paper"] in printed for s in exam.students] == [True, True, True, False]
    for extension in ("html", "txt"):
        text = paper_file(exam, student, extension).read_text()
        assert student["name"] in text and "Решение" not in text
    form = openpyxl.load_workbook(paper_file(exam, student, "xlsx")).active
    assert student["paper"] in [cell.value for cell in form["C"]]
    assert len(form.data_validations.dataValidation) == 2
    assert student["paper"] in (exam.dir / "papers/variants.csv").read_text()


def test_a_paper_depends_on_neither_the_order_of_the_roster_nor_the_cores(new_exam):
    header, *rows = invented_roster(12).splitlines(keepends=True)
    made = []
    for threads, order in (("1", rows), ("5", rows), ("2", rows[::-1])):
        exam = new_exam("--personal", name=threads)
        roster = exam.dir.parent / f"{threads}.csv"
        roster.write_text(header + "".join(order))
        run("generate", exam.dir, roster, GPUEXAM_THREADS=threads)
        made.append(files(exam.dir / "papers"))
    assert made[0] == made[1]
    assert sum(made[2][name] == data for name, data in made[0].items() if "_" in name) == 5 * 12


@pytest.mark.parametrize("flags", [[], ["--personal"]])
def test_a_late_student_and_a_corrected_name_change_no_paper(new_exam, flags):
    exam = new_exam(*flags).generate()
    before, papers = exam.students, exam.papers()
    exam.generate(ROSTER.replace("Пётр", "Петр") + "Опоздалов Лев Поздневич,ГП-2,000105,\n")
    assert [(s["variant"], s["paper"]) for s in exam.students[:4]] == [
        (s["variant"], s["paper"]) for s in before]
    assert exam.students[2]["name"] == "Регистров Петр Кэшевич" and len(exam.students) == 5
    assert papers.items() <= exam.papers().items()


def test_a_corrected_name_keeps_its_paper_without_ids(new_exam):
    exam = new_exam("--personal").generate("Варпов Иван Нитевич\nБлокова Анна Сеточная\n")
    before = [student["paper"] for student in exam.students]
    exam.generate("Варпов Иван Нитьевич\nБлокова Анна Сеточная\n")
    assert [student["paper"] for student in exam.students] == before


def test_a_fuller_list_of_the_same_students_adds_nobody(new_exam):
    names = "".join(line.split(",")[0] + "\n" for line in ROSTER.splitlines()[1:])
    exam = new_exam("--personal").generate(names)
    before = [student["paper"] for student in exam.students]
    assert [student["paper"] for student in exam.generate().students] == before
    assert exam.students[0]["id"] == "000101"
    assert [student["paper"] for student in exam.generate(names).students] == before


def test_namesakes_get_papers_of_their_own_or_are_refused(new_exam, tmp_path):
    exam = new_exam("--personal").generate("ФИО,Зачётка\nВарпов Иван,1\nВарпов Иван,2\n")
    assert len({student["paper"] for student in exam.students}) == 2
    (tmp_path / "twins.txt").write_text("Варпов Иван\nВарпов Иван\n")
    assert "twins.txt" in run("generate", new_exam(name="b").dir, tmp_path / "twins.txt",
                              status=1).stderr


def test_namesakes_who_differ_only_by_e_mail_are_told_apart(new_exam, tmp_path):
    roster = tmp_path / "mailed.csv"
    roster.write_text("ФИО,Группа,Почта\nВарпов Иван,ГП-1,a@example.org\n"
                      "Варпов Иван,ГП-1,b@example.org\nВарпов Иван,ГП-2,c@example.org\n")
    exam = new_exam("--personal")
    told = run("generate", exam.dir, roster, "--format", "none").stderr
    first, second, _ = run_json("generate", exam.dir, "--format", "none")["students"]
    assert f"{first['paper']} to the one whose e-mail is a@example.org" in told
    assert f"{second['paper']} to the one whose e-mail is b@example.org" in told
    assert "c@example.org" not in told
    assert "Варпов Иван (ГП-1, a@example.org), Варпов Иван (ГП-1, b@example.org)" in run(
        "variant", "--exam", exam.dir, "Варпов", status=1).stderr
    # With one name they have one variant, and so the same paper.
    assert "namesake" not in run("generate", new_exam(name="b").dir, roster,
                                 "--format", "none").stderr


def test_issued_papers_fix_the_settings_but_not_the_points(new_exam):
    exam = new_exam().generate()
    exam.edit("points = 3, 1", "points = 5, 1")
    assert run_json("grade", exam.dir)["students"][0]["max_points"] == 12
    exam.edit("form = table", "form = code")
    error = run("generate", exam.dir, status=1).stderr
    assert "form" in error and "table" in error and "exam.ini:" in error


def test_a_template_changes_new_papers_and_never_issued_ones(new_exam):
    exam = new_exam("--personal")
    (exam.dir / "templates").mkdir()
    (exam.dir / "templates/banks.txt").write_text("@title Первое название\n")
    exam.generate(formats="txt")
    (exam.dir / "templates/banks.txt").write_text("@title Второе название\n")
    exam.generate(ROSTER + "Опоздалов Лев Поздневич,ГП-2,000105,\n", formats="txt")
    assert "Первое название" in paper_file(exam, exam.students[0], "txt").read_text()
    assert "Второе название" in paper_file(exam, exam.students[4], "txt").read_text()


def test_only_missing_files_are_written_again(new_exam):
    exam = new_exam().generate(formats=ALL)
    papers = exam.dir / "papers"
    before, lost = files(papers), paper_file(exam, exam.students[0], "pdf")
    times = {path: path.stat().st_mtime_ns for path in papers.glob("*.*") if path != lost}
    lost.unlink()
    run("generate", exam.dir)
    assert files(papers) == before
    assert all(path.stat().st_mtime_ns == time for path, time in times.items())


def test_a_name_stays_text_in_pages_forms_and_file_names(new_exam, tmp_path):
    name = "=Скриптов <script>/../../Иван"
    exam = new_exam("--personal").generate(f"ФИО,Группа\n{name},../../ГП\n", formats=ALL)
    assert "<script>" not in paper_file(exam, exam.students[0], "html").read_text()
    form = openpyxl.load_workbook(paper_file(exam, exam.students[0], "xlsx")).active
    assert [cell.data_type for cell in form["C"] if cell.value == name] == ["s"]
    assert len(list(tmp_path.rglob("*.pdf"))) == len(list(exam.dir.glob("papers/**/*.pdf"))) == 2


def test_the_lecturers_own_variants(new_exam):
    exam = new_exam()
    exam.edit("variants = 20", "variants = 2")
    exam.edit("model = textbook", "table = own.csv\nsm-blocks = 16")
    (exam.dir / "own.csv").write_text("Вариант;threads;shared;regs\n1;128;5000;10\n2;256;8192;32\n")
    papers = sorted(exam.generate().papers().values(), key=lambda paper: paper["variant"])
    assert [paper["tasks"][0]["answers"][0]["value"] for paper in papers] == ["81,25%", "100%"]
    key = openpyxl.load_workbook(exam.dir / "key/key.xlsx")
    assert any("75%" in str(cell) and "округлен" in str(cell)
               for sheet in key for row in sheet.values for cell in row)

    (exam.dir / "own.csv").write_text("Вариант;threads;shared;regs\n1;128;5000;10\n2;64;8192;32\n")
    assert "variant 2" in run("generate", exam.dir, exam.dir.parent / "exam-roster.csv",
                              status=1).stderr


def test_a_bank_of_ones_own_is_picked_from_by_category(new_exam):
    exam = new_exam()
    exam.edit("[grading]", "".join(
        f"[task {n}]\nkind = theory\npoints = 1\nbank = b.gift\ncategory = Потоки\n"
        for n in (4, 5)) + "[grading]")
    (exam.dir / "b.gift").write_text(
        "$CATEGORY: курс/потоки\n\nПервый? {=да ~нет ~иногда}\n\nВторой? {~%50%а ~%50%б ~в}\n\n"
        "$CATEGORY: курс/память\n\nТретий? {T}\n")
    papers = exam.generate().papers().values()
    for paper in papers:
        tasks = {task["params"]["question"]: task for task in paper["tasks"][3:]}
        assert set(tasks) == {"Первый?", "Второй?"}
        options = tasks["Второй?"]["params"]["options"].split("\n")
        ticked = tasks["Второй?"]["answers"][0]["value"].split(", ")
        assert {options[int(number) - 1] for number in ticked} == {"а", "б"}
    assert len({paper["tasks"][3]["params"]["options"] for paper in papers}) > 4


@pytest.mark.parametrize("device", ["1.3", "2.0", "6.0", "7.5", "8.6", "9.0", "12.0"])
def test_every_kind_can_be_set_for_a_device(new_exam, device):
    exam = new_exam("--preset", "full")
    exam.edit("device = course", f"device = {device}")
    assert {paper["tasks"][0]["params"]["device"]
            for paper in exam.generate().papers().values()} == {device}


def test_a_device_that_a_kind_refuses_is_named(new_exam):
    exam = new_exam()
    exam.edit("device = course", "device = 3.5")
    assert "3.5 has wider banks" in run("status", exam.dir, status=1).stderr
    exam.edit("form = table", "device = course")
    assert len(exam.generate().papers()) == 20


def test_a_corrected_name_leaves_no_file_of_any_format_with_the_old_one(new_exam):
    exam = new_exam("--personal").generate(formats="html,txt,xlsx")
    exam.generate(ROSTER.replace("Ядрова", "Ядерная"), formats="html")
    names = [path.name for path in (exam.dir / "papers").glob("Яд*")]
    assert sorted(name.split("_")[0] + name[name.rindex("."):] for name in names) == [
        "Ядерная.html", "Ядерная.txt", "Ядерная.xlsx"]


def test_a_dry_run_lists_the_changes_and_makes_none(new_exam, tmp_path):
    exam, roster = new_exam("--personal"), tmp_path / "roster.csv"
    roster.write_text(ROSTER)
    shown = run("generate", exam.dir, roster, "--dry-run").stdout
    assert shown.count("New: ") == 4 and "Варпов Иван Нитевич (ГП-1, 000101)" in shown
    foreseen = run_json("generate", exam.dir, roster, "--dry-run")["students"]
    assert not (exam.dir / "papers").exists() and not (exam.dir / "exam.db").exists()
    assert exam.generate(formats="txt").students == foreseen

    before = files(exam.dir)
    roster.write_text(ROSTER.replace("Ядрова", "Ядерная") + "Поздний Олег Стекович,ГП-2,000105,\n")
    shown = run("generate", exam.dir, roster, "--dry-run").stdout
    assert "New: Поздний" in shown and "000104) → Ядерная" in shown and shown.count("New: ") == 1
    assert files(exam.dir) == before


def test_status_tells_of_lost_papers_and_of_a_key_that_is_behind(new_exam, tmp_path):
    exam = new_exam("--personal").generate()
    run("solve", exam.dir, "--format", "none")
    assert run("status", shutil.copytree(exam.dir, tmp_path / "copy",
                                         copy_function=shutil.copy)).stderr == ""
    exam.generate(ROSTER + "Поздний Олег Стекович,ГП-2,000105,\n")
    shutil.rmtree(exam.dir / "papers")
    told = run("status", exam.dir).stderr
    assert "is gone" in told and "behind the papers" in told
    run("generate", exam.dir, "--format", "txt")
    run("solve", exam.dir, "--format", "none")
    assert run("status", exam.dir).stderr == ""


@pytest.mark.parametrize("pattern", ["Ядрова*.txt", "print/ГП-1.pdf"])
def test_status_names_a_lost_paper(new_exam, pattern):
    exam = new_exam("--personal").generate(formats="txt,pdf")
    [lost] = (exam.dir / "papers").glob(pattern)
    lost.unlink()
    assert f"{lost} is gone. " in run("status", exam.dir).stderr
    run("generate", exam.dir)
    assert lost.exists() and run("status", exam.dir).stderr == ""


@pytest.mark.parametrize("pattern", ["key.xlsx", "solutions/Ядрова*.txt", "solutions/Ядрова*.html"])
def test_status_names_a_lost_file_of_the_key(new_exam, pattern):
    exam = new_exam("--personal").generate()
    run("solve", exam.dir, "--gpu", "off", "--format", "txt,html")
    [lost] = (exam.dir / "key").glob(pattern)
    lost.unlink()
    told = run("status", exam.dir).stderr
    assert f"{lost} is gone. " in told and "gpuexam solve" in told
    run("solve", exam.dir, "--gpu", "off")
    assert lost.exists() and run("status", exam.dir).stderr == ""
