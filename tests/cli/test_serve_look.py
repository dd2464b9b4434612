"""What a student sees of their standing: the tasks, the time, the bar, the verdicts, the mark."""

import re

import pytest
from selenium.webdriver import ActionChains, Keys

from browser import PHONE
from conftest import run
from serving import ANNA, IVAN, clock
from test_serve_browser import arrive

HOUR = 3600


def is_in_sight(browser, selector):
    """Whether a tap on its middle would reach it."""
    return browser.execute_script("""
        const element = document.querySelector(arguments[0]), box = element.getBoundingClientRect();
        return element.contains(
            document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))""", selector)


def progress(browser):
    return [each.text for each in browser.all(".tasks .progress, .strip > a b")]


def minutes_left(browser):
    hours, minutes = re.search(r"(\d+) h (\d+) min", browser.text(".clock")).groups()
    return int(hours) * 60 + int(minutes)


def test_progress_follows_the_answers_and_the_bar_stays_in_sight(serve, browser):
    site = serve(deadline=clock(HOUR))
    site.send(IVAN, "save", {"3.1": "4"})
    browser.set_width(PHONE, 640)
    browser.get(site.url + site.links[IVAN])
    assert progress(browser) == ["1/5", "0/2", "0/1", "1/2"]
    for link in browser.all(".tasks a"):
        number, title = link.get_attribute("data-task"), link.text.splitlines()[1]
        assert browser.text(f"#task-{number} h2").startswith(f"Task {number}. {title} (")
    always = (".bar .primary", ".clock")
    assert all(is_in_sight(browser, each) for each in always)

    second = browser.one(".tasks a[data-task='2']")
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", second)
    second.click()
    assert all(is_in_sight(browser, each) for each in (*always, "#task-2 h2"))
    degree = browser.one("#task-2 [data-value='8']")
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", degree)
    degree.click()
    assert browser.one("[name='2.1']").get_property("value") == "8"
    assert browser.all("[aria-pressed=true]") == [degree]
    assert progress(browser) == ["2/5", "0/2", "1/1", "1/2"]
    browser.one("[name='2.1']").send_keys("1")
    assert not browser.all("[aria-pressed=true]")
    browser.one("[name='3.2']").send_keys("5")
    assert progress(browser) == ["3/5", "0/2", "1/1", "2/2"]
    assert browser.errors() == []


def test_the_degrees_to_tap_say_nothing_of_the_answer(serve):
    site = serve(roster="id,name\n" + "".join(f"{i},Student Number{chr(96 + i)}\n"
                                              for i in range(1, 13)))
    assert len({answers["2.1"] for answers in site.exam.answers().values()}) > 1
    fields = {re.search(r'(?s)id="question-2\.1".*?</section>', site.open(id).main)[0]
              for id in site.links}
    assert len(fields) == 1
    assert re.findall(r'data-value="(\d+)"', *fields) == ["1", "2", "4", "8", "16", "32"]


@pytest.fixture
def wrong_clock(browser):
    """The device is a day ahead, and a page can move it on by `window.ahead`."""
    added = browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": """
        window.ahead = 864e5;
        Date = class extends Date {
            constructor(...given) { super(...given.length ? given : [Date.now()]); }
            static now() { return super.now() + window.ahead; }
        }"""})
    yield
    browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)


def test_the_time_left_is_the_servers(serve, browser, wrong_clock):
    site = serve(deadline=clock(2 * HOUR))
    browser.get(site.url + site.links[IVAN])
    browser.execute_script("document.querySelector('.clock b').textContent = ''")
    browser.until(lambda: browser.text(".clock b"))
    assert 110 < minutes_left(browser) <= 120

    # To a page, a phone that has slept looks like a clock that has jumped.
    run("extend", site.exam.dir, IVAN, clock(5 * HOUR))
    browser.execute_script("window.ahead += 36e5")
    browser.until(lambda: 290 < minutes_left(browser) <= 300)

    browser.get(site.url + site.links[ANNA])
    site.configure(deadline=clock(-5))
    browser.execute_script("window.ahead += 36e5")
    browser.until(lambda: browser.text(".clock") == "Time is up")
    assert browser.errors() == []


def test_without_scripts_the_time_and_the_progress_are_as_loaded(serve, browser):
    site = serve(opens=clock(26 * HOUR + 1800))
    browser.allow_scripts(False)
    browser.get(site.url + site.links[IVAN])
    assert browser.text(".clock").split("\n") == ["Opens in", "1 d 2 h", "when this page loaded"]

    site.configure(deadline=clock(2 * HOUR))
    site.send(IVAN, "save", {"1.1": "5", "2.1": "3"})
    browser.refresh()
    assert 110 < minutes_left(browser) <= 120
    assert progress(browser) == ["2/5", "1/2", "1/1", "0/2"]
    assert not browser.one("[data-value]").is_displayed()
    assert len(browser.text("#task-2 .no-script").splitlines()) == 6

    site.configure()
    browser.refresh()
    assert not browser.all(".clock")


def test_the_mark_stands_out_and_verdicts_differ_by_more_than_colour(serve, browser):
    site = serve()
    site.send(IVAN, "hand-in", {**site.right(IVAN), "1.1": "1%", "2.1": "31"})
    run("override", site.exam.dir, IVAN, "1.1", "1.5", "--reason", "appeal")
    run("release", site.exam.dir)
    browser.set_width(PHONE, 640)
    browser.get(site.url + site.links[IVAN])

    mark, grade = browser.all(".mark b")
    assert (mark.text, grade.text) == ("5.5 of 10", "3") and is_in_sight(browser, ".mark b")
    assert float(mark.value_of_css_property("font-size")[:-2]) > 28
    assert progress(browser) == ["2.5 of 4", "0 of 3", "3 of 3"]

    def signs(selector, part):
        return "".join(browser.execute_script(
            "return getComputedStyle(...arguments).content", each, part).strip('"')
            for each in browser.all(selector))

    assert signs(".tasks b", "::after") == "½✕✓"
    assert signs(".note", "::before") == "½✓✕✓✓"
    assert [each.get_property("open") for each in browser.all(".solution")] == [True, True, False]
    assert not browser.scrolls_sideways() and browser.errors() == []


def test_by_keyboard_alone_with_scripts(serve, browser):
    """Nothing that takes the focus is under the strip or the bar."""
    site = serve(deadline=clock(HOUR))
    browser.set_width(PHONE, 640)
    browser.get(site.url + site.links[IVAN])

    def keys(*typed):
        ActionChains(browser).send_keys(*typed).perform()

    def tab_to(selector):
        for _ in range(20):
            keys(Keys.TAB)
            assert is_in_sight(browser, ":focus") and browser.one(":focus").accessible_name
            if browser.all(f"{selector}:focus"):
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to(".tasks [data-task='2']")
    keys(Keys.ENTER)
    tab_to("[data-value='4']")
    keys(Keys.SPACE)
    tab_to("[name='3.1']")
    keys("7")
    tab_to("[value=hand-in]")
    assert "1.1 — no answer" in arrive(browser, lambda: keys(Keys.ENTER))
    tab_to("[value=hand-in-anyway]")
    receipt = arrive(browser, lambda: keys(Keys.ENTER))
    assert "2.1: 4" in receipt and "3.1: 7" in receipt and browser.errors() == []
