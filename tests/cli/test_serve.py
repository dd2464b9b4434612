"""Handing in on the server: answers, files, receipts, self-checks, times and the release."""

import csv
import hashlib
import re
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import openpyxl
import pytest

from conftest import ROOT, ROSTER, environment, run, run_json
from marking import gradebook, rows_of
from serving import ANNA, IVAN, PETR, clock


def receipt(page):
    return int(re.search(r"Receipt no\. (\d+)", page.text)[1])


@pytest.mark.parametrize("preset", ["course", "full"])
def test_right_answers_earn_full_marks_while_the_server_runs(serve, preset):
    site = serve("--preset", preset)
    for id in (IVAN, ANNA):
        fields = site.right(id)
        assert f"{len(fields)} of {len(fields)}" in site.send(id, "hand-in", fields).text
    marks = site.grade()
    assert marks[IVAN]["points"] == marks[ANNA]["points"] == marks[IVAN]["max_points"]
    assert marks[PETR]["status"] == "missing"


def test_saved_answers_outlive_a_restart_and_earn_nothing(serve):
    site = serve()
    site.send(IVAN, "save", {"1.1": "0,75", "1.2": "3", "2.1": "4 or 8"})
    site.stop()
    site.start()
    page = site.open(IVAN)
    assert 'value="0,75"' in page.main and 'name="1.2" value="3" checked' in page.main
    assert "Read as: 75%" in page.text and "Cannot be read" in page.text
    assert "Not handed in yet" in page.text
    assert site.grade()[IVAN]["status"] == "missing"


def test_a_double_click_is_one_work_and_the_last_work_counts(serve):
    site = serve()
    right = site.right(IVAN)
    assert [receipt(site.send(IVAN, "hand-in", right)) for _ in range(2)] == [1, 1]
    assert "saved, but not handed in" in site.send(IVAN, "save", {"1.1": "1%"}).text
    assert site.grade()[IVAN]["points"] == 10
    assert receipt(site.send(IVAN, "hand-in", {"1.1": "1%"})) == 2
    assert "not handed in" not in site.open(IVAN).text
    assert site.grade()[IVAN]["points"] == 0


def test_a_later_form_is_whole_and_a_later_file_is_not(serve):
    site = serve()
    right = site.right(IVAN)
    site.send(IVAN, "hand-in", right)
    site.send(IVAN, "hand-in", {"2.1": right["2.1"]})
    assert site.grade()[IVAN]["points"] == 3
    site.upload(IVAN, "first.txt", f"1.1: {right['1.1']}".encode())
    assert site.grade()[IVAN]["points"] == 6
    site.send(IVAN, "hand-in", right)
    site.upload(IVAN, "again.txt", b"2.1: 99")
    assert site.grade(status=3)[IVAN]["status"] == "review"


def test_grade_notes_answers_that_were_saved_and_not_handed_in(serve):
    site = serve()
    site.send(IVAN, "save", {"1.1": "5"})
    for id in (ANNA, PETR):
        site.send(id, "hand-in", {"1.1": "5"})
    site.send(PETR, "save", {"1.1": "6"})
    graded = run_json("grade", site.exam.dir)
    assert [(note["id"], note["message"].partition(" are saved")[0])
            for note in graded["notes"]] == [(IVAN, "answers"), (PETR, "other answers")]
    assert graded["students"][0]["status"] == "missing"

    site.send(IVAN, "hand-in", {"1.1": "5"})
    site.send(PETR, "save", {})
    assert run_json("grade", site.exam.dir)["notes"] == []


def test_an_empty_form_does_not_replace_a_work(serve):
    site = serve()
    site.send(IVAN, "hand-in", site.right(IVAN))
    page = site.send(IVAN, "hand-in", {"1.1": "  "})
    assert page.status == 422 and "No answer is filled in" in page.text
    assert site.grade()[IVAN]["points"] == 10


def test_a_file_is_its_senders_work_whatever_name_it_gives(serve, tmp_path):
    site = serve()
    lines = [f"{label}: {value}" for label, value in site.exam.answers()[IVAN].items()]
    content = "\r\n".join(["ФИО: Блокова Анна Сеточная", *lines]).encode("cp1251")
    page = site.upload(IVAN, "../../ответы.txt", content)
    assert hashlib.sha256(content).hexdigest()[:16] in page.text and "ответы.txt" in page.text
    marks = site.grade()
    assert marks[IVAN]["points"] == 10 and marks[ANNA]["status"] == "missing"
    run("show", site.exam.dir, IVAN, "--files", tmp_path / "out")
    assert [path.read_bytes() for path in (tmp_path / "out").iterdir()] == [content]


def test_the_answer_form_is_read_and_anothers_is_pointed_out(serve):
    site = serve(formats="xlsx")
    path, = site.exam.dir.rglob("Варпов*.xlsx")
    book = openpyxl.load_workbook(path)
    answers = site.exam.answers()[IVAN]
    for label, _, cell in book.worksheets[0].iter_rows(max_col=3):
        if label.value in answers:
            cell.value = answers[label.value]
    book.save(path)
    assert "another variant" not in site.upload(IVAN, "form.xlsx", path.read_bytes()).text
    assert site.grade()[IVAN]["points"] == 10
    assert "another variant" in site.upload(ANNA, "form.xlsx", path.read_bytes()).text


def test_a_pdf_waits_for_the_lecturer(serve):
    site = serve()
    assert "waits for the lecturer" in site.upload(IVAN, "scan.pdf", b"%PDF-1.4\n").text
    assert site.grade(status=3)[IVAN]["status"] == "review"


def test_a_file_that_could_earn_nothing_gets_no_receipt(serve):
    site = serve()
    for content, status, words in [
            (b"", 422, "No file"), (b"Dear lecturer", 422, "No answers were found"),
            (b"PK\3\4 cut short", 422, "cannot be read"),
            (b"Name,1.1,1.2\nAda Warp,1,2\nBo Block,3,4\n", 422, "several works"),
            (b"1.1: 5\n" + b" " * (11 << 20), 413, "larger than 10 MB")]:
        page = site.upload(IVAN, "a.txt", content)
        assert page.status == status and words in page.text
    assert site.grade()[IVAN]["status"] == "missing"


@pytest.mark.parametrize("suffix", ["xlsx", "txt"])
def test_an_unfilled_form_or_paper_does_not_replace_a_work(serve, suffix):
    site = serve(formats=suffix)
    path, = site.exam.dir.rglob(f"Варпов*.{suffix}")
    site.send(IVAN, "hand-in", site.right(IVAN))
    page = site.upload(IVAN, path.name, path.read_bytes())
    assert page.status == 422 and "No answers were found" in page.text
    assert site.grade()[IVAN]["points"] == 10

    mailed, = site.exam.dir.rglob(f"Блокова*.{suffix}")
    mailed = mailed.rename(site.exam.dir.parent / mailed.name)
    graded = run_json("grade", site.exam.dir, mailed, status=3)
    assert [problem["id"] for problem in graded["problems"]] == [ANNA]
    run("choose", site.exam.dir, 2)
    assert site.grade()[ANNA]["status"] == "graded"


def test_one_student_cannot_hand_in_without_end(serve):
    site = serve()
    statuses = [site.send(IVAN, "hand-in", {"2.1": i}).status for i in range(51)]
    assert statuses == [200] * 50 + [403]
    assert site.send(ANNA, "hand-in", {"2.1": 1}).status == 200


def test_a_failed_write_gives_no_receipt_and_keeps_what_was_typed(serve):
    site = serve()
    with closing(sqlite3.connect(site.exam.dir / "exam.db")) as db:
        db.execute("CREATE TRIGGER full BEFORE INSERT ON works"
                   " BEGIN SELECT raise(FAIL, 'no room'); END")
        page = site.send(IVAN, "hand-in", {"1.1": "37%"})
        assert page.status == 503 and "Receipt" not in page.text and 'value="37%"' in page.main
        assert db.execute("SELECT count(*) FROM files").fetchall() == [(0,)]
        db.execute("DROP TRIGGER full")
    assert "no room" in site.log.read_text()
    assert receipt(site.send(IVAN, "hand-in", {"1.1": "37%"})) == 1


def test_a_failed_read_is_not_taken_for_a_bad_link_and_passes(serve):
    site = serve()
    with closing(sqlite3.connect(site.exam.dir / "exam.db")) as db:
        db.execute("ALTER TABLE links RENAME TO hidden")
        assert site.open(IVAN).status == 503
        db.execute("ALTER TABLE hidden RENAME TO links")
    assert site.open(IVAN).status == 200


def test_a_work_that_waits_for_a_long_command_is_still_in_time(serve):
    site = serve(flags=["--idle", "1"])
    site.configure(deadline=clock(3))
    with closing(sqlite3.connect(site.exam.dir / "exam.db")) as db, ThreadPoolExecutor() as pool:
        db.execute("BEGIN IMMEDIATE")
        waiting = pool.submit(site.send, IVAN, "hand-in", {"1.1": "37%"})
        time.sleep(3.5)
        assert "The deadline passed" in site.open(ANNA).text and not waiting.done()
        db.rollback()
        assert receipt(waiting.result()) == 1


def test_self_checks_are_off_until_allowed(serve):
    site = serve()
    assert "Self-check" not in site.open(IVAN).text
    page = site.send(IVAN, "check", site.right(IVAN))
    assert page.status == 403 and "Task 1:" not in page.text


def test_a_self_check_says_only_which_tasks_are_right(serve):
    site = serve(checks=2)
    fields = {**site.right(IVAN), "3.2": "1%"}
    for _ in range(2):
        page = site.send(IVAN, "check", fields)
        assert re.findall(r"Task \d: (.*)", page.text) == ["right", "right", "not right"]
        assert "left: 1 of 2" in page.text
    assert "Task 1:" not in site.send(IVAN, "save", {"1.1": "1%"}).text


def test_the_limit_of_self_checks_holds_in_parallel_and_after_a_restart(serve):
    site = serve(checks=3)
    with ThreadPoolExecutor(30) as pool:
        pages = pool.map(lambda i: site.send(IVAN, "check", {"2.1": i}), range(30))
    assert sorted(page.status for page in pages) == [200] * 3 + [403] * 27
    site.stop()
    site.start()
    assert site.send(IVAN, "check", {"2.1": 99}).status == 403
    assert site.send(ANNA, "check", {"2.1": 99}).status == 200
    site.grade()
    used = {row["Student ID"]: row["Self-checks"] for row in rows_of(gradebook(site.exam).active)}
    assert (used[IVAN], used[ANNA]) == (3, 1)


def test_nothing_of_the_paper_shows_before_it_opens(serve):
    site = serve(time_zone="Asia/Novosibirsk", opens="01.06.2099 09:00", checks=1)
    for page in (site.open(IVAN), site.send(IVAN, "hand-in", {"1.1": "5"}),
                 site.send(IVAN, "check", {"1.1": "5"})):
        assert "opens at 2099-06-01 09:00 (UTC+07)" in page.text and "Task" not in page.text
    assert site.grade()[IVAN]["status"] == "missing"


def test_the_deadline_and_an_extension(serve):
    site = serve(deadline=clock(-5))
    page = site.send(IVAN, "hand-in", {"1.1": "37%"})
    assert page.status == 403 and "You handed nothing in" in page.text
    assert site.upload(IVAN, "a.txt", b"1.1: 5").status == 403

    run("extend", site.exam.dir, IVAN, *clock(600).split())
    assert 'value="37%"' in site.open(IVAN).main
    assert site.send(IVAN, "hand-in", {"1.1": "37%"}).status == 200
    assert site.send(ANNA, "hand-in", {"1.1": "37%"}).status == 403
    run("extend", site.exam.dir, IVAN, "--undo")
    assert site.send(IVAN, "hand-in", {"1.1": "38%"}).status == 403
    assert "may hand in until" in run("log", site.exam.dir).stdout


def test_extensions_that_would_do_nothing_are_refused(serve):
    site = serve()
    assert "no deadline" in run("extend", site.exam.dir, IVAN, clock(60), status=1).stderr
    site.configure(deadline=clock(600))
    for words, cause in [(clock(60), "after the common deadline"), (clock(-60), "has passed"),
                         ("tomorrow", "expected a date"), ("--undo", "has no extension")]:
        assert cause in run("extend", site.exam.dir, IVAN, words, status=1).stderr
    run("extend", site.exam.dir, IVAN, status=2)


def test_a_mistake_in_the_settings_leaves_the_old_ones_in_force(serve):
    site = serve(deadline=clock(-5))
    site.configure(deadline="soon")
    assert [site.send(IVAN, "hand-in", {"1.1": "5"}).status for _ in range(2)] == [403, 403]
    assert site.log.read_text().count('not "soon"') == 1
    site.configure(deadline=clock(60))
    assert site.send(IVAN, "hand-in", {"1.1": "5"}).status == 200


def test_the_release_shows_the_mark_and_follows_decisions(serve):
    site = serve()
    site.send(IVAN, "hand-in", {**site.right(IVAN), "2.1": "31"})
    run("release", site.exam.dir)
    text = site.open(IVAN).text
    assert "Points: 7 of 10" in text and "The right answer" in text
    assert "Points: 0 of 10" in site.open(ANNA).text
    assert site.send(IVAN, "hand-in", {"1.1": "5"}).status == 403
    assert "released" in run("extend", site.exam.dir, IVAN, clock(60), status=1).stderr

    run("override", site.exam.dir, IVAN, "2.1", "2", "--reason", "appeal")
    assert "Points: 9 of 10" in site.open(IVAN).text
    run("release", site.exam.dir, "--undo")
    assert "The right answer" not in site.open(IVAN).text


def test_the_release_waits_for_everyone(serve):
    site = serve(deadline=clock(600))
    site.send(ANNA, "save", {"1.1": "5"})
    site.send(PETR, "hand-in", {"1.1": "no idea"})
    assert "not over" in run("release", site.exam.dir, status=1).stderr
    site.configure(deadline=clock(-5))
    refusal = run("release", site.exam.dir, status=1).stderr
    assert "Блокова" in refusal and "wait for you: 1" in refusal
    run("extend", site.exam.dir, IVAN, clock(600))
    assert "an extension runs" in run("release", site.exam.dir, status=1).stderr
    assert "Points" not in site.open(ANNA).text

    run("release", site.exam.dir, "--force")
    assert "Points" in site.open(ANNA).text
    assert "Points" not in site.send(IVAN, "save", {"1.1": "5"}).text
    assert receipt(site.send(IVAN, "hand-in", {"1.1": "5"}))


def test_the_sheets_of_links(serve):
    site = serve(url="https://example.org/gpu/")
    run("links", site.exam.dir)
    rows = rows_of(openpyxl.load_workbook(site.exam.dir / "links.xlsx").active)
    assert {row["Student ID"]: row["Link"] for row in rows} == {
        id: "https://example.org/gpu" + path for id, path in site.links.items()}
    with (site.exam.dir / "links.csv").open(encoding="utf-8-sig") as file:
        assert [(row["Email"], row["Link"]) for row in csv.DictReader(file)] == [
            (row["Email"], row["Link"]) for row in rows]
    run("grade", site.exam.dir, site.exam.dir)


def test_a_replaced_link_dies_and_the_work_stays(serve):
    site = serve()
    site.send(IVAN, "hand-in", {"1.1": "37%"})
    old = site.links
    site.read_links("--replace", "Варпов")
    assert [id for id in old if old[id] != site.links[id]] == [IVAN]
    assert site.ask(old[IVAN]).status == site.ask(old[IVAN], "do=hand-in&1.1=5").status == 404
    assert "Handed in" in site.open(IVAN).text


def test_a_late_student_needs_no_restart(serve):
    site = serve()
    site.exam.generate(ROSTER + "Опоздаев Лев Тактович,ГП-2,000105,\n")
    site.read_links()
    assert receipt(site.send("000105", "hand-in", site.right("000105")))
    assert site.grade()["000105"]["points"] == 10


def test_a_retake_has_neither_the_times_nor_the_links(serve, tmp_path):
    site = serve(opens="2020-01-01 09:00", deadline="2020-01-02 09:00")
    site.exam.retake()
    assert "2020" not in (tmp_path / "again/exam.ini").read_text().split("[server]")[1]
    assert site.links[IVAN] not in run("links", tmp_path / "again", "--json").stdout


def test_a_server_that_cannot_start_says_why(serve, new_exam):
    site = serve()
    assert "port is taken" in run("serve", site.exam.dir, "--port", site.port, status=1).stderr
    assert "numeric" in run("serve", site.exam.dir, "--host", "not an address", status=2).stderr
    assert "generate" in run("serve", new_exam().dir, status=1).stderr


def test_a_class_at_once_and_a_crash_lose_nothing():
    done = subprocess.run([sys.executable, ROOT / "bench/serve.py", "--rounds=1", "--kills=2"],
                          capture_output=True, text=True, timeout=600, env=environment())
    assert done.returncode == 0, done.stderr
    assert "500 receipts, none lost" in done.stdout
