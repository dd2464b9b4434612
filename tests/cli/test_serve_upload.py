"""Files on the students' site: the paper goes out, and what comes back is confirmed."""

import io
import os
import re
import struct
import urllib.request
import zipfile
import zlib

import openpyxl
import pytest

from browser import PHONE
from conftest import run, run_json
from serving import ANNA, IVAN, PETR, clock
from test_serve_browser import arrive, field, fill, press
from test_serve_guards import swap_keys


def png(width, rows):
    """`rows` have three bytes for each pixel."""
    def chunk(kind, data):
        check = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", check)

    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 0))
            + chunk(b"IEND", b""))


def photograph(shade):
    return png(1, [bytes([shade] * 3)])


def written(site, **changes):
    """Ivan's right answers as a text. a2_1="7" puts 7 under 2.1, and None leaves it out."""
    answers = {**site.exam.answers()[IVAN],
               **{name[1:].replace("_", "."): value for name, value in changes.items()}}
    return "".join(f"{label}: {value}\n" for label, value in answers.items() if value).encode()


def hedged(site):
    return written(site, a2_1=f"{site.exam.answers()[IVAN]['2.1']} или 99")


def confirm(site, work, fields, id=IVAN):
    return site.send(id, "confirm-anyway", {**fields, "receipt": work})


def notes(site, status=0):
    return " ".join(note["message"]
                    for note in run_json("grade", site.exam.dir, status=status)["notes"])


def count_only(site, attempts):
    path = site.exam.dir / "exam.ini"
    text, found = re.subn(r"(?m)^attempts *=.*$", f"attempts = {attempts}", path.read_text())
    assert found == 1
    path.write_text(text)


def download(site, extension):
    with urllib.request.urlopen(f"{site.url}{site.links[IVAN]}?download={extension}") as reply:
        return reply.headers["Content-Disposition"], reply.read()


@pytest.mark.parametrize("scripts", [False, True])
def test_a_doubt_that_the_student_settles_needs_no_review(serve, browser, tmp_path, scripts):
    site = serve()
    right, content = site.right(IVAN), hedged(site)
    (tmp_path / "work.txt").write_bytes(content)
    browser.set_width(PHONE)
    browser.allow_scripts(scripts)
    browser.get(site.url + site.links[IVAN])
    browser.one("input[type=file]").send_keys(str(tmp_path / "work.txt"))
    press(browser, "upload")
    assert [each.get_attribute("data-label")
            for each in browser.all(".question:has(.unreadable)")] == ["2.1"]
    assert field(browser, "1.1").get_property("value") == right["1.1"]
    assert [each.get_property("value")
            for each in browser.all("[name='1.2']:checked")] == right["1.2"]
    assert site.grade(status=3)[IVAN]["status"] == "review"
    assert "Confirm the answers of work no. 1" in site.open(IVAN).text

    fill(browser, {"2.1": right["2.1"]})
    assert "Answers confirmed" in press(browser, "confirm")
    assert browser.errors() == []
    assert site.grade()[IVAN]["points"] == 10 and "changed" not in notes(site)
    assert "Confirm the answers of work" not in site.open(IVAN).text
    assert f"(in doubt), corrected to “{right['2.1']}”" in run("show", site.exam.dir, IVAN).stdout
    run("show", site.exam.dir, IVAN, "--files", tmp_path / "out")
    assert [path.read_bytes() for path in (tmp_path / "out").iterdir()] == [content]


def test_what_is_doubted_does_not_depend_on_the_key(serve):
    """With the key, the right number in the working keeps an answer from being a blank."""
    site = serve()
    right = site.right(IVAN)
    working = f"Делим на 32, это {right['1.1'].rstrip('%')} и всё тут."
    site.upload(IVAN, "a.txt", f"2.1: 4\nЗадание 1\n{working}\nОтвет: регистры".encode())
    assert "answer 1.1" in run("grade", site.exam.dir, status=3).stderr
    assert "note unreadable" not in site.open(IVAN, "?receipt=1").main

    def pages():
        site.stop()
        site.start()
        return [site.open(IVAN, "?receipt=1").main, confirm(site, 1, {**right, "1.1": "?"}).main]

    before = pages()
    swap_keys(site)
    assert pages() == before and all('id="confirm"' in page for page in before)


def test_a_doubt_that_is_left_empty_stays_with_the_lecturer(serve):
    site = serve()
    site.upload(IVAN, "a.txt", hedged(site))
    page = confirm(site, 1, {**site.right(IVAN), "2.1": ""})
    assert "2.1: the lecturer will decide" in page.text
    assert site.grade(status=3)[IVAN]["status"] == "review"


def test_a_changed_sure_reading_counts_and_is_pointed_out(serve, desk):
    site = serve()
    right = site.right(IVAN)
    site.upload(IVAN, "a.txt", written(site, a2_1="99"))
    confirm(site, 1, right)
    assert site.grade()[IVAN]["points"] == 10
    assert "changed 2.1 on confirming: the file clearly says “99”" in notes(site)
    line = f"2.1: read “99”, corrected to “{right['2.1']}”"
    screens = f"/e/{site.exam.dir.name}/"
    for text in (run("show", site.exam.dir, IVAN).stdout,
                 run("show", site.exam.dir, "--work", "1").stdout,
                 desk.get(screens + "student?id=1").text,
                 desk.get(screens + "work?number=1").text):
        assert line in text and text.count("corrected to") == 1

    run("reread", site.exam.dir, "1", "2.1", "99")
    assert site.grade()[IVAN]["points"] == 7


def test_a_confirmation_is_no_attempt(serve):
    site = serve()
    right = site.right(IVAN)
    site.upload(IVAN, "a.txt", hedged(site))
    site.send(IVAN, "hand-in", {**right, "2.1": "99"})
    confirm(site, 1, right)
    assert site.grade()[IVAN]["points"] == 7
    count_only(site, "first")
    assert site.grade()[IVAN]["points"] == 10


def test_where_the_first_attempt_counts_confirming_gives_no_second(serve):
    site = serve()
    count_only(site, "first")
    right = site.right(IVAN)
    assert "only once" in site.upload(IVAN, "a.txt", written(site, a2_1="99")).text
    for _ in range(2):
        page = confirm(site, 1, right)
        assert page.status == 200 and 'id="confirm"' not in page.main
    assert f"2.1: {right['2.1']} — the lecturer will decide" in page.text
    assert confirm(site, 1, {**right, "2.1": "98"}).status == 403
    mark = site.grade(status=3)[IVAN]
    assert (mark["status"], mark["points"]) == ("review", 7)


def test_an_answer_that_was_read_and_waits_is_not_called_unreadable(serve):
    site = serve()
    count_only(site, "first")
    right = site.right(IVAN)
    site.upload(IVAN, "a.txt", written(site, a3_1="99", a3_2=None))
    confirm(site, 1, right)
    run("release", site.exam.dir, "--force")
    page, shown = site.open(IVAN).text, run("show", site.exam.dir, IVAN).stdout
    assert f"{right['3.1']} — in review" in page and "unreadable" not in page + shown
    assert 'class="grade"' not in site.open(IVAN).main
    assert shown.count("a sure reading was changed") == shown.count("a blank was filled in") == 1


@pytest.mark.parametrize("attempts", ["first", "last"])
def test_an_unread_work_that_may_replace_another_is_told_beforehand(serve, attempts):
    site = serve()
    count_only(site, attempts)
    right = site.right(IVAN)
    steps = [lambda: site.upload(IVAN, "a.png", photograph(1)),
             lambda: site.send(IVAN, "hand-in", right)]
    photo, typed = (1, 2) if attempts == "first" else (2, 1)
    for number in (photo, typed):
        steps[number - 1]()
    page = site.open(IVAN, f"?receipt={typed}")
    assert "This work may yet be replaced" in page.text and "notice good" not in page.main

    asked = site.send(IVAN, "confirm", {"receipt": photo, "2.1": "4"})
    assert re.search(rf"(?s)may replace all of.*Receipt no. {typed}", asked.text)
    assert re.findall(r"(\d\.\d) — no answer", asked.text) == ["1.1", "1.2", "3.1", "3.2"]
    assert "may replace" in site.send(IVAN, "confirm", {"receipt": photo, **right}).text
    assert site.grade(status=3)[IVAN]["points"] == 10
    assert "This work counts." in confirm(site, photo, right).text


@pytest.mark.parametrize("attempts", ["first", "last"])
def test_no_work_is_said_to_count_while_grade_waits_for_another(serve, attempts):
    site = serve()
    count_only(site, attempts)
    steps = [lambda: site.upload(IVAN, "a.png", photograph(1)),
             lambda: site.send(IVAN, "hand-in", site.right(IVAN))]
    photo, typed = (1, 2) if attempts == "last" else (2, 1)
    for number in (photo, typed):
        steps[number - 1]()
    for page in (site.open(IVAN), site.open(IVAN, f"?receipt={typed}")):
        assert "no mark until the lecturer has seen another work" in page.text
        assert "notice good" not in page.main
    assert f"points come from work no. {typed} " in run("grade", site.exam.dir, status=3).stderr

    run("ignore", site.exam.dir, str(photo))
    assert site.grade()[IVAN]["points"] == 10
    assert "This work counts." in site.open(IVAN, f"?receipt={typed}").text


def test_a_second_work_is_warned_of_where_the_first_counts(serve):
    site = serve()
    count_only(site, "first")
    form, warning = {**site.right(IVAN), "merge": 1}, "A later one will not replace it"
    assert warning not in site.open(IVAN).text
    assert "Receipt no. 1" in site.send(IVAN, "hand-in", form).text
    assert warning in site.open(IVAN).main.partition('id="upload"')[2]
    form = {**form, "was-2.1": form["2.1"], "2.1": "31"}
    asked = site.send(IVAN, "hand-in", form)
    assert warning in asked.main.partition('id="answers"')[0] and "receipt=2" not in asked.main
    assert "This work does not count" in site.send(IVAN, "hand-in-anyway", form).text


def test_answers_for_a_photograph_outlive_the_page_until_they_are_confirmed(serve, browser):
    site = serve(deadline=clock(600))
    site.upload(IVAN, "a.png", photograph(1))
    receipt = f"{site.url}{site.links[IVAN]}?receipt=1"
    browser.get(receipt)
    assert " min " in browser.text(".clock")
    fill(browser, {"1.2": ["2"], "2.1": "16"})
    browser.get("about:blank")
    browser.get(receipt)
    assert field(browser, "2.1").get_property("value") == "16"
    assert browser.one("[name='1.2'][value='2']").is_selected()
    assert "3.1 — no answer" in press(browser, "confirm")
    assert "2.1: 16" in press(browser, "confirm-anyway")

    confirm(site, 1, {"2.1": "8"})
    arrive(browser, browser.refresh)
    assert field(browser, "2.1").get_property("value") == "8" and browser.errors() == []


def test_confirming_ends_at_the_students_own_deadline(serve):
    site = serve()
    right = site.right(IVAN)
    site.upload(IVAN, "a.txt", hedged(site))
    site.configure(deadline=clock(-5))
    page = confirm(site, 1, right)
    assert page.status == 403 and "can no longer be confirmed" in page.text
    assert 'id="confirm"' not in page.main
    assert site.grade(status=3)[IVAN]["status"] == "review"
    run("extend", site.exam.dir, IVAN, clock(600))
    assert confirm(site, 1, right).status == 200
    assert site.grade()[IVAN]["points"] == 10


def test_what_cannot_be_confirmed_is_refused_and_kept_on_the_page(serve):
    site = serve()
    right = site.right(IVAN)
    site.upload(IVAN, "a.png", photograph(1))
    site.send(PETR, "hand-in", {"2.1": "99"})
    page = confirm(site, 1, {"1.1": "37%", "2.1": "8 или 16"})
    assert page.status == 422 and "cannot be read: 2.1" in page.text
    assert 'value="37%"' in page.main and 'value="8 или 16"' in page.main
    assert confirm(site, 1, {}).status == 422
    assert confirm(site, 1, right, id=ANNA).status == 400
    assert confirm(site, 2, right, id=PETR).status == 400
    assert site.grade(status=3)[IVAN]["status"] == "review"


def test_photographs_sent_together_are_one_work(serve, tmp_path):
    site = serve()
    files = {f"{number}.png": photograph(number) for number in (1, 2, 3)}
    for _ in range(2):
        page = site.send_files(IVAN, files, do="upload")
        assert "Receipt no. 3" in page.text and all(name in page.text for name in files)
    assert set(re.findall(r"receipt=(\d+)", site.open(IVAN).main)) == {"3"}
    page = confirm(site, 3, {**site.right(IVAN), "2.1": ""})
    assert "Receipt no. 3" in page.text and "This work counts." in page.text
    assert "waits for the lecturer" not in site.open(IVAN).text
    assert site.grade()[IVAN]["points"] == 7
    assert "not been compared with the photographs" in notes(site)
    run("show", site.exam.dir, IVAN, "--files", tmp_path / "out")
    assert {path.read_bytes() for path in (tmp_path / "out").iterdir()} == set(files.values())

    page = site.send_files(IVAN, {**files, "1.png": photograph(9)}, do="upload")
    assert "Receipt no. 6" in page.text
    assert site.grade(status=3)[IVAN]["status"] == "review"
    page = site.send_files(IVAN, {**files, "a.txt": b"2.1: 4"}, do="upload")
    assert page.status == 422 and "“a.txt” by itself" in page.text


def test_typed_answers_do_not_hide_an_earlier_photograph(serve):
    site = serve()
    site.upload(IVAN, "a.png", photograph(1))
    site.upload(IVAN, "b.png", photograph(2))
    confirm(site, 2, {"2.1": site.right(IVAN)["2.1"]})
    mark = site.grade(status=3)[IVAN]
    assert (mark["status"], mark["points"]) == ("review", 3)


def test_photographs_over_the_limit_are_made_smaller(serve, browser, tmp_path):
    site = serve()
    paths = [tmp_path / f"{name}.png" for name in "ab"]
    for path in paths:
        path.write_bytes(png(2400, [os.urandom(2400 * 3) for _ in range(800)]))
    browser.get(site.url + site.links[IVAN])
    browser.one("input[type=file]").send_keys("\n".join(map(str, paths)))
    browser.until(lambda: "made smaller" in browser.text("#upload"))
    text = press(browser, "upload")
    assert "a.jpg" in text and "b.jpg" in text and "Type the answers" in text


def test_the_paper_and_the_form_are_offered_without_the_key(serve):
    site = serve(opens=clock(600))
    assert download(site, "docx")[0] is None
    site.configure()
    files = {extension: download(site, extension)[1] for extension in ("docx", "xlsx", "pdf")}
    assert all(f"?download={extension}" in site.open(IVAN).main for extension in files)
    assert files["pdf"].startswith(b"%PDF")
    text = zipfile.ZipFile(io.BytesIO(files["docx"])).read("word/document.xml").decode()
    assert "Варпов" in text and site.exam.students[0]["paper"] in text

    book, answers = openpyxl.load_workbook(io.BytesIO(files["xlsx"])), site.exam.answers()[IVAN]
    for label, _, cell in book.worksheets[0].iter_rows(max_col=3):
        if label.value in answers:
            cell.value = answers[label.value]
    filled = io.BytesIO()
    book.save(filled)
    site.upload(IVAN, "form.xlsx", filled.getvalue())
    assert site.grade()[IVAN]["points"] == 10

    swap_keys(site)
    assert all(download(site, each)[1] == files[each] for each in ("docx", "xlsx"))
