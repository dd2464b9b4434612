"""The theory questions that practice shows, and the papers that come after."""

import re
import sqlite3
from contextlib import closing

import pytest

from conftest import invented_roster, run
from serving import Site
from test_selfcheck import export, only_task, theory_exam
from test_serve_browser import arrive, press

WARNING = "was shown in practice"


def bank_exam(new_exam, questions, *flags, tasks=1, **named):
    exam = only_task(new_exam("--personal", "--lang", "en", *flags, **named), "".join(
        f"[task {n + 1}]\nkind = theory\npoints = 1\nbank = bank.gift\n" for n in range(tasks)))
    (exam.dir / "bank.gift").write_text("".join(
        f"Riddle {n}? {{=yes{n} ~no{n} ~maybe{n} ~never{n}}}\n\n" for n in range(questions)))
    return exam.generate(invented_roster(2))


def riddles(text):
    return set(re.findall(r"Riddle (\d+)\?", text))


def stored(folder, query):
    with closing(sqlite3.connect(folder / "exam.db")) as db:
        return db.execute(query).fetchall()


def issued(folder):
    return riddles(str(stored(folder, "SELECT params FROM tasks")))


def admit(exam, count):
    path = exam.dir.parent / "late.csv"
    path.write_text(invented_roster(count))
    return run("generate", exam.dir, path, "--format", "none").stderr


def quiz(exam, variants):
    path = exam.dir.parent / "quiz.xml"
    return run("export", "moodle", exam.dir, "--variants", variants, "--out", path).stderr


@pytest.fixture
def start():
    sites = []

    def start_site(exam):
        sites.append(Site(exam, ()))
        sites[-1].start()
        return sites[-1]
    yield start_site
    for site in sites:
        site.stop()


def crawl(site, task=1):
    return riddles("".join(site.ask(f"/?task={task}&round={n}&do=show").text for n in range(12)))


def test_an_open_question_is_still_the_one_judged_after_more_are_issued(new_exam, start, browser):
    exam = bank_exam(new_exam, 12)
    site = start(exam)
    arrive(browser, lambda: browser.get(site.url + "/?task=1&round=7"))
    [number] = riddles(browser.text())
    admit(exam, 30)
    assert "11 different variants; the questions that practice has shown" in quiz(exam, 12)
    assert issued(exam.dir) == set(map(str, range(12))) - {number}

    next(each for each in browser.all(".options label") if "yes" in each.text).click()
    assert riddles(press(browser, "try")) == {number} and browser.all(".note.right")
    browser.execute_script("localStorage.clear()")


def test_an_answer_to_a_question_that_has_gone_is_not_set_against_another(new_exam, start):
    page = start(bank_exam(new_exam, 12)).ask("/?task=1&round=7&id=1&do=try&1.1=1&s1.1=again")
    assert "was not checked" in page.text
    [step] = re.findall(r'<form class="step" data-state="open".*?</form>', page.main, re.S)
    assert 'class="note' not in step and " checked>" not in step


@pytest.mark.parametrize("questions", [9, 40])
def test_a_visitor_gets_only_a_share_of_the_bank(new_exam, start, questions):
    exam = bank_exam(new_exam, questions, tasks=2)
    before, site = issued(exam.dir), start(exam)
    shown = crawl(site, 1) | crawl(site, 2)
    assert len(shown) == min(10, (questions - len(before)) // 2) and not shown & before

    record = (exam.dir / "exam.db").read_bytes()
    assert crawl(start(exam)) == shown and (exam.dir / "exam.db").read_bytes() == record
    assert WARNING not in admit(exam, 30)
    assert not issued(exam.dir) & shown and len(issued(exam.dir)) > len(before)
    assert crawl(site) == shown


def test_later_papers_and_a_retake_avoid_the_offline_pages_questions(new_exam, tmp_path):
    exam = bank_exam(new_exam, 12, tasks=2)
    papers = stored(exam.dir, "SELECT * FROM tasks")
    shown = riddles(export(exam, "--sets", 3).read_text())
    assert len(shown) == 6 and WARNING not in admit(exam, 20)
    assert stored(exam.dir, "SELECT * FROM tasks")[:len(papers)] == papers
    assert issued(exam.dir) == set(map(str, range(12))) - shown

    assert WARNING not in exam.retake().stderr
    again = issued(tmp_path / "again")
    assert again and not again & shown


def test_with_no_others_left_the_lecturer_is_warned(new_exam):
    exam = bank_exam(new_exam, 4)
    shown = riddles(export(exam).read_text())
    bank = exam.dir / "bank.gift"
    bank.write_text("\n\n".join(each for each in bank.read_text().split("\n\n")
                                if riddles(each) & shown))
    assert admit(exam, 3).count(WARNING) == 1
    assert quiz(exam, 4).count(WARNING) == len(shown)
    assert exam.retake().stderr.count(WARNING) == 3


def test_a_retakes_shared_papers_are_dealt_the_unshown_questions_once_each(new_exam, tmp_path):
    exam = theory_exam(new_exam, 9)
    shown = set(re.findall(r"Вопрос (\d)", export(exam).read_text()))
    exam.retake()
    dealt = re.findall(r"Вопрос (\d)", str(stored(tmp_path / "again", "SELECT params FROM tasks")))
    assert len(shown) == 6 and sorted(dealt) == sorted(set("012345678") - shown)
