"""Runs the program as its users do. `make test-cli` names it in $GPUEXAM."""

import copy
import functools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from browser import browser, chromium  # noqa: F401 (fixtures)

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("GPUEXAM", str(ROOT / "build" / "gpuexam"))

# Set under the sanitizers, where the statistical tests draw fewer cases.
FEWER_SEEDS = "FEWER_SEEDS" in os.environ

ROSTER = """\
ФИО,Группа,Номер зачётной книжки,Email
Варпов Иван Нитевич,ГП-1,000101,varpov@example.org
Блокова Анна Сеточная,ГП-1,000102,blokova@example.org
Регистров Пётр Кэшевич,ГП-1,000103,registrov@example.org
Ядрова Мария Потоковна,ГП-2,000104,yadrova@example.org
"""


def pytest_configure(config):
    config.addinivalue_line("markers", "plain_only: the time goes to another program, and the C "
                                       "code that it reaches is sanitized by other tests")


def environment(**more):
    """English messages and no GPU, whatever the machine has."""
    return {**os.environ, "LANGUAGE": "", "LC_ALL": "C.UTF-8", "CUDA_VISIBLE_DEVICES": "", **more}


def run(*words, status=0, stdin=None, **env):
    """The finished process, after a check of its exit status; None allows 0 and 3."""
    done = subprocess.run(
        [PROGRAM, *map(str, words)], input=stdin, capture_output=True, text=True,
        env=environment(**env), timeout=600)
    allowed = (0, 3) if status is None else (status,)
    assert done.returncode in allowed, done.stderr + done.stdout[:2000]
    return done


def run_json(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def invented_roster(count, groups=4):
    """Up to 13,824 students, no two with one name."""
    syllables = "ба ве ги до жу за ке ли мо ну па ре си то фу ха це чи шо бу ва ге ди ко".split()
    rows = ["ФИО,Группа,Номер зачётной книжки"]
    for i in range(count):
        stem = "".join(syllables[i // 24 ** place % 24] for place in range(3))
        rows.append(f"{stem.title()}ров Тест Примерович,ГП-{i % groups + 1},{i + 1:06}")
    return "\n".join(rows) + "\n"


class Exam:
    def __init__(self, folder):
        self.dir = folder
        self.students = []

    def edit(self, old, new):
        """Changes exam.ini."""
        path = self.dir / "exam.ini"
        text = path.read_text()
        assert old in text
        path.write_text(text.replace(old, new, 1))

    def generate(self, roster=ROSTER, formats="none"):
        path = self.dir.parent / f"{self.dir.name}-roster.csv"
        path.write_text(roster)
        self.students = run_json("generate", self.dir, path, "--format", formats)["students"]
        return self

    def retake(self, name="again", formats="none", status=0):
        """Sets a retake beside the exam. Its name is its secret, so every run draws the same."""
        return run("retake", self.dir, self.dir.parent / name, "--secret", name,
                   "--format", formats, status=status)

    def papers(self):
        """What `solve` prints for each paper, by its code."""
        solved = run_json("solve", self.dir, "--gpu", "off", "--format", "none")
        return {paper["paper"]: paper for paper in solved["papers"]}

    def answers(self):
        """The right answers by label, for each student by id."""
        papers = self.papers()
        return {
            student["id"]: {answer["label"]: answer["value"]
                            for task in papers[student["paper"]]["tasks"]
                            for answer in task["answers"]}
            for student in self.students}


def init_exam(folder, *flags, name="exam", secret="test"):
    run("init", folder / name, "--secret", secret, *flags)
    return Exam(folder / name)


@pytest.fixture
def new_exam(tmp_path):
    """new_exam("--personal").generate() is an exam with its papers issued."""
    return functools.partial(init_exam, tmp_path)


def made_once(make):
    """Goes under @pytest.fixture. `make(new_exam)` runs once in a process, and each test gets
    a copy of the exam that it returned, with the files beside it."""
    @functools.cache
    def original(top):
        return make(functools.partial(init_exam, Path(tempfile.mkdtemp(dir=top))))

    def fresh_copy(tmp_path, tmp_path_factory):
        exam = copy.deepcopy(original(tmp_path_factory.getbasetemp()))
        shutil.copytree(exam.dir.parent, tmp_path, dirs_exist_ok=True)
        exam.dir = tmp_path / exam.dir.name
        return exam

    fresh_copy.__name__ = make.__name__
    return fresh_copy


from serving import serve  # noqa: E402, F401 (a fixture, built on what is above)


@pytest.fixture
def desk(tmp_path):
    from desk import Desk  # which imports this file
    running = Desk(tmp_path)
    yield running
    running.stop()
