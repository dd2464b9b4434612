"""A student's whole way through a real nginx, with the site below a path."""

import urllib.request

import pytest
from selenium.webdriver import Keys

from browser import PHONE
from conftest import run
from nginx import PREFIX, nginx_before
from serving import IVAN, clock
from test_serve_browser import arrive, field, fill, press


def addresses(browser):
    return browser.execute_script(
        "return [...document.querySelectorAll('a, form')].map(each => each.href ?? each.action)")


@pytest.mark.parametrize("scripts", [True, False])
def test_saving_upload_and_practice_below_a_path(serve, browser, tmp_path, scripts):
    site = serve(deadline=clock(3600))
    right, answers = site.right(IVAN), site.exam.answers()[IVAN]
    browser.set_width(PHONE)
    browser.allow_scripts(scripts)
    with nginx_before(site, tmp_path) as root:
        def stays_below(text):
            assert all(each.startswith(root) for each in [browser.current_url, *addresses(browser)])
            return text

        def follow(selector):
            browser.execute_script("arguments[0].scrollIntoView({block: 'center'})",
                                   browser.one(selector))
            return stays_below(arrive(browser, browser.one(selector).click))

        link = root + site.links[IVAN].lstrip("/")
        stays_below(arrive(browser, lambda: browser.get(link)))
        fill(browser, {**right, "3.2": "1%"})
        if scripts:
            browser.until(lambda: browser.all("#saving[data-state=saved]"))
        else:
            stays_below(press(browser, "save"))
        assert 'value="1%"' in site.open(IVAN).main
        assert "Receipt no. 1" in stays_below(press(browser, "hand-in"))

        follow(f"a.button[href='{link.rpartition('/')[2]}']")
        download = browser.one("a[href$='download=docx']").get_property("href")
        with urllib.request.urlopen(download) as reply:
            assert reply.read(2) == b"PK"
        path = tmp_path / "work.txt"
        path.write_text("".join(f"{label}: {value}\n" for label, value in
                                {**answers, "2.1": f"{answers['2.1']} or 99"}.items()))
        browser.one("input[type=file]").send_keys(str(path))
        assert "Receipt no. 2" in follow("button[value=upload]")
        fill(browser, {"2.1": right["2.1"]})
        assert "Answers confirmed" in follow("button[value=confirm]")

        site.configure(deadline=clock(-5))
        run("release", site.exam.dir)
        assert "10 of 10" in stays_below(arrive(browser, lambda: browser.get(link)))

        follow("a[href='../']")
        assert "one more try" in stays_below(
            arrive(browser, lambda: field(browser, "1.1").send_keys("0.5%", Keys.ENTER)))
        assert "Task 2." in follow(".tasks a[data-task='2']")
        assert browser.errors() == []
        browser.get("about:blank")

    requests = [line.split() for line in (tmp_path / "access.log").read_text().splitlines()]
    assert {request[5] for request in requests} == {'"GET', '"POST'}
    assert all(request[6].startswith(PREFIX) and int(request[8]) < 400 for request in requests)
