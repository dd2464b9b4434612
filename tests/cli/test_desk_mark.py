"""The desk's screen that takes in works, and the marking that it keeps between requests."""

import fcntl
import html
import io
import os
import re
import shutil
import sqlite3
import time
import uuid
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import openpyxl
import pytest

from conftest import ROOT, ROSTER, made_once, run, run_json
from desk import Desk

MARK = "/e/exam/mark"
IVAN, ANNA, PETR = "000101", "000102", "000103"
NAMES = {IVAN: "Варпов Иван Нитевич", ANNA: "Блокова Анна Сеточная",
         PETR: "Регистров Пётр Кэшевич"}


@pytest.fixture
@made_once
def exam(new_exam):
    return new_exam("--personal", "--lang", "en").generate()


def work(exam, id, wrong=()):
    answers = {**exam.answers()[id], **{label: "1%" for label in wrong}}
    lines = [f"ФИО: {NAMES[id]}", *(f"{label}: {text}" for label, text in answers.items())]
    return "\n".join(lines).encode()


def settled(desk, page, path=MARK):
    """The page that a browser ends at, once the job is over."""
    while "data-progress" in page.text:
        time.sleep(0.05)
        page = desk.get(path)
    assert page.status == 200
    return page.text


def drop(desk, files, do="grade", **fields):
    return settled(desk, desk.post(MARK, files, do=do, **fields))


def rows(page):
    """The list of works, as the texts of each row's cells."""
    return [[html.unescape(re.sub("<[^>]*>", "", cell))
             for cell in re.findall("<td.*?>(.*?)</td>", row)]
            for row in re.findall("<tr><td.*?</tr>", page)]


def fates(page):
    return {row[1]: row[5] for row in rows(page)}


def points(page):
    return {row[2]: float(row[6].split()[0]) for row in rows(page) if row[6]}


def stored(exam, sql):
    with closing(sqlite3.connect(exam.dir / "exam.db")) as db:
        return db.execute(sql).fetchall()


def marks(dir):
    return {s["id"]: (s["status"], s["points"])
            for s in run_json("grade", dir, status=None)["students"]}


def typed(book, id, text):
    """The workbook's bytes, with `text` as the student's points for the first answer."""
    loaded = openpyxl.load_workbook(io.BytesIO(book))
    next(row for row in loaded.worksheets[1].iter_rows() if row[3].value == id)[4].value = text
    saved = io.BytesIO()
    loaded.save(saved)
    return saved.getvalue()


def get_book(desk):
    return desk.get("/e/exam/reports?path=results/marks.xlsx").data


def test_before_papers_and_before_works(desk, new_exam):
    exam = new_exam("--personal")
    for page in desk.get(MARK), desk.post(MARK, [("a.txt", b"1.1: 5")], do="grade"):
        assert "no papers have been issued" in page.text and 'type="file"' not in page.text
    exam.generate()
    assert "No works yet" in desk.get(MARK).text


@pytest.mark.plain_only
def test_real_works_get_the_marks_that_the_terminal_gives(desk, tmp_path):
    course = ROOT / "tests/works/course"
    for name in "exam", "other":
        shutil.copytree(course / "exam", tmp_path / name)
    paths = sorted(path for path in (course / "inbox").rglob("*") if path.is_file())
    page = drop(desk, [(str(path.relative_to(course)), path.read_bytes()) for path in paths],
                times=",".join(str(int(path.stat().st_mtime)) for path in paths))
    run("grade", tmp_path / "other", course / "inbox", status=None)
    assert f"Files received: {len(paths)}, of them new: {len(paths)}." in page
    assert marks(tmp_path / "exam") == marks(tmp_path / "other")
    assert {"counts", "needs a decision"} <= set(fates(page).values())
    assert not re.search("gpuexam [a-z]", page)


def test_folders_and_archives_keep_their_names(desk, exam):
    archive = io.BytesIO()
    member = f"{NAMES[ANNA]}_17_assignsubmission_file_/answers.txt"
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr(member, work(exam, ANNA).partition(b"\n")[2])
    files = [("moodle.zip", archive.getvalue()), ("in/~$lock.docx", b"x"), ("in/.DS_Store", b"x"),
             (f"in/{NAMES[IVAN]}/work.txt", work(exam, IVAN).partition(b"\n")[2])]
    page = drop(desk, files, empty="in/blank.docx")
    assert [(row[1], row[2], row[5]) for row in rows(page)] == [
        (f"moodle.zip/{member}", NAMES[ANNA], "counts"),
        (f"in/{NAMES[IVAN]}/work.txt", NAMES[IVAN], "counts"),
        ("in/blank.docx", "—", "unreadable")]
    assert "Files received: 2, of them new: 0." in drop(desk, files)


def test_a_name_is_only_text(desk, exam, tmp_path):
    names = ["../../escaped.txt", f"{tmp_path}/absolute.txt", "<b>bold&.txt", "a\\b.txt", ".."]
    page = drop(desk, [(name, f"1.1: {i}".encode()) for i, name in enumerate(names)])
    assert set(fates(page)) == set(names) and "<b>bold" not in page
    run("show", exam.dir, "--review", "--files", tmp_path / "out/deep/er")
    assert {path.parent.name for path in tmp_path.rglob("*.txt")} == {"er"}


def test_the_exams_own_files_are_no_works(desk, exam):
    drop(desk, [])
    own = [(str(path.relative_to(exam.dir.parent)), path.read_bytes())
           for path in exam.dir.rglob("*") if path.is_file()]
    assert "There is no work among these files" in drop(desk, own)
    assert stored(exam, "SELECT name FROM files") == []


@pytest.mark.parametrize("times, counts", [("1700000000,1700009000", "b.txt"),
                                           ("1700009000,1700000000", "a.txt")])
def test_times_order_the_attempts(desk, exam, times, counts):
    page = drop(desk, [("a.txt", work(exam, IVAN)), ("b.txt", work(exam, IVAN, ["1.1"]))],
                times=times)
    assert fates(page) == {"a.txt": "another counts", "b.txt": "another counts", counts: "counts"}


def test_a_changed_mark_is_told(desk, exam):
    drop(desk, [("a.txt", work(exam, IVAN, ["1.1"])), ("c.txt", work(exam, ANNA))])
    told = drop(desk, [("b.txt", work(exam, IVAN))]).partition('class="drops"')[0]
    assert NAMES[IVAN] in told and "b.txt" in told and NAMES[ANNA] not in told


def test_encoding(desk, exam):
    files = [("a.txt", work(exam, IVAN).decode().encode("cp866", "replace"))]
    assert "no-such" in drop(desk, files, encoding="no-such")
    assert stored(exam, "SELECT name FROM files") == []
    assert rows(drop(desk, files, encoding="KOI8-R"))[0][2] == "—"
    assert rows(drop(desk, files, encoding="CP866"))[0][2] == NAMES[IVAN]


def test_a_long_list_comes_in_pages(desk, exam):
    page = drop(desk, [(f"{i:03}.txt", f"1.1: {i}".encode()) for i in range(105)])
    assert len(rows(page)) == 100 and "skip=100" in page
    assert [row[1] for row in rows(desk.get(MARK + "?skip=100").text)] == [
        f"00{i}.txt" for i in (4, 3, 2, 1, 0)]


def test_copies_of_the_workbook_take_nothing_from_each_other(desk, exam):
    book, on_disk = get_book(desk), exam.dir / "results/marks.xlsx"
    on_disk.write_bytes(typed(book, PETR, "0.25"))
    drop(desk, [("marks (1).xlsx", typed(book, IVAN, "0.5"))], do="take-book")
    page = drop(desk, [("marks (2).xlsx", typed(book, ANNA, "0.75"))], do="take-book")
    assert "Decisions taken from the workbook: 1." in page
    on_disk.write_bytes(typed(on_disk.read_bytes(), PETR, "0.1"))
    assert [marks(exam.dir)[id][1] for id in (IVAN, ANNA, PETR)] == [0.5, 0.75, 0.1]


def test_a_workbook_that_cannot_be_taken(desk, exam, new_exam):
    book, on_disk = get_book(desk), exam.dir / "results/marks.xlsx"
    other = new_exam("--personal", name="other", secret="other").generate()
    run("grade", other.dir)
    for wrong in (other.dir / "results/marks.xlsx").read_bytes(), b"1.1: 5":
        page = html.unescape(drop(desk, [("x.xlsx", wrong)], do="take-book"))
        assert "x.xlsx: this is not this exam's marks.xlsx" in page
    assert desk.post(MARK, do="take-book").status == 422

    page = drop(desk, [("m.xlsx", typed(typed(book, IVAN, "many"), ANNA, "0.5"))], do="take-book")
    assert "cell E4" in page and marks(exam.dir)[ANNA][1] == 0.5

    faulty = typed(on_disk.read_bytes(), PETR, "many")
    on_disk.write_bytes(faulty)
    assert "first put right" in drop(desk, [("m.xlsx", typed(book, IVAN, "1"))], do="take-book")
    assert on_disk.read_bytes() == faulty


def test_two_tabs_and_a_double_click(desk, exam):
    once = uuid.uuid4()
    sends = [(IVAN, once), (IVAN, once), (ANNA, uuid.uuid4())]
    works = {id: work(exam, id) for id in (IVAN, ANNA)}
    with ThreadPoolExecutor(3) as pool:
        pages = list(pool.map(
            lambda send: drop(desk, [(f"{send[0]}.txt", works[send[0]])], once=send[1]), sends))
    assert "".join(pages).count("Files received") == 2
    assert fates(desk.get(MARK).text) == {f"{IVAN}.txt": "counts", f"{ANNA}.txt": "counts"}


def test_the_terminal_and_an_editor_are_noticed_and_never_kept_waiting(desk, exam):
    before = points(drop(desk, [("a.txt", work(exam, IVAN, ["1.1"]))]))[NAMES[IVAN]]
    folder = os.open(exam.dir, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    os.close(folder)
    with closing(sqlite3.connect(exam.dir / "exam.db", timeout=0)) as db:
        db.execute("BEGIN EXCLUSIVE")

    run("override", exam.dir, IVAN, "1.1", "0.5", "--reason", "appeal")
    assert points(desk.get(MARK).text) == {NAMES[IVAN]: before + 0.5}

    settings = exam.dir / "exam.ini"
    good = settings.read_text()
    settings.write_text(good + "\n[nonsense\n")
    assert "exam.ini" in desk.get(MARK).text and rows(desk.get(MARK).text) == []
    settings.write_text(good)
    assert points(desk.get(MARK).text) == {NAMES[IVAN]: before + 0.5}


def override(desk, number, points, name="exam", **fields):
    """The students are numbered as ROSTER lists them."""
    return desk.post(f"/e/{name}/student", id=number, label="1.1", points=points, reason="appeal",
                     do="override", **fields)


def test_decisions_from_every_side_are_all_kept(desk, serve):
    site = serve()
    fields, once = site.right(PETR), uuid.uuid4()
    desk.get("/e/exam0/mark")
    with ThreadPoolExecutor(5) as pool:
        for done in [pool.submit(override, desk, 1, "0.25", "exam0", once=once),
                     pool.submit(override, desk, 1, "0.25", "exam0", once=once),
                     pool.submit(override, desk, 2, "0.5", "exam0"),
                     pool.submit(site.send, PETR, "hand-in", fields),
                     pool.submit(run, "override", site.exam.dir, "000104", "1.1", "0.75",
                                 "--reason", "appeal")]:
            done.result()
    assert stored(site.exam, "SELECT count(*) FROM decisions") == [(3,)]
    assert "<strong>4</strong>marked" in desk.get("/e/exam0/mark").text
    assert [marks(site.exam.dir)[id][1] for id in (IVAN, ANNA, "000104")] == [0.25, 0.5, 0.75]


def test_a_decision_is_checked_against_what_the_terminal_has_done(desk, exam):
    drop(desk, [("a.txt", work(exam, IVAN))])
    assert override(desk, 1, "99").status == 422
    exam.generate(ROSTER + "Позднев Лев Тестович,ГП-2,000105,\n")
    assert override(desk, 5, "0.5").status == 200
    assert marks(exam.dir)["000105"] == ("graded", 0.5)


def test_reports_wait_until_the_desk_stops_and_typed_cells_survive(exam, tmp_path):
    run("grade", exam.dir)
    on_disk, table = exam.dir / "results/marks.xlsx", exam.dir / "results/gradebook.xlsx"
    on_disk.write_bytes(typed(on_disk.read_bytes(), ANNA, "0.75"))
    before = on_disk.read_bytes(), table.read_bytes()
    desk = Desk(tmp_path)
    try:
        assert override(desk, 1, "0.25").status == 200
        assert (on_disk.read_bytes(), table.read_bytes()) == before
    finally:
        desk.stop()
    cells = {cell for sheet in openpyxl.load_workbook(table, data_only=True)
             for row in sheet.values for cell in row}
    assert {0.25, 0.75} <= cells


def test_a_record_that_is_put_back_is_noticed(desk, exam, tmp_path):
    drop(desk, [("a.txt", work(exam, IVAN))])
    shutil.copytree(exam.dir, tmp_path / "saved")
    assert len(rows(drop(desk, [("b.txt", work(exam, ANNA))]))) == 2
    exam.dir.rename(tmp_path / "aside")
    (tmp_path / "saved").rename(exam.dir)
    assert list(fates(desk.get(MARK).text)) == ["a.txt"]


def test_beside_a_running_site(desk, serve):
    site, path = serve(), "/e/exam0/mark"
    assert "No works yet" in desk.get(path).text
    files, fields = [("a.txt", work(site.exam, IVAN))], site.right(ANNA)
    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(site.send, ANNA, "hand-in", fields)
        settled(desk, desk.post(path, files, do="grade"), path)
    assert sent.result().status == 200
    assert set(points(desk.get(path).text)) == {NAMES[IVAN], NAMES[ANNA]}
    site.send(PETR, "hand-in", site.right(PETR))
    assert set(points(desk.get(path).text)) == set(NAMES.values())


def test_the_site_reaches_none_of_the_desk(desk, serve):
    site = serve()
    path = "/e/exam0/reports?path=results/marks.xlsx"
    assert desk.get(path).status == 200
    for address in path, "/e/exam0/mark", "/e/exam0/progress", "/desk.js", "/desk.css":
        assert site.ask(address).status == 404
    assert desk.ask("GET", path, Cookie="").status == 403
    assert desk.ask("GET", site.links[IVAN]).status == 404
    # A browser sends the desk's cookie from the site's pages too, as only the port differs.
    assert desk.ask("POST", "/e/exam0/mark", "do=grade", Origin=site.url, **{
        "Content-Type": "application/x-www-form-urlencoded"}).status == 403


def test_choosing_files_in_a_browser(desk, exam, browser, tmp_path):
    for name, data, time_ in [("a.txt", work(exam, IVAN), 1700009000), ("e1.txt", b"", 1),
                              ("b.txt", work(exam, IVAN, ["1.1"]), 1700000000), ("e2.txt", b"", 1)]:
        (tmp_path / name).write_bytes(data)
        os.utime(tmp_path / name, (time_, time_))
    browser.get(desk.address)
    browser.get(desk.root + MARK + "?language=en")
    browser.errors()
    browser.one(".works input[type=file]").send_keys(
        "\n".join(str(tmp_path / name) for name in ("e1.txt", "a.txt", "e2.txt", "b.txt")))
    browser.until(lambda: browser.all("#received"))
    assert "Files received: 4" in browser.text(".notice")
    assert fates(browser.page_source) == {"a.txt": "counts", "b.txt": "another counts",
                                          "e1.txt": "unreadable", "e2.txt": "unreadable"}
    assert browser.errors() == []
