"""Nothing typed on the site is lost, and the site tells the truth about what counts."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from selenium.webdriver import Keys

from browser import PHONE
from conftest import ROOT, run, run_json
from serving import ANNA, IVAN, PETR, Site, clock
from test_serve_browser import arrive, field, fill, press

PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(64)


def saved(site, id=IVAN):
    fields = re.findall(r'name="was-([^"]+)" value="([^"]+)"', site.open(id).main)
    return dict(fields)


def wait_for_status(browser, words):
    browser.until(lambda: browser.text("#saving").startswith(words))


def open_paper(browser, site):
    browser.set_width(PHONE)
    browser.get(site.url + site.links[IVAN])


def elsewhere(site, label, was, now):
    return site.send(IVAN, "save", {"merge": 1, f"was-{label}": was, label: now})


def choose(browser, label, answer):
    option = browser.one(f"input[name='keep-{label}'][value='={answer}']")
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", option)
    option.click()


def test_typing_is_saved_and_merged_and_a_conflict_is_asked(serve, browser):
    site = serve()
    open_paper(browser, site)
    elsewhere(site, "2.1", "", "16")
    fill(browser, {"1.1": "3/4", "1.2": ["2"]})
    wait_for_status(browser, "Saved")
    assert saved(site) == {"1.1": "3/4", "1.2": "2", "2.1": "16"}
    assert field(browser, "2.1").get_property("value") == "16"
    assert "Read as: 75%" in browser.text() and "Your answers are saved" in browser.text()

    elsewhere(site, "1.1", "3/4", "50%")
    fill(browser, {"1.1": "0"})
    wait_for_status(browser, "Choose an answer")
    assert saved(site)["1.1"] == "50%" and field(browser, "1.1").get_property("value") == "3/40"
    assert not browser.scrolls_sideways()
    choose(browser, "1.1", "3/40")
    wait_for_status(browser, "Saved")
    assert saved(site)["1.1"] == "3/40" and not browser.all(".dispute")
    assert browser.errors() == []


def test_an_older_tab_without_scripts_erases_nothing(serve, browser):
    site = serve()
    browser.allow_scripts(False)
    open_paper(browser, site)
    site.send(IVAN, "save", {"1.1": "50%", "2.1": "16"})
    fill(browser, {"1.1": "25%", "3.2": "10%"})
    assert "Which answer to 1.1 should stay?" in press(browser, "hand-in")
    assert saved(site) == {"1.1": "50%", "2.1": "16", "3.2": "10%"}
    assert "25%" in site.open(IVAN).text and site.grade()[IVAN]["status"] == "missing"
    choose(browser, "1.1", "25%")
    assert "Which answer" not in press(browser, "save")
    assert saved(site) == {"1.1": "25%", "2.1": "16", "3.2": "10%"}


def test_neither_a_closed_tab_nor_a_lost_network_loses_an_answer(serve, browser):
    site = serve()
    open_paper(browser, site)
    fill(browser, {"1.1": "37%"})
    browser.get("about:blank")
    browser.until(lambda: saved(site) == {"1.1": "37%"})

    open_paper(browser, site)
    site.stop()
    fill(browser, {"2.1": "16"})
    wait_for_status(browser, "No connection")
    browser.get("about:blank")
    site.flags = ["--port", str(site.port)]
    site.start()
    open_paper(browser, site)
    wait_for_status(browser, "Saved")
    assert field(browser, "2.1").get_property("value") == "16"
    assert saved(site) == {"1.1": "37%", "2.1": "16"}


def test_requests_that_come_twice_or_out_of_order_change_nothing(serve):
    site = serve()

    def autosave(turn, answer):
        fields = {"merge": 1, "tab": "a", "turn": turn, "1.1": answer}
        reply = json.loads(site.send(IVAN, "autosave", fields).html)
        return reply["answers"], reply["rivals"]

    assert autosave(1, "1") == ({"1.1": "1"}, {})
    assert autosave(3, "123") == autosave(2, "12") == ({"1.1": "123"}, {})
    assert autosave(4, "") == ({}, {})
    elsewhere(site, "1.1", "", "9")
    assert autosave(3, "123") == ({"1.1": "9"}, {})
    assert autosave(5, "5") == ({"1.1": "9"}, {"1.1": "5"})
    assert "<b>" not in elsewhere(site, "1.1", "", "<b>").main.partition('"dispute-1.1"')[2][:400]


def test_answers_from_elsewhere_are_not_handed_in_unseen(serve):
    site = serve()
    elsewhere(site, "2.1", "", "16")
    page = site.send(IVAN, "hand-in-anyway", {"merge": 1, "1.1": "5%"})
    assert "Nothing has been checked or handed in" in page.text and "Receipt" not in page.text
    assert saved(site) == {"1.1": "5%", "2.1": "16"}


@pytest.mark.parametrize("scripts", [False, True])
def test_blank_and_unreadable_answers_are_shown_before_handing_in(serve, browser, scripts):
    site = serve()
    browser.allow_scripts(scripts)
    open_paper(browser, site)
    fields = {**site.right(IVAN), "2.1": "4 or 8"}
    del fields["3.2"]
    fill(browser, fields)
    press(browser, "hand-in")
    assert [each.text[:12] for each in browser.all(".gaps li")] == ["2.1 — cannot", "3.2 — no ans"]
    browser.all(".gaps a")[1].click()
    assert browser.one(":target").get_attribute("data-label") == "3.2"
    assert "Receipt" not in arrive(browser, lambda: field(browser, "3.2").send_keys(Keys.ENTER))
    press(browser, "hand-in")
    assert "Receipt no. 1" in press(browser, "hand-in-anyway")


def test_a_verdict_goes_with_its_answer_and_no_check_is_wasted(serve, browser):
    site = serve(checks=3)
    right = site.right(IVAN)
    open_paper(browser, site)
    fill(browser, right)
    assert "Task 2: right" in press(browser, "check")
    assert browser.all("#task-2 .note.right")
    fill(browser, {"2.1": " or 8"})
    assert "Task 2: right" not in browser.text() and not browser.all("#task-2 .note")
    text = press(browser, "check")
    assert "No self-check was spent" in text and "left: 2 of 3" in text
    assert "Task 1: right" in text and "Task 2:" not in text

    for answers in ({**right, "2.1": "31"}, right, {"2.1": "31"}):
        assert "left: 1 of 3" in site.send(IVAN, "check", answers).text
    assert re.findall(r"Task \d: .*", site.open(IVAN).text) == ["Task 2: not right"]


def test_a_check_made_by_the_first_release_is_remembered(tmp_path):
    folder = shutil.copytree(ROOT / "tests/cli/exams/format-1", tmp_path / "exam")
    answers = '{"1.1":"5%","4.1":"4","14.1":"7"}'
    with closing(sqlite3.connect(folder / "exam.db")) as db, db:
        db.execute("INSERT INTO drafts VALUES (1, ?1, 1, ?1, ?2)",
                   (answers, json.dumps([task == 4 for task in range(1, 15)])))
    site = Site(SimpleNamespace(dir=folder), ())
    site.start()
    try:
        found = re.findall(r"Задание (\d+): (\w+)", site.open(IVAN).text)
    finally:
        site.stop()
    assert found == [("1", "есть"), ("4", "верно"), ("14", "есть")]


def fates(site, id=IVAN):
    """By the number of each receipt in the page's list."""
    found = re.findall(r'<li><a href="\?receipt=(\d+)">[^<]*</a> — ([^,:<]*)', site.open(id).main)
    return {int(number): fate for number, fate in found}


@pytest.mark.parametrize("attempts, expected, points", [
    ("last", {1: "does not count", 2: "counts"}, 3),
    ("first", {1: "counts", 2: "does not count"}, 10),
    ("best", {1: "counts if it is your best", 2: "counts if it is your best"}, 10)])
def test_the_page_names_the_work_that_grade_marks(serve, browser, attempts, expected, points):
    site = serve()
    ini = site.exam.dir / "exam.ini"
    ini.write_text(re.sub(r"(?m)^attempts = \w+", f"attempts = {attempts}", ini.read_text()))
    right = site.right(IVAN)
    site.send(IVAN, "hand-in", right)
    site.send(IVAN, "hand-in", {"2.1": right["2.1"]})
    assert fates(site) == expected and site.grade()[IVAN]["points"] == points
    browser.get(site.url + site.links[IVAN] + "?receipt=2")
    assert f"This work {expected[2]}" in browser.text(".notice")
    assert bool(browser.all(".notice.good")) == (attempts != "first")

    run("choose", site.exam.dir, 2)
    assert fates(site) == {1: "does not count", 2: "counts"}


def test_joined_and_mailed_works_are_named(serve, tmp_path):
    site = serve()
    site.upload(IVAN, "a.txt", b"1.1: 5%")
    site.upload(IVAN, "b.txt", b"2.1: 5")
    assert fates(site) == {1: "counts for 1.1", 2: "counts for 2.1"}
    mailed = tmp_path / "mailed.txt"
    mailed.write_text("ФИО: Блокова Анна Сеточная\n2.1: 5\n")
    run("grade", site.exam.dir, mailed)
    assert "mailed.txt, not through the site — counts." in site.open(ANNA).text
    assert "mailed" not in site.open(PETR).text


def test_a_photograph_does_not_hand_in_the_saved_answers(serve, browser):
    site = serve()
    site.send(IVAN, "save", {"1.1": "37%"})
    site.upload(IVAN, "photo.png", PHOTO)
    open_paper(browser, site)
    text = browser.text("#draft-notices")
    assert "Nothing counts yet" in text and "count only when you hand them in" in text
    assert not browser.all(".notice.good")
    notes = run_json("grade", site.exam.dir, status=3)["notes"]
    assert any("are saved on the site" in note["message"] for note in notes)
    refusal = run("release", site.exam.dir, status=1).stderr
    assert "did not hand them in" in refusal and "those who only saved" in refusal


def test_the_late_page_says_what_was_saved_and_what_counts(serve, browser):
    site = serve(deadline=clock(600))
    site.send(IVAN, "hand-in", {"1.1": "37%"})
    browser.allow_scripts(False)
    open_paper(browser, site)
    fill(browser, {"2.1": "16"})
    site.configure(deadline=clock(-5))
    text = press(browser, "hand-in")
    assert "Not done" not in text and "The answers were saved, but nothing was" in text
    assert "Receipt no. 1 — counts." in text and "were not handed in, and do not" in text
    assert "after the deadline, and was not taken" in site.upload(IVAN, "a.txt", b"1.1: 5").text


def test_a_field_says_what_grade_will_make_of_it(serve, browser):
    site = serve()
    open_paper(browser, site)
    fill(browser, {"1.1": "не знаю", "2.1": "4 or 8", "3.1": "7"})
    wait_for_status(browser, "Saved")
    for _ in range(2):
        assert browser.text("[data-label='1.1'] .reading") == "Taken as no answer"
        assert browser.text(".strip > a b") == "1/5"
        browser.refresh()
    assert "1.1 — no answer" in press(browser, "hand-in")
    assert "1.1: no answer" in press(browser, "hand-in-anyway")


def test_a_hand_in_that_finds_no_server_says_so_and_can_be_repeated(serve, browser):
    site = serve()
    open_paper(browser, site)
    fill(browser, site.right(IVAN))
    site.stop()
    browser.one("[value=hand-in]").click()
    browser.until(lambda: "take the work as not handed in" in browser.text(".bar"))
    site.flags = ["--port", str(site.port)]
    site.start()
    assert "Receipt no. 1" in press(browser, "hand-in")
    assert site.grade()[IVAN]["points"] == 10
