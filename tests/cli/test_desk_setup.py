"""The desk's home screen, an exam's overview and settings, and the tools."""

import html
import re
import shutil

import pytest
from conftest import run
from selenium.webdriver.support.ui import Select


def seen(page):
    return re.search(r'name="seen" value="([^"]*)"', page.text)[1]


def submit(desk, screen, fields=(), do="save", shown=None):
    path = f"/e/exam/{screen}"
    return desk.post(path, seen=seen(shown or desk.get(path)), do=do, **dict(fields))


def control(page, name):
    """From a control's name to the end of its label."""
    return html.unescape(re.search(rf'name="{name}".*?</label>', page.text, re.S)[0])


def next_step(page):
    return re.search(r'class="next-step".*?href="([^"]*)"', page.text)[1]


@pytest.fixture
def ini(new_exam):
    return new_exam("--lang", "en").dir / "exam.ini"


def test_an_exam_is_made_in_an_empty_folder(desk, tmp_path):
    assert "no exams here yet" in desk.get("/").text
    page = desk.post("/", do="create", name="КР 1&2", preset="full",
                     personal="yes", language="en")
    text = (tmp_path / "КР 1&2" / "exam.ini").read_text()
    assert "personal = yes" in text and "language = en" in text and "[task 14]" in text
    assert "The exam is made" in page.text and "gpuexam generate" not in page.text
    assert "КР 1&amp;2" in desk.get("/").text


@pytest.mark.parametrize("name", ["", "a/b", ".hidden", "exam"])
def test_a_bad_or_taken_name_makes_nothing(desk, ini, tmp_path, name):
    before = ini.read_text()
    page = desk.post("/", do="create", name=name)
    assert page.status == 422 and 'class="error"' in control(page, "name")
    assert [each.name for each in tmp_path.iterdir()] == ["exam"] and ini.read_text() == before


def test_the_next_step_follows_the_exam(desk, new_exam):
    exam = new_exam()
    for step, tab in [(lambda: None, "papers"), (exam.generate, "key"), (exam.papers, "mark")]:
        step()
        assert next_step(desk.get("/")) == next_step(desk.get("/e/exam/")) == f"/e/exam/{tab}"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_saving_changes_only_the_lines_concerned(desk, ini, end):
    before = ini.read_text().replace("variants = 20", '  Variants="20"  # two groups')
    ini.write_bytes(before.replace("\n", end).encode())
    page = submit(desk, "settings", {
        "exam/variants": "12", "grading/attempts": "best", "task 2/points": "3",
        "sheet/lecturer": "A. <b> Sample\n[scale]", "sheet/date": "", "exam/device": ""})
    assert page.status == 200
    assert ini.read_bytes().decode() == (
        before.replace('"20"', '"12"').replace("attempts = last", "attempts = best")
        .replace("device = course\n", "")
        .replace("# lecturer =\n", "# lecturer =\nlecturer = A. <b> Sample [scale]\n")
        .replace("\n", end))
    assert "<b> Sample" not in page.text


@pytest.mark.parametrize("name, typed, cause", [
    ("exam/variants", "many", "from 1 to 999"), ("exam/title", "", "title"),
    ("task 1/points", "1 2 3", "3"), ("server/deadline", "2027-06-01 18:00", "time-zone")])
def test_a_mistake_is_shown_beside_its_field(desk, ini, name, typed, cause):
    before = ini.read_text()
    page = submit(desk, "settings", {name: typed, "sheet/semester": "spring"})
    assert page.status == 422 and ini.read_text() == before
    assert f'value="{typed}"' in control(page, name)
    assert cause in control(page, name).split('class="error"')[1]
    assert 'value="spring"' in control(page, "sheet/semester")


def test_an_edit_made_outside_is_kept_with_what_was_typed(desk, ini):
    shown = desk.get("/e/exam/settings")
    outside = ini.read_text().replace("variants = 20", "variants = 7")
    ini.write_text(outside)
    page = submit(desk, "settings", {"exam/variants": "20", "task 2/points": "5"}, shown=shown)
    assert page.status == 409 and ini.read_text() == outside
    assert 'value="7"' in control(page, "exam/variants")
    assert 'value="5"' in control(page, "task 2/points")
    submit(desk, "settings", {"exam/variants": "7", "task 2/points": "5"}, shown=page)
    assert ini.read_text() == outside.replace("points = 3\n", "points = 5\n")


def test_tasks_move_with_their_comments(desk, ini):
    before = ini.read_text().replace("[task 3]", "# The hard one.\n[task 3]")
    ini.write_text(before)
    submit(desk, "settings", do="up-3")
    assert "# The hard one.\n[task 2]\nkind = coalescing" in ini.read_text()
    submit(desk, "settings", do="down-2")
    assert ini.read_text() == before
    submit(desk, "add-task", do="add-peak")
    assert ini.read_text() == before.replace(
        "\n[paper]", "\n[task 4]\nkind = peak\npoints = 1\n\n[paper]")
    submit(desk, "settings", do="remove-4")
    assert ini.read_text() == before
    submit(desk, "settings", do="remove-1")
    assert re.findall(r"\[task (.)]\nkind = (.*)", ini.read_text()) == [
        ("1", "banks"), ("2", "coalescing")]
    assert "sm-warps" not in ini.read_text()


def test_every_kind_has_a_sample_and_a_form(desk, ini):
    page = desk.get("/e/exam/add-task")
    kinds = re.findall(r'value="add-(\w+)"', page.text)
    assert len(kinds) >= 9 and page.text.count('class="specimen"') == len(kinds)
    for kind in kinds:
        page = submit(desk, "add-task", do=f"add-{kind}")
        assert page.status == 200 and 'class="specimen"' in page.text
        assert desk.get(f"/calc?kind={kind}").status == 200


def test_a_scale_out_of_order_is_not_saved(desk, ini):
    before = ini.read_text()
    page = submit(desk, "settings", {"grade-0": "5", "percent-0": "85", "grade-1": "4",
                                     "percent-1": "90", "grade-2": "2", "percent-2": "0"})
    assert page.status == 422 and "not in the order" in page.text and ini.read_text() == before


def test_the_scale_is_rewritten_in_place(desk, ini):
    before = ini.read_text()
    rows = {"grade-0": "pass", "percent-0": "50", "grade-1": "", "percent-1": "",
            "grade-2": "fail", "percent-2": "0"}
    for name, typed in [("percent-2", "10"), ("grade-0", "# pass"), ("grade-0", "fail")]:
        assert submit(desk, "settings", {**rows, name: typed}).status == 422
    submit(desk, "settings", rows)
    assert ini.read_text() == before.replace("5 = 85\n4 = 70\n3 = 50\n2 = 0", "pass = 50\nfail = 0")


def test_what_is_printed_is_not_saved_once_issued(desk, new_exam):
    ini = new_exam().generate().dir / "exam.ini"
    before = ini.read_text()
    page = desk.get("/e/exam/settings")
    assert "disabled" in control(page, "exam/variants") and "remove-1" not in page.text
    assert "disabled" not in control(page, "task 1/points")
    for fields, do in [({"exam/variants": "7"}, "save"), ({}, "remove-3"), ({}, "up-2"),
                       ({"task 1/points": "1 2 3"}, "save")]:
        assert submit(desk, "settings", fields, do).status == 422
    assert ini.read_text() == before
    submit(desk, "settings", {"task 1/points": "4, 2"})
    assert "12 points" in desk.get("/e/exam/").text


def test_broken_settings_are_mended_as_text(desk, ini):
    good = ini.read_text()
    ini.write_text(good + "stray words\n")
    for path in ("/e/exam/", "/e/exam/settings"):
        assert "/e/exam/settings-text" in desk.get(path).text
    shown = desk.get("/e/exam/settings-text")
    page = submit(desk, "settings-text", {"text": good + "</textarea>\n"})
    assert page.status == 422 and "&lt;/textarea&gt;" in page.text
    ini.write_text(good + "other words\n")
    page = submit(desk, "settings-text", {"text": good}, shown=shown)
    assert page.status == 409 and "other words" in page.text and "other words" in ini.read_text()
    submit(desk, "settings-text", {"text": good.replace("\n", "\r\n")}, shown=page)
    assert ini.read_bytes().decode() == good


def test_lost_files_are_recovered(desk, new_exam):
    folder = new_exam().generate().dir
    assert desk.get("/e/exam/").status == 200
    before = (folder / "exam.ini").read_text()
    (folder / "exam.ini").unlink()
    page = desk.get("/e/exam/")
    assert "Restore the settings" in page.text and "gpuexam recover" not in page.text
    assert desk.post("/e/exam/", do="recover").status == 200
    assert (folder / "exam.ini").read_text() == before

    shutil.move(folder / "exam.db", folder.parent)
    assert "accept-loss" in desk.get("/e/exam/").text
    assert desk.post("/e/exam/", do="recover").status == 422
    page = desk.post("/e/exam/", do="recover", **{"accept-loss": "yes"})
    assert next_step(page) == "/e/exam/papers"


def test_own_wording_reaches_the_sample(desk, ini):
    path = "wording?name=banks.txt"
    assert submit(desk, path, {"name": "banks.txt", "text": "@no-such entry"}).status == 422
    assert not (ini.parent / "templates").exists()
    submit(desk, path, {"name": "banks.txt", "text": "@ask.degree How bad is it?"})
    assert "How bad is it?" in desk.get("/e/exam/task?number=2").text
    shown = desk.get(f"/e/exam/{path}")
    (ini.parent / "templates/banks.txt").write_text("@ask.degree Edited outside?")
    page = submit(desk, path, {"name": "banks.txt", "text": "@no-such entry"}, shown=shown)
    assert page.status == 409 and "Edited outside?" in page.text
    assert desk.get("/e/exam/wording?name=unknown.txt").status == 422


def test_tools(desk, tmp_path):
    # А, Б and В are 1 + 2 + 3, and 6 mod 4 + 1 is 3.
    assert "Variant 3" in desk.post("/variant", name="Абв", count=4).text
    assert desk.post("/variant", name="").status == 422
    # A stride of 8 words puts 8 threads in each of 4 banks.
    assert "8-way" in desk.post("/calc", kind="banks", index="8 * tid", do="solve").text
    page = desk.post("/calc", kind="occupancy", threads="many", do="solve")
    assert page.status == 422 and 'class="error"' in control(page, "threads")
    page = desk.post("/check", files=[("a.txt", "ФИО: Варпов Иван\n1.1: <75%>\n".encode())])
    assert "Варпов Иван" in page.text and "&lt;75%&gt;" in page.text and "--form" not in page.text
    assert desk.post("/check").status == 422


def test_the_sample_follows_the_options(desk, ini, browser):
    before = ini.read_text()

    def sample():
        return browser.execute_script("return document.getElementById('sample').innerText")

    browser.get(desk.address)
    browser.get(f"{desk.root}/e/exam/task?number=2")
    assert "tid" not in sample()
    Select(browser.one("[name='task 2/form']")).select_by_value("code")
    browser.one("[value=passes]").click()
    browser.until(lambda: "passes" in sample() and "__shared__" in sample())
    browser.one("[value=another]").click()
    browser.until(lambda: "variant 2" in sample())
    assert ini.read_text() == before
    browser.leave(browser.one("[value=save]").click)
    assert "/settings" in browser.current_url
    assert ini.read_text() == before.replace("form = table\n", "form = code\nask = passes\n")

    # A whole form that is sent untouched changes nothing.
    saved = ini.read_text()
    browser.leave(browser.one("[value=edit-1]").click)
    assert browser.all("#sample")
    browser.leave(browser.one("[value=save]").click)
    assert "/settings" in browser.current_url
    assert ini.read_text() == saved and not browser.errors()
    run("status", ini.parent)

    browser.get(f"{desk.root}/doctor")
    browser.one("[value=doctor]").click()
    browser.until(lambda: browser.all(".tool-result"))
    assert "No GPU can be used" in browser.text() and "gpuexam solve" not in browser.text()
