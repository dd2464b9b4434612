"""Commands that fail half way."""

import os

import pytest

from conftest import run
from marking import hand_in
from serving import IVAN
from test_record import execute, snapshot

FAIL_AT_COMMIT = """
    CREATE TABLE trap (student REFERENCES students DEFERRABLE INITIALLY DEFERRED);
    CREATE TRIGGER spring AFTER INSERT ON runs BEGIN INSERT INTO trap VALUES (-1); END"""


@pytest.mark.parametrize("obstacle", ["a folder in a file's place", "the commit"])
def test_a_failed_command_leaves_the_results_as_they_were(new_exam, tmp_path, obstacle):
    exam = new_exam().generate()
    answers, results = exam.answers(), exam.dir / "results"
    hand_in(exam, {IVAN: answers[IVAN]})
    (results / "gradebook.csv").write_text("typed by hand")
    exam.edit("points = 3, 1", "points = 4, 1")
    if obstacle == "the commit":
        execute(exam.dir, FAIL_AT_COMMIT)
    else:
        (results / "sheets/ГП-2.xlsx").unlink()
        (results / "sheets/ГП-2.xlsx").mkdir()
    before = snapshot(exam.dir)
    error = run("grade", exam.dir, "--format", "txt", status=1).stderr
    assert ("exam.db" if obstacle == "the commit" else "sheets/ГП-2.xlsx") in error
    assert snapshot(exam.dir) == before


def test_a_failed_first_marking_leaves_no_results_folder(new_exam):
    exam = new_exam().generate()
    execute(exam.dir, FAIL_AT_COMMIT)
    run("grade", exam.dir, status=1)
    assert not (exam.dir / "results").exists()


def test_a_rewritten_result_keeps_its_link_and_its_permissions(new_exam, tmp_path):
    exam = new_exam().generate()
    run("grade", exam.dir)
    link, real = exam.dir / "results/gradebook.csv", tmp_path / "shared.csv"
    link.rename(real)
    link.symlink_to(real)
    real.chmod(0o600)
    before = real.read_bytes()
    hand_in(exam, {IVAN: exam.answers()[IVAN]})
    assert link.is_symlink() and real.read_bytes() != before
    assert real.stat().st_mode & 0o777 == 0o600


def test_what_a_killed_command_left_is_cleared(new_exam):
    exam = new_exam().generate()
    run("grade", exam.dir)
    results = exam.dir / "results"
    (results / ".notes.tmp").write_text("the lecturer's own")
    before = snapshot(exam.dir)
    for name in (".gpuexam-Ab12Cd.tmp", "papers/.gpuexam-Ef34Gh.tmp",
                 "results/sheets/.gpuexam-new-ГП-1.pdf", "results/.gpuexam-old-gradebook.csv"):
        (exam.dir / name).write_text("half")
    os.rename(results / "marks.xlsx", results / ".gpuexam-old-marks.xlsx")
    run("grade", exam.dir)
    assert snapshot(exam.dir) == before
