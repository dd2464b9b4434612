"""The desk's review: one case at a time, settled by a button or a key."""

import html
import re

import pytest

from conftest import run
from inbox import ANNA, IVAN, PETR, grade, send, typed
from inbox import known_exam  # noqa: F401 (a fixture)

PHOTO = b"\xff\xd8\xff\xe0" + bytes(100)
NOBODY = "Контрольная работа"


def two_answers(name, **changed):
    """2.1 (3 points) is answered twice: 8, and then 4, which is right."""
    return typed(f"ФИО: {name}", _2_1="8", **changed) + "2.1: 4\n"


class Tab:
    """The review, open on one case."""

    def __init__(self, desk, exam, case=""):
        self.desk, self.path = desk, f"/e/{exam.dir.name}/review"
        self.reply = desk.get(f"{self.path}?case={case}")

    def field(self, name):
        found = re.search(f'name="{name}" value="([^"]*)"', self.reply.text)
        return html.unescape(found[1]) if found else ""

    def press(self, do, **fields):
        shown = {name: self.field(name) for name in ("case", "digest", "like", "step")}
        self.reply = self.desk.post(self.path, do=do, **{**shown, **fields})
        return self

    def choose(self, caption):
        return self.press(re.search(f'value="(remedy:\\d+)"[^>]*><span>[^<]*{caption}',
                                    self.reply.text)[1])


def decisions(exam):
    return run("log", exam.dir).stdout.count("Decision ")


@pytest.fixture
def doubtful(exam):
    send(exam, "a.txt", two_answers(IVAN, _3_1="<b>чепуха"))
    assert grade(exam, 3)[0][0] == ("review", 5)
    return exam


def test_a_case_shows_the_words_the_reading_and_the_key(desk, doubtful):
    tab = Tab(desk, doubtful)
    for part in (IVAN, "2 left", "<mark>4</mark>", "✓ matches the key", "read:8 (Восьмая степень)"):
        assert part in tab.reply.text
    tab.press("read:4 (Четвёртая степень)")
    assert "1 left" in tab.reply.text and "<mark>&lt;b&gt;чепуха</mark>" in tab.reply.text
    assert "Accept this reading" not in tab.reply.text and "gpuexam override" not in tab.reply.text


@pytest.mark.parametrize("do, fields, points", [
    ("read", {"read": "8"}, 10), ("read", {"read": "7"}, 8), ("blank", {}, 8), ("right", {}, 10),
    ("wrong", {}, 8), ("points", {"points": "0,5"}, 8.5)])
def test_each_ruling_on_an_answer(desk, doubtful, do, fields, points):
    assert "All is settled" in Tab(desk, doubtful).press("read:4").press(do, **fields).reply.text
    assert grade(doubtful)[0][0] == ("graded", points)


@pytest.mark.parametrize("do, text, why", [
    ("read", "много", "много"), ("read", "", "type the student"), ("points", "3,5", "from 0 to 3")])
def test_what_cannot_be_taken_is_kept_beside_its_cause(desk, doubtful, do, text, why):
    tab = Tab(desk, doubtful).press(do, **{do: text})
    assert tab.reply.status == 422 and tab.field(do) == text and tab.field("case") == "1:2.1"
    assert why in re.search('class="error"[^>]*>([^<]*)', tab.reply.text)[1]
    assert decisions(doubtful) == 0


@pytest.mark.parametrize("words", ["8 или 4", "4 или 8", "4 or 8", "либо 8, либо 4",
                                   "думаю 8, а может 4"])
def test_of_two_answers_in_one_sentence_neither_is_proposed(desk, exam, words):
    send(exam, "a.txt", typed(_2_1=words))
    grade(exam, 3)
    page = Tab(desk, exam).reply.text
    assert 'Read it as &quot;4' in page and 'Read it as &quot;8' in page
    assert "matches the key" not in page and 'data-code="Enter"' not in page


def test_a_case_far_down_the_queue_does_not_call_the_others_skipped(desk, doubtful):
    page = Tab(desk, doubtful, "1:3.1").reply.text
    assert "2 left" in page and "0 settled<" in page and "skipped" not in page


def test_a_case_settled_elsewhere_is_not_decided_twice(desk, doubtful):
    first, second, third = Tab(desk, doubtful), Tab(desk, doubtful), Tab(desk, doubtful, "1:3.1")
    first.press("read:4")
    assert "in another window" in second.press("wrong").reply.text
    run("reread", doubtful.dir, 1, "3.1", "8")
    assert "in another window" in third.press("blank").reply.text
    assert decisions(doubtful) == 2 and grade(doubtful)[0][0] == ("graded", 10)


def test_a_case_whose_owner_has_changed_is_shown_again(desk, doubtful):
    tab = Tab(desk, doubtful)
    run("assign", doubtful.dir, 1, ANNA)
    assert "in another window" in tab.press("right").reply.text and ANNA in tab.reply.text
    assert decisions(doubtful) == 1


def test_undo_takes_back_only_the_step_that_was_shown(desk, doubtful):
    first = Tab(desk, doubtful).press("read:4")
    second = Tab(desk, doubtful).press("right")
    assert "nothing was undone" in first.press("undo").reply.text
    assert second.press("undo").field("case") == "1:3.1"
    assert second.press("undo").field("case") == "1:2.1" and not second.field("step")
    assert grade(doubtful, 3)[0][0] == ("review", 5)


@pytest.mark.parametrize("together, left", [(True, 0), (False, 1)])
def test_like_cases_are_settled_together_if_wanted(desk, exam, together, left):
    send(exam, "a.txt", two_answers(IVAN))
    send(exam, "b.txt", two_answers(ANNA))
    grade(exam, 3)
    tab = Tab(desk, exam)
    assert "Settle 1 more case" in tab.reply.text
    tab.press("read:4", **{} if together else {"like": ""})
    assert [status for status, _ in grade(exam, 3 if left else 0)[0]].count("review") == left
    assert "2 left" in tab.press("undo").reply.text


@pytest.mark.parametrize("do, petr", [("right", "review"), ("read:4", "graded")])
def test_points_do_not_go_to_a_like_case_with_another_key(desk, exam, do, petr):
    send(exam, "a.txt", two_answers(IVAN))
    send(exam, "b.txt", f"ФИО: {PETR.replace('ё', 'е')}\n2.1: 8\n2.1: 4\n")
    run("grade", exam.dir, exam.dir.parent / "in", status=3)
    other = run("variant", PETR.replace("ё", "е")).stdout.strip()
    run("use-variant", exam.dir, 2, other)
    Tab(desk, exam, "1:2.1").press(do)
    marks = grade(exam, 3 if petr == "review" else 0)[0]
    assert (marks[0], marks[2]) == (("graded", 10), (petr, 0))


def test_a_photograph_waits_until_every_answer_is_marked(desk, exam):
    send(exam, f"{IVAN}.jpg", PHOTO)
    grade(exam, 3)
    tab = Tab(desk, exam)
    for label, do in [("1.1", "right"), ("1.2", "wrong"), ("2.1", "right"), ("3.1", "blank")]:
        assert tab.field("case") == f"1:{label}"
        tab.press(do)
    assert grade(exam, 3)[0][0] == ("review", 6)
    tab.press("read", read="50%")
    assert grade(exam)[0][0] == ("graded", 7)


def test_a_work_with_no_answers_is_counted_as_it_is(desk, exam):
    send(exam, "a.txt", f"ФИО: {IVAN}\nНе успел.\n")
    grade(exam, 3)
    tab = Tab(desk, exam)
    assert "no answer such as" in tab.reply.text
    tab.choose("as it is")
    assert grade(exam)[0][0] == ("graded", 0)


def test_works_are_joined(desk, exam):
    send(exam, "a.txt", typed(_2_1="8"), age=7200)
    send(exam, "b.txt", f"ФИО: {IVAN}\n1.1: 75%\n2.1: 4\n")
    grade(exam, 3)
    tab = Tab(desk, exam)
    other = re.search('href="([^"]*)"[^>]*>Open work 1', tab.reply.text)[1]
    assert "3.2: 50%" in desk.get(other).text
    tab.choose("to join them")
    assert grade(exam)[0][0] == ("graded", 10)


def test_a_variant_is_chosen(desk, exam):
    other = int(run("variant", PETR.replace("ё", "е")).stdout)
    send(exam, "a.txt", typed(f"ФИО: {IVAN}\nВариант: {other}"))
    grade(exam, 3)
    Tab(desk, exam).choose(f"by variant {exam.students[0]['variant']} ")
    assert grade(exam)[0][0] == ("graded", 10)


def test_an_answer_that_was_not_found_is_typed_in(desk, exam):
    send(exam, "a.txt", typed().replace("3.1: 8", "7.1: 8"))
    grade(exam, 3)
    tab = Tab(desk, exam)
    assert '<option value="3.1" selected>' in tab.reply.text
    tab.press("read", label="3.1", read="8")
    assert grade(exam)[0][0] == ("graded", 10)


def test_with_no_works_it_leads_to_marking(desk, exam):
    assert f'href="/e/{exam.dir.name}/mark">Upload works' in Tab(desk, exam).reply.text


class Keyboard:
    """With a Russian layout."""

    LETTERS = {"KeyA": "ф", "KeyB": "и", "KeyE": "у", "KeyL": "д", "KeyN": "т", "KeyO": "щ",
               "KeyP": "з", "KeyX": "ч", "KeyY": "н", "KeyZ": "я", "Digit5": "5", "Enter": "\r"}

    def __init__(self, page):
        self.page = page

    def press(self, code, **more):
        text = self.LETTERS.get(code, "")
        for kind in ("keyDown", "keyUp"):
            self.page.execute_cdp_cmd("Input.dispatchKeyEvent", {
                "type": kind, "code": code, "key": text.strip() or code, "text": text, **more})

    def write(self, code, text):
        self.press(code)
        self.page.execute_cdp_cmd("Input.insertText", {"text": text})

    def go(self, code):
        """Presses a key that loads a page, and returns the case that is then shown."""
        self.page.leave(lambda: self.press(code))
        shown = self.page.all("input[name=case]")
        return shown[0].get_attribute("value") if shown else None


def open_review(page, desk, exam):
    page.get(desk.address)
    page.get(f"{desk.root}/e/{exam.dir.name}/review")


def click(page, selector, count):
    """The `count`th click of a series."""
    box = page.execute_script("return arguments[0].getBoundingClientRect()", page.one(selector))
    for kind in ("mousePressed", "mouseReleased"):
        page.execute_cdp_cmd("Input.dispatchMouseEvent", {
            "type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "button": "left",
            "clickCount": count})


def test_the_tail_of_a_double_click_decides_nothing(desk, doubtful, browser):
    open_review(browser, desk, doubtful)
    browser.execute_script("""window.sent = [];
        addEventListener("submit", e => { sent.push(e.submitter.value); e.preventDefault(); })""")
    click(browser, "[value=wrong]", 2)
    click(browser, "[value=right]", 1)
    assert browser.execute_script("return sent") == ["right"]


def test_a_candidate_is_listed_once_and_can_be_searched_for(desk, exam, browser):
    send(exam, f"{ANNA}.txt", typed(f"ФИО: {IVAN}"))
    grade(exam, 3)
    open_review(browser, desk, exam)
    buttons = " ".join(button.text for button in browser.all(".ruling button"))
    assert [buttons.count(name) for name in (IVAN, ANNA, PETR)] == [1, 1, 1]
    Keyboard(browser).write("KeyO", "варп")
    assert IVAN in browser.text(".owners .chosen")


@pytest.mark.parametrize("width", [1280, 800])
def test_a_refused_value_leaves_the_question_in_view(desk, doubtful, browser, width):
    browser.set_width(width, 620)
    open_review(browser, desk, doubtful)
    keys = Keyboard(browser)
    keys.write("KeyP", "99")
    assert keys.go("Enter") == "1:2.1"
    browser.until(lambda: browser.all("input:focus"))
    for part in (".question", ".ruling mark", "[name=points]", ".typed .error"):
        assert browser.execute_script("""const box = arguments[0].getBoundingClientRect();
            return arguments[0].contains(document.elementFromPoint(box.x + 3, box.y + 8))""",
                                      browser.one(part)), part


def test_a_review_is_cleared_by_keyboard_alone(desk, exam, browser):
    send(exam, "1.txt", two_answers(IVAN, _3_1="чепуха", _3_2="ерунда"))
    send(exam, "2.txt", two_answers(ANNA, _1_1="вздор"))
    send(exam, "3.jpg", PHOTO)
    send(exam, "4.txt", NOBODY)
    grade(exam, 3)
    open_review(browser, desk, exam)
    keys = Keyboard(browser)

    keys.write("KeyO", "петр рег")
    assert keys.go("Enter") == "3:1.1"
    assert [keys.go(code) for code in ("KeyY", "KeyN", "KeyY", "KeyB", "KeyY")] == [
        "3:1.2", "3:2.1", "3:3.1", "3:3.2", "4"]
    assert keys.go("KeyX") == "1:2.1"

    keys.press("KeyN", autoRepeat=True)
    keys.press("KeyL")
    assert keys.go("KeyA") == "1:3.1" and "4 left" in browser.text(".queue")
    assert keys.go("KeyZ") == "1:2.1"
    assert keys.go("Enter") == "1:3.1" and "3 left" in browser.text(".queue")

    assert keys.go("ArrowRight") == "1:3.2"
    keys.write("Digit5", "0%")
    assert keys.go("Enter") == "2:1.1"
    keys.write("KeyP", "1,5")
    assert keys.go("Enter") == "1:3.1"
    keys.write("KeyE", "8")
    assert keys.go("Enter") is None and "All is settled" in browser.text()
    assert grade(exam)[0][:3] == [("graded", 10), ("graded", 8.5), ("graded", 7)]
