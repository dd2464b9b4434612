"""Who is let in to the desk."""
import os
from urllib.parse import urlsplit

import pytest
from desk import Desk

STYLE = "/desk.css"


def test_the_token_is_traded_for_a_cookie(desk):
    reply = desk.ask("GET", "/?" + urlsplit(desk.address).query, Cookie="")
    assert (reply.status, reply.headers["Location"]) == (303, "/")
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert "default-src 'none'" in desk.get(STYLE).headers["Content-Security-Policy"]


@pytest.mark.parametrize("path, headers, status", [
    (STYLE, {}, 200),
    (STYLE, {"Host": "localhost:9000"}, 200),  # as through ssh -L
    (STYLE, {"Cookie": ""}, 403),
    (STYLE + "?token=0", {"Cookie": ""}, 403),
    (STYLE, {"Host": "exams.example.org"}, 403),
    (STYLE, {"Host": "localhost.example.org"}, 403),
    ("/e/../results", {}, 404)])
def test_only_its_own_browser_gets_in(desk, path, headers, status):
    assert desk.ask("GET", path, **headers).status == status


@pytest.mark.parametrize("origin", [{}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}])
def test_a_form_from_another_site_is_refused(desk, origin):
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    assert desk.ask("POST", STYLE, "do=x", **kind, **origin).status == 403
    assert desk.ask("POST", STYLE, "do=x", **kind, Origin=desk.root).status == 200


def test_the_browser_is_given_the_address(tmp_path):
    os.mkfifo(tmp_path / "opened")
    running = Desk(tmp_path, BROWSER=f"sh -c 'echo $0 >{tmp_path}/opened'")
    assert (tmp_path / "opened").read_text().strip() == running.address
    running.stop()
