"""A student's whole way on the server, in Chromium."""

import pytest
from selenium.webdriver import ActionChains, Keys

from browser import DESKTOP, PHONE
from conftest import run
from serving import IVAN, clock

WORDS = {
    "ru": ["откроются", "Задание 2: верно", "Квитанция № 1", "Квитанция № 2", "истёк", "10 из 10"],
    "en": ["opens at", "Task 2: right", "Receipt no. 1", "Receipt no. 2", "passed", "10 of 10"],
}


def arrive(browser, action):
    """Waits for the page that `action` leads to, and returns its text."""
    browser.leave(action)
    assert not browser.scrolls_sideways()
    return browser.text()


def press(browser, action):
    return arrive(browser, browser.one(f"button[value={action}]").click)


def field(browser, label):
    return browser.one(f"input[name='{label}']")


def fill(browser, fields):
    for label, value in fields.items():
        if isinstance(value, str):
            field(browser, label).send_keys(value)
        else:
            for number in value:
                option = browser.one(f"input[name='{label}'][value='{number}']")
                browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", option)
                option.click()


@pytest.mark.parametrize("lang, width, scripts", [
    ("ru", PHONE, False), ("ru", PHONE, True), ("en", DESKTOP, False), ("en", PHONE, True)])
def test_from_the_link_to_the_mark(serve, browser, tmp_path, lang, width, scripts):
    early, checked, first, second, closed, mark = WORDS[lang]
    site = serve(lang=lang, opens=clock(600))
    link = site.url + site.links[IVAN]
    browser.set_width(width)
    browser.allow_scripts(scripts)
    assert early in arrive(browser, lambda: browser.get(link))

    site.configure(checks=1)
    right = site.right(IVAN)
    arrive(browser, browser.refresh)
    fill(browser, {**right, "3.2": "1%"})
    press(browser, "save")
    arrive(browser, browser.refresh)
    assert field(browser, "1.1").get_property("value") == right["1.1"]
    assert checked in press(browser, "check")
    assert not browser.all("button[value=check]")
    assert first in press(browser, "hand-in")

    arrive(browser, browser.one("main a").click)
    path = tmp_path / "ответы.txt"
    path.write_text("".join(f"{label}: {value}\n"
                            for label, value in site.exam.answers()[IVAN].items()))
    browser.one("input[type=file]").send_keys(str(path))
    assert second in press(browser, "upload")
    assert second in arrive(browser, browser.refresh)

    site.configure(deadline=clock(-5))
    assert closed in arrive(browser, lambda: browser.get(link))
    assert not browser.all("form")
    run("release", site.exam.dir)
    assert mark in arrive(browser, browser.refresh)
    assert browser.all("figure svg")
    assert browser.errors() == []


def test_by_keyboard_alone(serve, browser):
    site = serve()
    browser.allow_scripts(False)
    browser.get(site.url + site.links[IVAN])
    assert all(each.accessible_name for each in browser.all("input, button, fieldset")
               if each.is_displayed())

    def keys(*typed):
        ActionChains(browser).send_keys(*typed).perform()

    def tab_to(attribute, value):
        for _ in range(20):
            keys(Keys.TAB)
            if browser.switch_to.active_element.get_attribute(attribute) == value:
                return
        pytest.fail(f"Tab does not reach {value}")

    tab_to("name", "1.1")
    keys("3/4", Keys.TAB, Keys.SPACE, Keys.TAB, "8")
    saved = arrive(browser, lambda: keys(Keys.ENTER))
    assert "Not handed in yet" in saved and "Read as: 75%" in saved
    tab_to("value", "hand-in")
    assert "3.2 — no answer" in arrive(browser, lambda: keys(Keys.ENTER))
    tab_to("value", "hand-in-anyway")
    assert "3 of 5" in arrive(browser, lambda: keys(Keys.ENTER))


def test_practice_and_every_kind_of_task_fit_a_phone(serve, browser):
    site = serve("--preset", "full", lang="ru")
    browser.set_width(PHONE)
    browser.allow_scripts(False)
    arrive(browser, lambda: browser.get(site.url + site.links[IVAN]))
    arrive(browser, browser.one("a[href='../']").click)
    for task in range(len(browser.all("nav a"))):
        assert f"Задание {task + 1}." in arrive(browser, browser.all("nav a")[task].click)
        assert "Правильный ответ" in press(browser, "show")
    assert task >= 6 and browser.errors() == []
