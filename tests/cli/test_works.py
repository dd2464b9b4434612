"""Whole classes of free-form works, against the marks in tests/works/."""
import csv
import json
import shutil
from pathlib import Path

import pytest
from conftest import run

WORKS = Path(__file__).parent.parent / "works"
# How many works that a person could read may go to review all the same.
NEEDLESS = {"course": 1, "first-course": 2, "first-full": 2, "first-english": 3,
            "second-course": 0, "second-full": 1, "second-english": 0}


@pytest.mark.parametrize("name", NEEDLESS)
def test_no_mark_is_wrong_in_silence_and_few_need_a_person(name, tmp_path):
    exam = shutil.copytree(WORKS / name / "exam", tmp_path / "exam")
    truth = list(csv.DictReader((WORKS / name / "truth.tsv").read_text().splitlines(),
                                delimiter="\t", quoting=csv.QUOTE_NONE))
    waiting = NEEDLESS[name] or any(row["points"] == "review" for row in truth)
    graded = run("grade", exam, WORKS / name / "inbox", "--json", status=3 if waiting else 0)
    students = {each["id"]: each for each in json.loads(graded.stdout)["students"]}
    needless = []
    for row in truth:
        student = students[row["id"]]
        if row["points"] == "review":
            assert student["status"] == "review", row["file"]
        elif student["status"] == "review":
            needless.append(row["file"])
        else:
            assert (student["status"], student["points"]) == (
                "graded", pytest.approx(float(row["points"]), abs=0.005)), row["file"]
    assert len(needless) <= NEEDLESS[name], needless
