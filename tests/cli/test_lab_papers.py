"""Labs as tasks: their folders, papers and starters, and setting them up. Nothing is compiled."""

import collections
import html
import io
import re
import sqlite3
import zipfile

import pytest
from conftest import ROSTER, invented_roster, run

LAB = {
    "lab.ini": """\
[lab]
function = scale
technique = sectors
[vary]
type = float, complex
factor = twice, thrice
[arguments]
in = input {{type}} n
{{#factor-thrice}}
spare = input int
{{/factor-thrice}}
out = output {{type}} n
n = size
[cases]
public = 70, 1
hidden = 4321
technique = 256
""",
    "statement.ru.txt": "# Масштаб\n\nУмножьте на {{#factor-twice}}два{{/factor-twice}}"
                        "{{#factor-thrice}}три{{/factor-thrice}}.\n",
    "starter.cu": "{{prototype}}\n{\n    {{#ru}}\n    // Ваш код\n    {{/ru}}\n}\n",
    "reference.cu": "void reference() {}\n",
    "model.cu": "{{prototype}} { {{T}} secret_of_the_model; }\n",
}
LAB_TASK = "[task 1]\nkind = lab\nlab = scale\npoints = 10\n"
PEAK_TASK = "[task 2]\nkind = peak\n"


def set_tasks(exam, tasks):
    ini = exam.dir / "exam.ini"
    ini.write_text(re.sub(r"(?s)\[task 1\].*(?=\[grading\])", tasks, ini.read_text()))


def lab_exam(new_exam, tasks=LAB_TASK, flags=("--personal",), encode=str.encode):
    exam = new_exam("--lang", "ru", *flags)
    set_tasks(exam, tasks)
    (exam.dir / "labs" / "scale").mkdir(parents=True)
    for name, text in LAB.items():
        (exam.dir / "labs" / "scale" / name).write_bytes(encode(text))
    return exam


def change(exam, name, old, new):
    path = exam.dir / "labs" / "scale" / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def paper_file(exam, pattern):
    [path] = (exam.dir / "papers").glob(pattern)
    return path.read_text()


def solve_without_compiler(exam, *flags):
    return run("solve", exam.dir, "--gpu", "off", *flags, PATH="/nonexistent")


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_preset_gives_a_paper_and_six_starters(new_exam, language):
    exam = new_exam("--preset", "labs", "--personal", "--lang", language)
    exam.generate(formats="txt,xlsx,docx")
    own = sorted(path.name.split(exam.students[0]["paper"])[1]
                 for path in (exam.dir / "papers").glob("Варпов*"))
    assert own == [".pdf", ".txt", "_1-matvec.cu", "_2-transpose.cu", "_3-matmul.cu",
                   "_4-reduce.cu", "_5-search.cu", "_6-streams.cu"]
    paper = paper_file(exam, "Варпов*.txt")
    assert paper.count("void transpose(") == 1 and "6.2. " in paper
    assert not re.search(r"\{\{|\*\*|___|XLSX|__global__", paper)


@pytest.mark.parametrize("encode", [
    str.encode,
    lambda text: text.replace("\n", "\r\n").encode("cp1251"),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
])
def test_the_plain_form_of_an_own_lab(new_exam, encode):
    exam = lab_exam(new_exam, LAB_TASK + "vary = no\n", encode=encode).generate(formats="txt")
    assert paper_file(exam, "Варпов*.cu") == (
        "// ФИО: Варпов Иван Нитевич\n// Группа: ГП-1\n// Номер зачётной книжки: 000101\n"
        f"// Код работы: {exam.students[0]['paper']}\n\n"
        "void scale(const float *in, float *out, int n)\n{\n    // Ваш код\n}\n")
    paper = " ".join(paper_file(exam, "Варпов*.txt").split())
    assert "Задание 1. Масштаб" in paper and "Умножьте на два." in paper
    assert "void scale(const float *in, float *out, int n)" in paper
    assert "n = 1, 70." in paper and "4321" not in paper


def test_an_own_lab_may_have_a_fixed_length_and_its_paper_lists_the_technique(new_exam):
    exam = lab_exam(new_exam)
    change(exam, "lab.ini", "output {{type}} n", "output int 13")
    paper = " ".join(paper_file(exam.generate(formats="txt"), "Варпов*.txt").split())
    assert "Требуемый приём: объединённые запросы" in paper and "конфликт" not in paper
    assert "Этот лист личный" in paper


def test_a_shared_starter_has_a_place_for_the_name(new_exam):
    exam = lab_exam(new_exam, flags=()).generate(formats="txt")
    assert paper_file(exam, "variant-01*.cu").startswith("// ФИО: \n// Группа: \n// Код работы: ")


def test_choices_are_drawn_evenly(new_exam):
    exam = lab_exam(new_exam).generate(invented_roster(400))
    with sqlite3.connect(exam.dir / "exam.db") as record:
        counts = collections.Counter(record.execute("SELECT params FROM tasks"))
    assert len(counts) == 4 and all(70 <= count <= 130 for count in counts.values())


@pytest.mark.parametrize("name, old, new, told", [
    ("lab.ini", "n = size", "n = sise", 'lab.ini:13: "sise" is not known here; did you mean'),
    ("lab.ini", "hidden = 4321", "hidden = 4x3", "lab.ini:16: expected 1 whole number"),
    ("lab.ini", "hidden = 4321", "hidden = 0", "lab.ini:16: expected 1 whole number"),
    ("lab.ini", "output {{type}} n", "output {{type}} m", 'lab.ini:12: "m" is not among'),
    ("lab.ini", "output {{type}} n", "output {{type}} 0", "lab.ini:12: a factor of an array's"),
    ("lab.ini", "output {{type}} n", "output {{type}} 99999 * n", "lab.ini:16: the arrays"),
    ("lab.ini", "float, complex", "float, half", 'lab.ini:5: "half" is not known'),
    ("lab.ini", "input int", "input long", "(when type=float, factor=thrice)"),
    ("lab.ini", "technique = 256\n", "", "lab.ini:14: technique is not given"),
    ("lab.ini", "{{/factor-thrice}}", "", 'lab.ini:9: the condition "factor-thrice"'),
    ("starter.cu", "{{#ru}}", "{{#ru}}{{tipe}}", 'starter.cu:3: there is no value "tipe"'),
    ("reference.cu", "{}", "{\nint a[1][2] = {{1, 2}};\n}", "reference.cu:2: a tag"),
    ("statement.ru.txt", "# ", "", "statement.ru.txt:1: a statement's first line"),
])
def test_a_mistake_is_told_with_its_file_and_line(new_exam, name, old, new, told):
    exam = lab_exam(new_exam)
    change(exam, name, old, new)
    assert told in run("status", exam.dir, status=1).stderr


def test_a_missing_file_or_lab_and_a_table_are_refused(new_exam):
    exam = lab_exam(new_exam)
    (exam.dir / "labs" / "scale" / "model.cu").unlink()
    assert "has no file model.cu" in run("status", exam.dir, status=1).stderr
    exam.edit("lab = scale", "lab = transpoze")
    assert "did you mean transpose?" in run("status", exam.dir, status=1).stderr
    exam.edit("lab = transpoze", "table = own.csv")
    assert "cannot take its variants from a table" in run("status", exam.dir, status=1).stderr


@pytest.mark.parametrize("new", ["Утройте", "{{broken"])
def test_a_later_student_gets_the_lab_as_it_was_issued(new_exam, tmp_path, new):
    exam = lab_exam(new_exam).generate(formats="txt")
    change(exam, "statement.ru.txt", "Умножьте", new)
    (tmp_path / "more.csv").write_text(ROSTER + "Позднов Тест Примерович,ГП-2,000105,\n")
    done = run("generate", exam.dir, tmp_path / "more.csv", "--format", "txt")
    assert "task 1: its files differ" in done.stderr
    assert "Умножьте" in paper_file(exam, "Позднов*.txt")


@pytest.mark.parametrize("settings, points", [
    ("points = 10", [6, 4]),
    ("points = 7, 3", [7, 3]),
    ("points = 12\nask = output, technique, report", [6, 4, 2]),
])
def test_one_sum_of_points_is_split_by_weight(new_exam, tmp_path, settings, points):
    exam = lab_exam(new_exam, LAB_TASK.replace("points = 10", settings)).generate()
    (tmp_path / "inbox").mkdir()
    run("grade", exam.dir, tmp_path / "inbox", status=None)
    for number, most in enumerate(points, 1):
        refusal = run("override", exam.dir, "000101", f"1.{number}", "99", "--reason", "test",
                      status=1).stderr
        assert f"from 0 to {most} points" in refusal


def test_only_the_key_has_the_model_solution(new_exam, tmp_path):
    exam = lab_exam(new_exam, LAB_TASK + PEAK_TASK).generate(formats="txt,html,xlsx,docx")
    solved = solve_without_compiler(exam, "--format", "txt", "--json")
    assert "are not checked" in solved.stderr and "was not found" in solved.stderr
    assert all("secret_of_the_model" in path.read_text()
               for path in (exam.dir / "key" / "solutions").iterdir())

    shown = [solved.stdout]
    for words in (["moodle"], ["selfcheck"], ["selfcheck", "--reveal"]):
        done = run("export", words[0], exam.dir, "--out", tmp_path / "out", *words[1:])
        assert "task 1 is a lab, and is left out" in done.stderr
        shown.append((tmp_path / "out").read_text())
    done = run("practice", exam.dir, "--set", 1, stdin="")
    assert "task 1 is a lab, and is left out" in done.stderr
    assert not any("Умножьте" in text for text in shown + [done.stdout])

    for path in (exam.dir / "papers").glob("Варпов*"):
        if path.suffix in (".xlsx", ".docx"):
            with zipfile.ZipFile(path) as package:
                text = b"".join(map(package.read, package.namelist())).decode()
            assert "Ответ 1.1" not in text and (path.suffix == ".docx" or "Масштаб" not in text)
        else:
            text = path.read_text()
        shown.append(text)
    assert not any("secret_of_the_model" in text for text in shown)


def test_what_needs_typed_answers_says_so(new_exam, tmp_path):
    exam = lab_exam(new_exam)
    moodle = ["export", "moodle", exam.dir, "--out", tmp_path / "out"]
    for words in (["practice", exam.dir], moodle):
        assert "all tasks are labs" in run(*words, status=1).stderr
    assert "a lab has nothing to calculate" in run("calc", "lab", status=2).stderr
    assert "This is a program" in run("check", exam.dir / "labs" / "scale" / "starter.cu").stdout


def test_a_backup_and_a_retake_take_own_labs(new_exam, tmp_path):
    exam = lab_exam(new_exam).generate()
    run("backup", exam.dir, tmp_path / "copy")
    exam.retake(formats="txt")
    for folder in ("copy", "again"):
        assert (tmp_path / folder / "labs" / "scale" / "model.cu").read_text() == LAB["model.cu"]
    assert len(list((tmp_path / "again" / "papers").glob("*_1-scale.cu"))) == 4


def test_a_built_in_lab_is_copied_out_as_a_start(new_exam):
    exam = new_exam("--preset", "labs")
    target = exam.dir / "labs" / "rotate"
    assert "lab = rotate" in run("templates", "--lab", "transpose", target).stdout
    exam.edit("lab = matvec", "lab = rotate")
    exam.generate(formats="txt")
    assert "void transpose(" in paper_file(exam, "variant-01*_1-rotate.cu")
    assert "not empty" in run("templates", "--lab", "reduce", target, status=1).stderr


def packed(files, folder="scale/"):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, text in files.items():
            archive.writestr(folder + name, text.replace("\n", "\r\n").encode("cp1251"))
    return out.getvalue()


def upload(desk, name, content):
    return desk.post("/e/exam/labs", do="add", files=[(name, content)])


@pytest.mark.parametrize("archive, folder", [("any.zip", "scale/"), ("scale.zip", "")])
def test_the_desk_takes_a_lab_and_sets_it(desk, tmp_path, archive, folder):
    desk.post("/", do="create", name="exam", preset="labs", language="ru")
    page = upload(desk, archive, packed(LAB, folder))
    assert "The lab scale is added" in page.text and "Масштаб" in page.text
    assert (tmp_path / "exam/labs/scale/starter.cu").read_text() == LAB["starter.cu"]

    page = desk.get("/e/exam/task?number=1")
    assert '<option value="scale">' in page.text
    seen = re.search(r'name="seen" value="([^"]*)"', page.text)[1]
    page = desk.post("/e/exam/task", seen=seen, do="save", number="1",
                     **{"task 1/lab": "scale", "task 1/vary": "no", "task 1/ask": "output"})
    assert "Умножьте на два" in page.text
    task = (tmp_path / "exam/exam.ini").read_text().split("[task 1]")[1].split("[task 2]")[0]
    assert {"lab = scale", "vary = no", "ask = output"} <= set(task.splitlines())


@pytest.mark.parametrize("content, told", [
    (packed({**LAB, "model.cu": "\n{{nothing}}"}), "own.zip/scale/model.cu:2"),
    (packed({"lab.ini": LAB["lab.ini"]}), "has no file starter.cu"),
    (packed({**LAB, "other/lab.ini": "[lab]"}), "must hold one lab"),
    (packed(LAB, "my lab/"), '"my lab" cannot be a lab\'s name'),
    (b"plain text", "expected a ZIP"),
], ids=["tag", "file", "two", "name", "text"])
def test_the_desk_refuses_a_faulty_lab(desk, new_exam, content, told):
    exam = new_exam()
    page = upload(desk, "own.zip", content)
    assert page.status == 422 and told in html.unescape(page.text)
    assert not (exam.dir / "labs").exists()
