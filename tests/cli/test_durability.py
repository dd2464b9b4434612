"""Kills, full disks and commands that run at once."""

import contextlib
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import time
import zipfile

import pytest

from conftest import FEWER_SEEDS, PROGRAM, environment, invented_roster, run, run_json

STUDENTS = 40
KILLS = 4 if FEWER_SEEDS else 12


def start(*words, **options):
    return subprocess.Popen([PROGRAM, *map(str, words)], env=environment(), text=True,
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)


def outputs(folder):
    """The files that are not hidden."""
    names = (str(path.relative_to(folder)) for path in folder.glob("*/**/*") if path.is_file())
    return {name: (folder / name).read_bytes() for name in names if "/." not in f"/{name}"}


def rows(folder):
    """How much the record holds, after a check that it is whole."""
    with contextlib.closing(sqlite3.connect(folder / "exam.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = {name for name, in db.execute("SELECT name FROM sqlite_master")}
        return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] if table in tables else 0
                for table in ("students", "tasks", "works", "marks")]


@pytest.fixture
def steps(new_exam, tmp_path):
    """The commands of an exam whose folder is tmp_path/exam, which has only its settings."""
    other = new_exam("--personal", name="other").generate(invented_roster(STUDENTS))
    (tmp_path / "in").mkdir()
    for id, answers in other.answers().items():
        lines = [f"Зачётка: {id}", *(f"{label}: {text}" for label, text in answers.items())]
        (tmp_path / f"in/{id}.txt").write_text("\n".join(lines))
    folder = new_exam("--personal").dir
    return [("generate", folder, tmp_path / "other-roster.csv"), ("solve", folder),
            ("grade", folder, tmp_path / "in")]


@pytest.mark.parametrize("step", range(3))
def test_a_kill_leaves_the_record_whole_and_no_half_written_file(steps, tmp_path, step):
    folder, before = tmp_path / "exam", tmp_path / "before"
    for words in steps[:step]:
        run(*words)
    shutil.copytree(folder, before)
    began = time.monotonic()
    run(*steps[step])
    took, whole, states = time.monotonic() - began, outputs(folder), [rows(before), rows(folder)]

    rng, killed = random.Random(step), 0
    for _ in range(KILLS):
        shutil.rmtree(folder)
        shutil.copytree(before, folder)
        with start(*steps[step]) as process:
            time.sleep(took * rng.random())
            process.kill()
        killed += process.returncode < 0
        assert rows(folder) in states
        assert outputs(folder).items() <= whole.items()
    assert killed > 0
    run(*steps[step])
    assert outputs(folder) == whole and rows(folder) == states[1]


@pytest.mark.parametrize("step", range(3))
@pytest.mark.parametrize("most_bytes", [4000, 50000])
def test_a_full_disk_is_an_error_and_changes_nothing(steps, tmp_path, step, most_bytes):
    folder = tmp_path / "exam"
    for words in steps[:step]:
        run(*words)
    before = rows(folder)
    with start(*steps[step], preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (most_bytes, most_bytes))) as process:
        error = process.stderr.read()
    assert process.returncode == 1 and str(folder) in error
    assert rows(folder) == before
    for name in outputs(folder):
        assert not name.endswith(".xlsx") or zipfile.ZipFile(folder / name).testzip() is None
    run(*steps[step])


def test_an_output_that_cannot_be_written_leaves_the_record_as_it_was(steps, tmp_path):
    run(*steps[0])
    before = rows(tmp_path / "exam")
    (tmp_path / "exam/results/gradebook.xlsx").mkdir(parents=True)
    assert "gradebook.xlsx" in run(*steps[2], status=1).stderr
    assert rows(tmp_path / "exam") == before


def test_commands_at_once_take_turns(steps, tmp_path):
    for process in [start(*steps[0]) for _ in range(3)]:
        assert process.communicate()[1] == "" and process.returncode == 0
    files = sorted((tmp_path / "in").iterdir())
    for process in [start("grade", tmp_path / "exam", *files[i::4]) for i in range(4)]:
        assert process.communicate()[1] == "" and process.returncode == 0
    assert rows(tmp_path / "exam") == [STUDENTS, 3 * STUDENTS, STUDENTS, STUDENTS]
    assert all(s["points"] == 10 for s in run_json("grade", tmp_path / "exam")["students"])


def test_a_damaged_record_is_named(steps, tmp_path):
    run(*steps[0])
    path = tmp_path / "exam/exam.db"
    path.write_bytes(path.read_bytes()[:30000])
    assert "exam.db" in run("grade", tmp_path / "exam", status=1).stderr


@pytest.mark.parametrize("is_read_first", [False, True])
def test_a_first_issue_that_is_killed_half_way_can_be_repeated(new_exam, tmp_path, is_read_first):
    """A large class's record goes to the file before its commit."""
    roster = tmp_path / "roster.csv"
    roster.write_text(invented_roster(1500))
    whole, folder = (new_exam("--personal", name=name).dir for name in ("whole", "exam"))
    run("generate", whole, roster, "--format", "html")

    record = folder / "exam.db"
    with start("generate", folder, roster, "--format", "html,pdf") as process:
        while process.poll() is None and not (record.exists() and record.stat().st_size > 1e6):
            time.sleep(0.002)
        process.kill()
    assert process.returncode < 0 and not (folder / "papers").exists()
    if is_read_first:
        assert "have been issued" in run("solve", folder, status=1).stderr

    run("generate", folder, roster, "--format", "html")
    assert outputs(folder) == outputs(whole) and rows(folder) == rows(whole)
    assert sorted(os.listdir(folder)) == sorted(os.listdir(whole))


@pytest.mark.parametrize("students", [200, 1000])
def test_a_disk_that_fills_up_during_a_first_issue_is_named(new_exam, tmp_path, students):
    roster, folder = tmp_path / "roster.csv", new_exam("--personal").dir
    roster.write_text(invented_roster(students))
    with start("generate", folder, roster, "--format", "html", preexec_fn=lambda: (
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20)))) as process:
        error = process.stderr.read()
    assert process.returncode == 1 and "exam.db: File too large" in error
    assert not list(folder.glob("*papers"))
    assert len(run_json("generate", folder, roster, "--format", "none")["students"]) == students
