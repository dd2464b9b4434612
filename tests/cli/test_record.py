"""exam.db is for SQLite alone to open, and to copy."""

import os
import re
import resource
import shutil
import sqlite3
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from conftest import PROGRAM, environment, invented_roster, run, run_json
from marking import hand_in
from serving import IVAN

NOT_A_DOCUMENT = "an exam's record or its journal"


def query(folder, sql):
    with closing(sqlite3.connect(folder / "exam.db")) as db:
        return db.execute(sql).fetchall()


def execute(folder, script):
    with closing(sqlite3.connect(folder / "exam.db")) as db:
        db.executescript(script)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def hand_in_beside(site, command, rounds):
    """Everyone hands in again and again while `command` runs; gives what each receipt was for."""
    done, receipts = threading.Event(), []

    def keep_sending(id):
        count = 0
        while count < 50 and not done.wait(0.005):  # the site takes no more from one student
            count += 1
            answer = f"{count},{id}%"
            page = site.send(id, "hand-in", {"1.1": answer})
            receipts.append((int(re.search(r"Receipt no\. (\d+)", page.text)[1]), answer))

    with ThreadPoolExecutor(len(site.links)) as pool:
        students = [pool.submit(keep_sending, id) for id in site.links]
        try:
            for round in range(rounds):
                command(round, list(receipts))
        finally:
            done.set()
        for student in students:
            student.result()
    assert len(receipts) >= len(site.links)
    return receipts


def check_receipts(folder, receipts):
    assert query(folder, "PRAGMA integrity_check") == [("ok",)]
    works = dict(query(folder, "SELECT id, submission FROM works"))
    assert [number for number, answer in receipts if answer not in works.get(number, "")] == []


def test_every_receipt_survives_grading_the_folder_that_holds_the_record(serve, tmp_path):
    site = serve(roster=invented_roster(6))

    def grade(round, _):
        (tmp_path / f"work{round}.txt").write_text(f"Зачётка: 000001\n1.1: {round}%")
        run("grade", site.exam.dir, tmp_path, status=None)

    check_receipts(site.exam.dir, hand_in_beside(site, grade, rounds=15))


def test_links_to_the_record_and_copies_of_it_are_passed_over(new_exam, tmp_path):
    exam, inbox = new_exam().generate(), tmp_path / "in"
    run("grade", exam.dir)
    shutil.copytree(exam.dir, inbox / "old")
    os.link(exam.dir / "exam.db", inbox / "hard.txt")
    (inbox / "soft.docx").symlink_to(exam.dir / "exam.db")
    shutil.copy(exam.dir / "exam.db", inbox / "копия.bak")
    os.truncate(shutil.copy(exam.dir / "exam.db", inbox / "large.db"), 200 << 20)
    with zipfile.ZipFile(inbox / "saved.zip", "w") as archive:
        archive.write(exam.dir / "exam.db", "exam.db")
    (inbox / "work.txt").write_text(f"Зачётка: {IVAN}\n1.1: 5%")
    assert run_json("grade", exam.dir, inbox)["problems"] == []
    assert query(exam.dir, "SELECT name FROM files") == [(str(inbox / "work.txt"),)]


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_the_record_is_refused_as_any_other_file(new_exam, tmp_path, link):
    exam = new_exam().generate()
    record, alias = exam.dir / "exam.db", exam.dir / "links.csv"
    link(record, alias)
    before = record.read_bytes()
    for words in [("generate", exam.dir, alias), ("links", exam.dir)]:
        error = run(*words, status=1).stderr
        assert "links.csv" in error and NOT_A_DOCUMENT in error
    assert record.read_bytes() == before


def test_a_running_server_does_not_open_its_record_as_a_template(serve):
    site = serve()
    template = site.exam.dir / "templates/page.txt"
    template.parent.mkdir()
    os.link(site.exam.dir / "exam.db", template)
    site.configure(checks=1)
    assert site.open(IVAN).status == 200
    assert NOT_A_DOCUMENT in site.log.read_text()


def test_a_backup_beside_a_busy_server_has_every_receipt_given_before_it(serve, tmp_path):
    site = serve(roster=invented_roster(6))

    def back_up(round, receipts):
        run("backup", site.exam.dir, tmp_path / f"backups/{round}")
        check_receipts(tmp_path / f"backups/{round}", receipts)

    check_receipts(site.exam.dir, hand_in_beside(site, back_up, rounds=8))
    assert sorted(os.listdir(tmp_path / "backups")) == list("01234567")


def test_a_backup_opens_as_the_same_exam(new_exam, tmp_path):
    exam, copy = new_exam(), tmp_path / "копия экзамена"
    (exam.dir / "banks").mkdir()
    (exam.dir / "banks/own.gift").write_text("::warp::Нитей в варпе? {=32 ~16 ~64}\n")
    (tmp_path / "far.gift").write_text("::block::Блоков в сетке? {=много ~один ~два}\n")
    (exam.dir / "templates").mkdir()
    (exam.dir / "templates/links.txt").write_text("@title Адреса\n")
    with (exam.dir / "exam.ini").open("a") as settings:
        for number, bank in ((4, "banks/own.gift"), (5, tmp_path / "far.gift")):
            settings.write(f"\n[task {number}]\nkind = theory\nbank = {bank}\n")
    exam.generate()
    hand_in(exam, {IVAN: exam.answers()[IVAN]})
    copy.mkdir()
    assert "far.gift lies outside" in run("backup", exam.dir, f"{copy}/").stderr
    assert {str(path.relative_to(copy)) for path in copy.rglob("*.*")} == {
        "exam.ini", "exam.db", "banks/own.gift", "templates/links.txt"}
    assert run_json("grade", copy)["students"] == run_json("grade", exam.dir)["students"]


def test_a_backup_writes_over_nothing(new_exam, tmp_path):
    exam = new_exam().generate()
    run("backup", exam.dir, tmp_path / "earlier")
    (tmp_path / "link").symlink_to(exam.dir)
    before = snapshot(tmp_path)
    for target in (exam.dir, exam.dir / "exam.db", "link", "earlier", "exam-roster.csv", "."):
        cause = "would destroy it" if target == exam.dir / "exam.db" else "not an empty folder"
        assert cause in run("backup", exam.dir, tmp_path / target, status=1).stderr
    assert snapshot(tmp_path) == before


def test_a_backup_that_fails_leaves_nothing(new_exam, tmp_path):
    exam = new_exam().generate()
    (tmp_path / "backups/.gpuexam-backup/templates").mkdir(parents=True)  # of a killed one
    done = subprocess.run(
        [PROGRAM, "backup", exam.dir, tmp_path / "backups/one"], env=environment(), text=True,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000)))
    assert done.returncode == 1 and "no backup was made" in done.stderr
    assert os.listdir(tmp_path / "backups") == []


def test_a_damaged_record_is_not_passed_off_as_a_backup(new_exam, tmp_path):
    exam = new_exam().generate()
    [(page, size)] = query(exam.dir, "SELECT rootpage, page_size FROM sqlite_master,"
                                     " pragma_page_size WHERE name = 'tasks'")
    with (exam.dir / "exam.db").open("r+b") as record:
        record.seek((page - 1) * size)
        record.write(bytes(size))
    assert "damaged" in run("backup", exam.dir, tmp_path / "copy", status=1).stderr
    assert not (tmp_path / "copy").exists()
