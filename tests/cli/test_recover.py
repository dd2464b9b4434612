"""Folders that have lost a part."""

import ctypes
import shutil
import subprocess

import pytest

from conftest import PROGRAM, ROOT, environment, run, run_json
from marking import hand_in
from serving import ANNA, IVAN
from test_record import execute, query, snapshot


def every_command(exam):
    roster = exam.dir.parent / f"{exam.dir.name}-roster.csv"
    return [("generate", exam.dir, roster), ("backup", exam.dir, exam.dir.parent / "copy"),
            *((name, exam.dir) for name in ("generate", "status", "solve", "grade", "log"))]


def check_refused(exam, words):
    before = snapshot(exam.dir)
    for command in every_command(exam):
        assert words in run(*command, status=1).stderr
    assert snapshot(exam.dir) == before


@pytest.mark.parametrize("script", ["", "VACUUM"], ids=["no bytes", "no tables"])
def test_an_empty_record_is_not_a_new_exam(new_exam, script):
    exam = new_exam().generate()
    (exam.dir / "exam.db").write_bytes(b"")
    execute(exam.dir, script)
    check_refused(exam, "exam.db is empty")
    (exam.dir / ".gpuexam-milestone").unlink()
    check_refused(exam, "exam.db is empty")


def test_an_empty_record_is_named_but_in_nobodys_way_where_nothing_was_issued(new_exam):
    exam = new_exam()
    (exam.dir / "exam.db").touch()
    for command in ("status", "solve", "grade", "log"):
        assert "exam.db is empty" in run(command, exam.dir, status=1).stderr
    assert len(exam.generate().students) == 4


@pytest.mark.parametrize("lost", [["exam.db"], ["exam.db", ".gpuexam-milestone"]])
def test_a_lost_record_that_held_no_works_is_made_again_with_a_warning(new_exam, lost):
    exam = new_exam("--personal").generate()
    answers = exam.answers()
    for name in lost:
        (exam.dir / name).unlink()
    issue, *others = every_command(exam)
    for command in others:
        assert "has lost its exam.db" in run(*command, status=1).stderr
    run("generate", exam.dir, exam.dir / "no-such-list.csv", status=1)
    assert "has lost its exam.db, so the exam starts afresh" in run(*issue, "--format=none").stderr
    assert run(*issue, "--format=none").stderr == ""
    assert exam.answers() == answers

    (exam.dir / "exam.db").unlink()
    exported = run("export", "moodle", exam.dir, "--out", exam.dir.parent / "quiz.xml")
    assert "starts afresh" in exported.stderr


@pytest.mark.parametrize("sign", [".gpuexam-milestone", "results", "links.csv"])
def test_a_lost_record_that_may_have_held_works_needs_the_lecturers_word(new_exam, sign):
    exam = new_exam().generate()
    hand_in(exam, {IVAN: exam.answers()[IVAN]})
    run("links", exam.dir)
    for name in {".gpuexam-milestone", "results", "links.csv", "links.xlsx", "exam.db"} - {sign}:
        (exam.dir / name).rename(exam.dir.parent / name)
    check_refused(exam, "has lost its exam.db")
    run("recover", exam.dir, status=1)
    run("recover", exam.dir, "--accept-loss")
    assert len(exam.generate().students) == 4


def test_an_older_copy_of_the_record_is_named(new_exam):
    exam = new_exam().generate()
    answers, older = exam.answers(), (exam.dir / "exam.db").read_bytes()
    hand_in(exam, {IVAN: answers[IVAN], ANNA: answers[ANNA]})
    (exam.dir / "exam.db").write_bytes(older)
    check_refused(exam, "is an older copy")
    assert "lacks 1 received file." in run("recover", exam.dir, status=1).stderr
    run("recover", exam.dir, "--accept-loss")
    assert "older copy" in run("log", exam.dir).stdout
    assert {student["status"] for student in run_json("grade", exam.dir)["students"]} == {"missing"}


def test_a_server_gives_no_receipt_from_a_record_that_has_lost_one(serve):
    site = serve()
    record = site.exam.dir / "exam.db"
    older = record.read_bytes()
    assert "Receipt no. 1" in site.send(IVAN, "hand-in", {"1.1": "5%"}).text
    record.write_bytes(older)
    assert site.send(ANNA, "hand-in", {"1.1": "6%"}).status == 503
    assert "lacks 1 received file." in site.log.read_text()
    assert "lacks 1 received file." in run("grade", site.exam.dir, status=1).stderr


def test_lost_settings_come_back_from_the_record(new_exam):
    exam = new_exam().generate()
    exam.edit("points = 3, 1", "points = 4, 1")
    run("grade", exam.dir)
    settings = exam.dir / "exam.ini"
    text = settings.read_text()
    settings.unlink()
    check_refused(exam, f"gpuexam recover {exam.dir}")
    assert "already holds an exam" in run("init", exam.dir, status=1).stderr
    run("recover", exam.dir)
    assert settings.read_text() == text
    settings.write_text("half edited")
    assert "Nothing is missing" in run("recover", exam.dir).stdout
    assert settings.read_text() == "half edited"


def run_bound_by_permissions(*words):
    """Root gives up its right to write everywhere; for anybody else the call fails harmlessly."""
    PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1
    return subprocess.run(
        [PROGRAM, *words], env=environment(), text=True, capture_output=True,
        preexec_fn=lambda: ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0))


@pytest.mark.parametrize("read_only", [".", "exam.db"])
def test_an_old_format_is_read_where_it_cannot_be_upgraded(tmp_path, read_only):
    folder = shutil.copytree(ROOT / "tests/cli/exams/format-1", tmp_path / "exam")
    (folder / read_only).chmod(0o555)
    before = snapshot(folder)
    log = run_bound_by_permissions("log", folder)
    assert log.returncode == 0 and "Decision" in log.stdout
    assert run_bound_by_permissions("backup", folder, tmp_path / "copy").returncode == 0
    refused = run_bound_by_permissions("grade", folder)
    assert refused.returncode == 1 and "older format" in refused.stderr
    assert snapshot(folder) == before

    (folder / read_only).chmod(0o755)
    assert run_json("grade", folder)["students"] == run_json("grade", tmp_path / "copy")["students"]
    assert query(folder, "SELECT sum(withdrawn) FROM students") == [(0,)]
