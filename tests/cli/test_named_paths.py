"""Folders and files that the lecturer names on the command line."""

import re
import subprocess

import pytest

from conftest import PROGRAM, ROOT, ROSTER, environment, made_once, run
from marking import hand_in
from serving import IVAN
from test_record import snapshot


@pytest.fixture
@made_once
def exam(new_exam):
    exam = new_exam().generate(formats="txt")
    hand_in(exam, {IVAN: exam.answers()[IVAN]})
    for name in ("tasks/мой.txt", "labs/мой/lab.txt"):
        (exam.dir / name).parent.mkdir(parents=True)
        (exam.dir / name).write_text("written by hand")
    return exam


@pytest.mark.parametrize("words", [
    "solve DIR --bundle DIR/papers/node.zip", "backup DIR DIR/papers/copy",
    "retake DIR DIR/papers/second", "show DIR --work 1 --files DIR/papers",
    "export moodle DIR --out DIR/papers/print/bank.xml"])
def test_nothing_secret_goes_among_the_papers(exam, words):
    before = snapshot(exam.dir)
    done = run(*(word.replace("DIR", str(exam.dir)) for word in words.split()), status=1)
    assert "among the papers" in done.stderr and snapshot(exam.dir) == before


@pytest.mark.parametrize("name", ["tasks/мой.txt", "labs/мой/lab.txt"])
def test_an_export_does_not_replace_a_file_that_tasks_are_set_from(exam, name):
    done = run("export", "moodle", exam.dir, "--out", exam.dir / name, status=1)
    assert "would destroy it" in done.stderr
    assert (exam.dir / name).read_text() == "written by hand"


def test_an_export_does_not_replace_a_table_of_variants(new_exam):
    exam = new_exam()
    exam.edit("segment = 32", "table = own.csv")
    (exam.dir / "own.csv").write_text("written by hand")
    assert "would destroy it" in run("export", "moodle", exam.dir, "--out", exam.dir / "own.csv",
                                     status=1).stderr


def test_an_export_replaces_its_own_earlier_file(exam):
    for _ in range(2):
        run("export", "moodle", exam.dir, "--variants", 1, "--out", exam.dir / "bank.xml")
    assert "<quiz" in (exam.dir / "bank.xml").read_text()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_next_command_can_be_pasted(tmp_path, language):
    (tmp_path / "roster.csv").write_text(ROSTER)
    folder = tmp_path / "Ваня's exam; $HOME"
    said = run("init", folder, LANGUAGE=language).stdout
    for command in ("generate", "solve"):
        [words] = re.findall(rf"gpuexam ({command} .*)", said)
        said = subprocess.run(
            ["sh", "-c", '"$0" ' + re.sub("(ROSTER|СПИСОК)$", "roster.csv", words), PROGRAM],
            cwd=tmp_path, env=environment(LANGUAGE=language), check=True, text=True,
            capture_output=True).stdout
    assert (folder / "key/key.xlsx").exists()


def test_every_command_in_a_message_quotes_its_folder():
    texts = "".join(path.read_text() for path in ROOT.glob("templates/??/*.txt"))
    assert set(re.findall(r"gpuexam [a-z -]+ \{\{(dir.*?)\}\}", texts)) == {"dir:shell"}
