"""What a thousand papers have in common. CASES='-n0 -s -k fairness' shows the figures."""

import collections
import configparser
import csv
import json
import math
import shutil

import pytest

from conftest import FEWER_SEEDS, invented_roster
from marking import hand_in

STUDENTS = 150 if FEWER_SEEDS else 1000


def tasks_of(exam, number):
    return [paper["tasks"][number - 1] for paper in exam.papers().values()]


def points_of(exam):
    """What a paper is worth."""
    settings = configparser.ConfigParser(interpolation=None)
    settings.read(exam.dir / "exam.ini")
    return sum(float(points) for name in settings if name.startswith("task")
               for points in settings[name]["points"].split(","))


def candidates(answers):
    """The commonest values, and for ticks and limiters every set of options that might hedge."""
    counts = collections.Counter(answer["value"] for answer in answers)
    common = [value for value, _ in counts.most_common(6)]
    names = {answer["name"] for answer in answers}
    if names & {"option", "options"}:
        return ["1", "2", "3", "4", "1, 2", "1, 2, 3", "1, 2, 3, 4", "1, 2, 3, 4, 5"]
    return common + (["ничем", "1, 5"] if "limits" in names else [])


@pytest.mark.parametrize("preset", ["course", "full"])
def test_no_two_papers_are_equal_and_no_fixed_sheet_pays(new_exam, preset):
    exam = new_exam("--preset", preset, "--personal").generate(invented_roster(STUDENTS))
    papers = exam.papers().values()
    assert len({json.dumps([task["params"] for task in paper["tasks"]])
                for paper in papers}) == STUDENTS

    by_label = collections.defaultdict(list)
    for answer in (a for paper in papers for task in paper["tasks"] for a in task["answers"]):
        by_label[answer["label"]].append(answer)
    tried = {label: candidates(answers) for label, answers in by_label.items()}

    # The grader says what each candidate earns, and the best for each label make the sheet.
    # Each is handed in to a folder with no works, so that it is marked alone.
    best = collections.defaultdict(float)
    without_works = shutil.copytree(exam.dir, exam.dir.parent / "without-works")
    for turn in range(max(map(len, tried.values()))):
        shutil.rmtree(exam.dir)
        shutil.copytree(without_works, exam.dir)
        sheet = {label: texts[turn] for label, texts in tried.items() if turn < len(texts)}
        hand_in(exam, {student["id"]: sheet for student in exam.students}, "--format", "none",
                status=None)
        with (exam.dir / "results/gradebook.csv").open(encoding="utf-8-sig") as file:
            header, *rows = csv.reader(file, delimiter=";")
        for label in sheet:
            column = header.index(f'="{label}"')
            earned = sum(float(row[column].replace(",", ".") or 0) for row in rows)
            best[label] = max(best[label], earned / STUDENTS)
    share = sum(best.values()) / points_of(exam)
    print(f"\nthe best fixed sheet earns {share:.1%} of {preset}")
    assert 0.05 < share < 0.35


def test_limiters_and_degrees_are_dealt_evenly_and_by_the_secret(new_exam):
    dealt = []
    for secret in "ab":
        exam = new_exam(name=secret, secret=secret).generate()
        limiters = [task["answers"][1]["value"] for task in tasks_of(exam, 1)]
        degrees = [task["answers"][0]["value"] for task in tasks_of(exam, 2)]
        assert list(collections.Counter(limiters).values()) == [5] * 4
        assert sorted(collections.Counter(degrees).values()) == [3, 3, 3, 3, 4, 4]
        dealt.append((limiters, degrees))
    assert dealt[0][0] != dealt[1][0] and dealt[0][1] != dealt[1][1]


def test_the_first_two_threads_do_not_give_the_degree_away(new_exam):
    exam = new_exam("--personal").generate(invented_roster(STUDENTS))
    guessed = 0
    for task in tasks_of(exam, 2):
        first, second = task["params"]["words"][:2]
        guessed += str(math.gcd(second - first, 32)) == task["answers"][0]["value"]
    # A sixth of the tables have the degree 32, where any two threads are in one bank.
    assert guessed < 0.3 * STUDENTS


@pytest.mark.parametrize("device, sizes, block_bytes",
                         [("1.3", "1, 2, 4", 16384), ("8.6", "16", 49152)])
def test_a_padded_tile_fits_a_block_and_on_1x_repeats_no_word(new_exam, device, sizes, block_bytes):
    exam = new_exam("--personal")
    exam.edit("device = course", f"device = {device}")
    exam.edit("form = table\n", f"form = tile\nbytes = {sizes}\n")
    for task in tasks_of(exam.generate(invented_roster(min(STUDENTS, 300))), 2):
        p, least = task["params"], int(task["answers"][1]["value"])
        assert 32 * (p["width"] + least) * p["bytes"] < block_bytes
        element = f"({p['row']}) * width + {p['column']}".replace("/", "//")
        for width in range(p["width"], p["width"] + least + 1):
            words = {eval(element, {"tid": tid, "width": width}) * p["bytes"] // 4
                     for tid in range(32)}
            assert len(words) == 32 or device != "1.3"


def test_plain_division_by_threads_or_by_warps_gives_the_key(new_exam):
    exam = new_exam("--personal").generate(invented_roster(STUDENTS))
    for task in tasks_of(exam, 1):
        p = task["params"]
        warps = math.ceil(p["threads"] / 32)
        for threads in (p["threads"], 32 * warps):
            allowed = sorted([p["sm-warps"] // warps, p["sm-blocks"], p["sm-shared"] // p["shared"],
                              p["sm-regs"] // (threads * p["regs"])])
            assert allowed[0] < allowed[1]
            assert task["answers"][0]["value"] == (
                f"{100 * allowed[0] * warps / p['sm-warps']:g}%".replace(".", ","))
