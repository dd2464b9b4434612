"""Exam folders as releases stored them, and the evidence from a real GPU that they hold."""

import collections
import json
import shutil

import openpyxl
import pytest

from conftest import ROOT, run, run_json
from marking import change

STORED = sorted(path for path in (ROOT / "tests/cli/exams").iterdir() if path.is_dir())


@pytest.fixture
def measured(tmp_path):
    return shutil.copytree(STORED[0], tmp_path / "measured")


def statuses(folder, *flags, status=0):
    solved = run_json("solve", folder, "--format", "none", *flags, status=status)
    return collections.Counter(answer["gpu"] for paper in solved["papers"]
                               for task in paper["tasks"] for answer in task["answers"])


def holds(found, stored):
    """Later releases may add members."""
    if isinstance(stored, dict):
        return all(holds(found[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_stored_exam_opens_and_is_marked_the_same(stored, tmp_path):
    folder = shutil.copytree(stored, tmp_path / "exam")
    expected = json.loads((stored / "expected.json").read_text())
    for command in ("generate", "solve", "grade"):
        assert holds(run_json(command, folder, "--format", "txt"), expected[command])
    for name, text in expected["papers"].items():
        assert (folder / "papers" / name).read_text().split() == text.split()
    assert run("log", folder).stdout.count("Decision") == expected["decisions"]


def test_a_record_from_a_later_release_is_refused_untouched(measured):
    change(measured, "PRAGMA user_version = 9999")
    before = (measured / "exam.db").read_bytes()
    assert "exam.db" in run("grade", measured, status=1).stderr
    assert (measured / "exam.db").read_bytes() == before


def test_with_no_gpu_the_key_is_analytic_and_says_so_in_one_line(new_exam):
    exam = new_exam().generate()
    done = run("solve", exam.dir, "--json")
    assert json.loads(done.stdout)["gpu"] is None
    assert done.stderr.count("\n") == 1 and "analytic only" in done.stderr
    assert statuses(exam.dir) == {"not-run": 100}
    assert "a GPU is required, but" in run("solve", exam.dir, "--gpu", "require", status=1).stderr


def test_solving_without_a_gpu_keeps_the_evidence_and_the_key_shows_it(measured):
    assert statuses(measured) == statuses(measured, "--gpu", "off")
    assert statuses(measured)["confirmed"] > 0 and "not-run" not in statuses(measured)
    cells = " ".join(str(cell) for sheet in openpyxl.load_workbook(measured / "key/key.xlsx")
                     for row in sheet.values for cell in row)
    assert all(part in cells for part in ("NVIDIA H", "580.", "подтвержд"))


def test_import_brings_the_evidence_and_nothing_else(measured, tmp_path):
    home = shutil.copytree(measured, tmp_path / "home")
    change(home, """DELETE FROM gpu_runs; UPDATE tasks SET keys =
        (SELECT json_group_array(json_remove(value, '$.evidence')) FROM json_each(keys))""")
    assert set(statuses(home)) == {"not-run"}
    run("override", home, "000103", "1.1", "0.5", "--reason", "meanwhile")
    marks = run_json("grade", home)["students"]
    assert statuses(home, "--import", measured) == statuses(measured)
    assert run_json("grade", home)["students"] == marks != run_json("grade", measured)["students"]


def test_import_refuses_another_exam(measured, new_exam):
    error = run("solve", new_exam().generate().dir, "--import", measured, status=1).stderr
    assert "another exam" in error


def test_a_wrong_key_is_contradicted_until_solve_mends_it(measured):
    change(measured, """UPDATE tasks SET keys = json_set(keys, '$[0].right[0].number[0]', 3)
        WHERE paper = 1 AND number = 4""")
    assert "contradicts" in run("grade", measured, status=3).stderr
    assert 'the key to 4.1 has changed from "3' in run("solve", measured).stderr
    assert "the key to 4.1 has changed" in run("log", measured).stdout
    run("grade", measured)


def test_a_wrong_analytic_answer_is_contradicted(measured):
    """The solver is led to a degree of 3, which no drawn table has; the readings stay."""
    words = json.dumps([1, 33, 65, *range(2, 31)])
    change(measured, f"""UPDATE tasks SET params = json_set(params, '$.words', json('{words}'))
        WHERE paper = 1 AND number = 4""")
    assert statuses(measured, status=3)["contradicted"] == 1
    assert "contradicts" in run("grade", measured, status=3).stderr


def test_the_key_does_not_depend_on_the_cores(measured, tmp_path):
    other = shutil.copytree(measured, tmp_path / "other")
    written = []
    for folder, threads in ((measured, "1"), (other, "5")):
        run("solve", folder, GPUEXAM_THREADS=threads)
        written.append({path.name: path.read_bytes() for path in folder.glob("key/**/*.*")})
    assert len(written[0]) > 6 and written[0] == written[1]
