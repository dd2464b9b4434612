"""From an empty folder to the grade sheet in a browser, with no command but `desk`."""
import csv
import io
from pathlib import Path

import openpyxl
from selenium.webdriver import ActionChains, Keys

COURSE = Path(__file__).parent.parent / "works" / "course"


def leave(page, act):
    """Does what leads to another page, and waits for it and for any job that it starts."""
    page.leave(act)
    page.until(lambda: page.execute_script(
        "return document.readyState == 'complete' && !document.querySelector('.job')"))


def click(page, selector):
    leave(page, page.one(selector).click)


def drop(page, *paths):
    leave(page, lambda: page.one(".drop input").send_keys("\n".join(map(str, paths))))


def test_a_semester(desk, browser):
    browser.get(desk.address)
    browser.one("[name=name]").send_keys("test")
    click(browser, "[value=create]")

    # The works were written for the papers that this exam.ini gives.
    browser.get(f"{desk.root}/e/test/settings-text")
    browser.execute_script("document.querySelector('textarea').value = arguments[0]",
                           (COURSE / "exam" / "exam.ini").read_text())
    click(browser, "[value=save]")

    click(browser, "nav a[href$=papers]")
    drop(browser, COURSE / "roster.csv")
    assert "Кадрова" in browser.text()
    click(browser, "[value=issue]")
    click(browser, "nav a[href$=key]")
    click(browser, "[value=solve]")
    click(browser, "nav a[href$=mark]")
    drop(browser, *sorted(path for path in (COURSE / "inbox").rglob("*") if path.is_file()))

    click(browser, "nav a[href$=review]")
    steps = 0
    while browser.all(".ruling"):
        key = Keys.ENTER if browser.all(".ruling .primary") else "n"
        leave(browser, ActionChains(browser).send_keys(key).perform)
        steps += 1
        assert steps < 30
    assert steps > 0

    click(browser, "nav a[href$=results]")
    assert not browser.errors()
    points = {}
    for group in ("ПБТ-41", "ПБТ-42"):
        sheet = desk.get(f"/e/test/reports?path=results/sheets/{group}.xlsx").data
        rows = openpyxl.load_workbook(io.BytesIO(sheet), data_only=True).active.values
        points.update({row[2]: row[3] for row in rows if isinstance(row[0], int)})
    truth = list(csv.DictReader((COURSE / "truth.tsv").read_text().splitlines(),
                                delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(points) == len(truth) and None not in points.values()
    known = {row["id"]: float(row["points"]) for row in truth if row["points"] != "review"}
    assert {number: points[number] for number in known} == known
