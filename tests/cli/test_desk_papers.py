"""The desk's class list, papers, key and downloads; and the bundle for a GPU node."""

import html
import io
import json
import re
import shutil
import subprocess
import time
import zipfile

import openpyxl
import pytest

from conftest import PROGRAM, ROOT, ROSTER, environment, invented_roster, run, run_json
from marking import change

LATE = "Сеткин Олег Нитевич,ГП-2,000105,setkin@example.org\n"


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def finish(desk, page, screen):
    """All that is said from the start of a job to its end."""
    deadline = time.monotonic() + 120
    while json.loads(desk.get("/e/exam/progress").text)["running"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    said = words(page) + " " + words(desk.get(f"/e/exam/{screen}"))
    assert not re.search(r"gpuexam (generate|solve|withdraw)", said)
    return said


def drop(desk, text, name="список.csv"):
    data = text if isinstance(text, bytes) else text.encode()
    return desk.post("/e/exam/class-list", [(name, data)], do="read")


def list_id(page):
    return re.search(r'name="id" value="([^"]*)"', page.text)[1]


def confirm(desk, page, **fields):
    fields = {"id": list_id(page), "do": "issue", **fields}
    return finish(desk, desk.post("/e/exam/class-list", **fields), "papers")


def names(folder):
    return [each["name"] for each in run_json("generate", folder, "--format", "none")["students"]]


def unzip(reply):
    assert reply.status == 200 and "attachment" in reply.headers["Content-Disposition"]
    return zipfile.ZipFile(io.BytesIO(reply.data))


@pytest.fixture
def measured(tmp_path):
    """`exam` is a stored exam without its evidence; this is the same with it."""
    stored = ROOT / "tests/cli/exams/format-1"
    change(shutil.copytree(stored, tmp_path / "exam"), """DELETE FROM gpu_runs; UPDATE tasks SET
        keys = (SELECT json_group_array(json_remove(value, '$.evidence')) FROM json_each(keys))""")
    return shutil.copytree(stored, tmp_path / "measured")


def test_a_list_changes_nothing_until_it_is_confirmed(desk, new_exam):
    exam = new_exam()
    assert "Start with the class list" in words(desk.get("/e/exam/papers"))
    assert "once the papers are issued" in words(desk.get("/e/exam/key"))
    page = drop(desk, ROSTER)
    assert "4 in the list 4 new" in words(page) and "Ядрова Мария Потоковна ГП-2" in words(page)
    assert not (exam.dir / "exam.db").exists()
    assert "of whom new: 4" in confirm(desk, page, format="txt")
    assert {path.suffix for path in (exam.dir / "papers").iterdir()} == {".txt", ".csv"}
    twin = new_exam(name="twin").generate()
    assert run_json("generate", exam.dir, "--format", "none")["students"] == twin.students
    assert desk.post("/e/exam/class-list", id=list_id(page), do="issue").status == 422


def test_the_pages_show_no_error_while_the_first_papers_are_being_issued(desk, new_exam):
    new_exam("--personal")
    pages = [desk.post("/e/exam/class-list", id=list_id(drop(desk, invented_roster(500))),
                       do="issue", format="html")]
    while "data-progress" in pages[-1].text:
        pages += [desk.get("/e/exam/key"), desk.get("/e/exam/papers")]
    assert len(pages) > 1 and {page.status for page in pages} == {200}
    assert "Students: 500" in words(pages[-1])


def test_each_tab_confirms_its_own_list(desk, new_exam):
    exam = new_exam().generate()
    first = drop(desk, ROSTER.replace("Блокова Анна", "Блокова Анфиса") + LATE)
    second = drop(desk, ROSTER.rsplit("Ядрова", 1)[0])
    assert "<del>Блокова Анна Сеточная</del> <ins>Блокова Анфиса Сеточная</ins>" in first.text
    assert "5 in the list 1 new" in words(first)
    assert "No longer in the list: Ядрова" in words(second)
    desk.post("/e/exam/class-list", id=list_id(second), do="cancel")
    confirm(desk, first)
    assert names(exam.dir)[1::3] == ["Блокова Анфиса Сеточная", "Сеткин Олег Нитевич"]


def test_a_bad_list_gets_the_terminals_message_with_its_own_name(desk, new_exam):
    new_exam()
    page = drop(desk, ROSTER + LATE.replace("000105", "000101"), name="<b>.csv")
    assert page.status == 422 and "&lt;b&gt;.csv, row 6" in page.text
    assert "000101 is also in row 2" in words(page)
    assert drop(desk, "").status == 422


def test_the_encoding_that_was_chosen_is_the_one_that_is_confirmed(desk, new_exam):
    exam = new_exam()
    address = f"/e/exam/class-list?id={list_id(drop(desk, ROSTER.encode('utf-16-be')))}&encoding="
    assert desk.get(address + "nonsense").status == 422
    confirm(desk, desk.get(address + "utf-16be"), encoding="utf-16be")
    assert names(exam.dir)[0] == "Варпов Иван Нитевич"


def test_search_and_pages(desk, new_exam):
    new_exam().generate(invented_roster(60) + "Регистров Пётр Кэшевич,ГП-9,777\n")
    assert desk.get("/e/exam/papers").text.count("paper?code=") == 50
    assert "51–61 of 61" in words(desk.get("/e/exam/papers?from=50"))
    found = desk.get("/e/exam/papers?q=петр гп-9")
    assert found.text.count("paper?code=") == 1 and "Регистров Пётр" in found.text
    assert "No student fits" in words(desk.get("/e/exam/papers?q=nobody"))


def test_withdrawing_and_taking_back(desk, new_exam):
    exam = new_exam().generate()
    page = desk.post("/e/exam/papers", do="withdraw", student=2, reason="on leave")
    assert "Students: 3, and withdrawn: 1" in finish(desk, page, "papers")
    assert "Блокова" not in (exam.dir / "papers/variants.csv").read_text()
    assert "on leave" in run("log", exam.dir).stdout
    finish(desk, desk.post("/e/exam/papers", do="take-back", student=2), "papers")
    assert "Блокова Анна Сеточная" in names(exam.dir)


def test_a_paper_is_shown_without_its_solutions_unless_asked(desk, new_exam):
    code = new_exam("--personal").generate().students[0]["paper"]
    paper = words(desk.get(f"/e/exam/paper?code={code}"))
    assert "Варпов Иван Нитевич" in paper and "Решение" not in paper
    assert "Решение" in words(desk.get(f"/e/exam/paper?code={code}&solved=1"))
    assert 'no paper "X"' in words(desk.get("/e/exam/paper?code=X"))


def test_downloads_are_the_files_of_the_folder(desk, new_exam):
    exam = new_exam("--personal").generate()
    finish(desk, desk.post("/e/exam/papers", do="write", format="pdf"), "papers")
    files = {f"exam-{path.relative_to(exam.dir)}": path.read_bytes()
             for path in exam.dir.glob("papers/**/*.*")}
    assert len(files) == 4 + 2 + 1
    archive = unzip(desk.get("/e/exam/download?path=papers"))
    assert {name: archive.read(name) for name in archive.namelist()} == files
    link = re.search(r'href="([^"]*)">ГП-2<', desk.get("/e/exam/papers").text)[1]
    assert desk.get(link).data == files["exam-papers/print/ГП-2.pdf"]


def test_only_what_is_meant_for_downloading_can_be_had(desk, new_exam):
    exam = new_exam().generate()
    (exam.dir / "papers/link").symlink_to(exam.dir / "exam.ini")
    (exam.dir / "papers/up").symlink_to(exam.dir)
    (exam.dir / "papers/.unfinished").write_text("half")
    for path in ("", "exam.ini", "exam.db", "papers/../exam.ini", exam.dir / "exam.ini",
                 "papers/link", "papers/up/exam.ini", "papers/.unfinished", "papers/none.pdf"):
        assert desk.get(f"/e/exam/download?path={path}").status == 404, path
    assert unzip(desk.get("/e/exam/download?path=papers")).namelist() == [
        "exam-papers/variants.csv"]


def test_solving_writes_the_key_and_a_late_student_outdates_it(desk, new_exam):
    exam = new_exam("--personal").generate()
    said = finish(desk, desk.post("/e/exam/key", do="solve"), "key")
    assert "Papers solved: 4" in said and "analytic only" in said and "20 not run" in said
    assert "out of date" not in said
    saved = desk.get("/e/exam/download?path=key/key.xlsx")
    workbook = openpyxl.load_workbook(io.BytesIO(saved.data))
    shown = re.findall(r"<td><b>(.*?)</b>", desk.get("/e/exam/key?q=блокова").text)
    assert shown == list(list(workbook.worksheets[0].values)[2][4:])
    exam.generate(ROSTER + LATE)
    assert "out of date" in words(desk.get("/e/exam/key"))


def test_the_desk_tells_of_a_lost_solution_and_writes_it_again(desk, new_exam):
    exam = new_exam("--personal").generate()
    run("solve", exam.dir, "--gpu", "off", "--format", "txt")
    assert "some are gone" not in words(desk.get("/e/exam/key"))
    [lost] = exam.dir.glob("key/solutions/Ядрова*")
    lost.unlink()
    assert "some are gone" in words(desk.get("/e/exam/key"))
    finish(desk, desk.post("/e/exam/key", do="solve"), "key")
    assert lost.exists() and "some are gone" not in words(desk.get("/e/exam/key"))


def test_evidence_that_is_dropped_in_stands_beside_the_answers(desk, measured):
    evidence = (measured / "exam.db").read_bytes()
    statuses = [answer["gpu"] for paper in run_json("solve", measured, "--format", "none")["papers"]
                for task in paper["tasks"] for answer in task["answers"]]
    page = desk.post("/e/exam/key", [("evidence.db", evidence)], do="import")
    said = finish(desk, page, "key")
    assert f"{statuses.count('confirmed')} confirmed" in said and "NVIDIA H" in said
    derived = desk.get("/e/exam/key?status=derived").text
    assert derived.count("<td><b>") == statuses.count("derived") and "<svg" in derived


def test_what_is_not_evidence_is_refused_by_its_own_name(desk, measured, new_exam):
    other = (new_exam(name="other").generate().dir / "exam.db").read_bytes()
    unmeasured = (measured.parent / "exam/exam.db").read_bytes()
    for data, cause in ((b"text", "e.db is not a file of evidence"),
                        (other, "e.db is a copy of another exam"),
                        (unmeasured, "e.db holds no evidence"),
                        ((measured / "exam.db").read_bytes()[:9000], "e.db is damaged")):
        said = finish(desk, desk.post("/e/exam/key", [("e.db", data)], do="import"), "key")
        assert f" {cause}" in said and "confirmed" not in said


def test_the_bundle_holds_no_student_and_no_secret(desk, new_exam, tmp_path):
    exam = new_exam("--personal", secret="hush-hush").generate()
    run("solve", exam.dir, "--bundle", tmp_path / "node.zip")
    for archive in (unzip(desk.get("/e/exam/bundle")), zipfile.ZipFile(tmp_path / "node.zip")):
        assert [name.removeprefix("gpuexam-node/") for name in archive.namelist()] == [
            "README.txt", "exam/exam.db", "exam/exam.ini", "slurm.sh", "solve.sh"]
        everything = b"".join(map(archive.read, archive.namelist()))
        assert not any(part.encode() in everything for part in ("Нитевич", "varpov@", "hush-hush"))
    assert ".zip" in run("solve", exam.dir, "--bundle", exam.dir / "exam.db", status=2).stderr


def test_the_bundles_script_leaves_evidence_that_the_exam_takes(measured, tmp_path):
    home, node = tmp_path / "exam", tmp_path / "gpuexam-node"
    run("solve", home, "--bundle", tmp_path / "node.zip")
    zipfile.ZipFile(tmp_path / "node.zip").extractall(tmp_path)

    def script(program):
        return subprocess.run(["sh", "solve.sh", program], cwd=node, env=environment(),
                              capture_output=True, text=True)

    assert "a GPU is required" in script(PROGRAM).stderr and not (node / "evidence.db").exists()
    # A real card's stored readings stand in for the card.
    stand_in = tmp_path / "stand-in"
    stand_in.write_text(f'#!/bin/sh\nexec "{PROGRAM}" solve "$2" --import "{measured}"\n')
    stand_in.chmod(0o755)
    assert script(stand_in).returncode == 0
    assert (run_json("solve", home, "--import", node / "evidence.db", "--format", "none")
            == run_json("solve", measured, "--format", "none"))
