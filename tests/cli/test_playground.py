"""The playground, in Chromium and as a plain form. Its numbers are held to `calc`."""

import functools
import re
from urllib.parse import urlencode

import pytest
from selenium.webdriver import Keys

from browser import PHONE
from conftest import run, run_json
from legibility import check_legible
from serving import IVAN

# Each rule of allocation and each way to fail, then each width of element.
CASES = [
    dict(zip(["device", "model", "threads", "regs", "shared", "bytes", "stride", "shift"], case))
    for case in [
        ("5.0", "textbook", 256, 40, 4096, 4, 1, 0), ("5.0", "hardware", 100, 33, 0, 4, 1, 1),
        ("1.3", "hardware", 96, 17, 600, 4, 32, 0), ("1.3", "textbook", 1024, 8, 20000, 4, 33, 5),
        ("2.0", "hardware", 160, 35, 129, 4, 0, 3), ("2.0", "textbook", 64, 64, 0, 1, 3, 31),
        ("6.0", "hardware", 288, 200, 1, 2, 64, 1), ("6.1", "hardware", 32, 81, 3100, 8, 0, 0),
        ("7.5", "hardware", 1024, 65, 49152, 8, 1, 3), ("8.0", "hardware", 1, 1, 0, 8, 6, 0),
        ("8.6", "hardware", 96, 41, 10240, 16, 0, 1), ("8.6", "textbook", 96, 41, 10240, 16, 3, 1),
        ("9.0", "hardware", 33, 255, 7296, 16, 8, 0), ("12.0", "textbook", 32, 16, 0, 1, 64, 0)]]

SET_AND_READ = """
const form = document.querySelector("#playground form");
for (const [name, value] of Object.entries(arguments[0]))
  form.elements[name].value = value;
form.dispatchEvent(new Event("input"));
return form.innerHTML;
"""


@functools.cache
def calculated(index):
    case = CASES[index]

    def calc(kind, *names, more=()):
        flags = [word for name in names for word in (f"--{name}", case[name])]
        return run_json("calc", kind, *flags, *more)

    launch = calc("occupancy", "device", "model", "threads", "regs", "shared")
    access = ("--index", "{stride} * tid + {shift}".format(**case))
    banks, sectors = calc("banks", "bytes", more=access), calc("coalescing", "bytes", more=access)
    return launch, banks, sectors


def check_numbers(markup, index):
    """Returns all that the page shows, by name."""
    launch, banks, sectors = calculated(index)
    shown = {name: float(text.replace(",", ".").replace("∞", "inf"))
             for name, text in re.findall(r'data-result="([\w-]+)">([^<]*)', markup)}
    expected = {
        "blocks": launch["blocks"], "warps": launch["warps"], "occupancy": launch["occupancy"],
        "degree": banks["degree"], "passes": banks["passes"],
        "transactions": sectors["transactions"], "efficiency": sectors["efficiency"]}
    assert {name: shown[name] for name in expected} == pytest.approx(expected, abs=0.0051)
    if launch["occupancy"] < 100:
        assert re.findall(r'limit tightest".*?"by-(\w+)', markup) == launch["limits"]
    return shown


def test_both_pages_count_as_calc_does(serve, browser, tmp_path):
    site = serve(lang="ru")
    run("export", "selfcheck", site.exam.dir, "--out", tmp_path / "page.html")
    browser.get((tmp_path / "page.html").as_uri())
    for index, case in enumerate(CASES):
        by_script = check_numbers(browser.execute_script(SET_AND_READ, case), index)
        by_server = check_numbers(site.ask("/?play=1&" + urlencode(case)).main, index)
        assert by_script == pytest.approx(by_server, abs=0.011)
    assert browser.errors() == []


def test_it_is_played_by_keyboard(serve, browser):
    site = serve(lang="ru")
    browser.set_width(PHONE)
    browser.get(site.url + "/")
    browser.one("#playground summary").send_keys(Keys.ENTER)
    # 65536 registers hold 6 blocks of 256 × 40, and 5 of 288 × 40.
    assert browser.text("[data-result=blocks]") == "6"
    browser.one("[name=threads]").send_keys(Keys.TAB, Keys.RIGHT)
    assert browser.one("[name=threads]").get_property("value") == "288"
    assert browser.text("[data-result=occupancy]") == "70,31"
    assert browser.text(".tightest").split() == ["регистры", "←", "предел", "5"]
    assert len(browser.all(".slots :is(.odd, .even)")) == 45

    stride = browser.one("[name=stride]")
    stride.send_keys(Keys.END, Keys.BACKSPACE, "32", Keys.ENTER)
    assert [count.text for count in browser.all(".clash .count")] == ["32"]
    assert len(browser.all(".sectors .moved")) == 32
    stride.send_keys(Keys.UP)
    assert browser.text("[data-result=degree]") == "1" and not browser.all(".clash")
    check_legible(browser)

    stride.send_keys("0")
    assert "от 0 до 64" in browser.text("#toy-access") and not browser.text("[data-result=degree]")
    assert browser.errors() == []


def test_the_plain_form(serve, browser):
    site = serve()
    refused = site.ask("/?play=1&threads=%22%3E%3Cimg%3E&device=none").main
    assert '<div class="results" hidden>' in refused and "<img" not in refused
    assert 'id="playground"' not in site.open(IVAN).html + site.open(IVAN, "?play=1").html

    browser.allow_scripts(False)
    browser.get(site.url + "/")
    browser.one("#playground summary").click()
    stride = browser.one("[name=stride]")
    browser.leave(lambda: stride.send_keys(Keys.END, Keys.BACKSPACE, "8", Keys.ENTER))
    assert "play=1" in browser.current_url
    assert browser.text("[data-result=degree]") == "8"
