"""The student's own page on the desk. What a box covers is checked by cutting that part of the page
out with pdftotext."""

import html
import http.server
import io
import json
import re
import shutil
import subprocess
import threading
import time
import zipfile
from pathlib import Path
from urllib.parse import quote, urlencode

import openpyxl
import pytest
from conftest import run
from desk import Desk

COURSE = Path(__file__).parents[1] / "works" / "course"
FORM_PDF = COURSE / "inbox" / "007122 Маскина (заполнено).pdf"
DOCX = COURSE / "inbox" / "kanalov_19.docx"
DOCX_WORDS = "=> 17 транзакций, эффективность 22.06%"


def hand_in(tmp_path, files):
    """The files become works 1, 2 and so on, in the order of their names."""
    shutil.copytree(COURSE / "exam", tmp_path / "kr")
    (tmp_path / "inbox").mkdir()
    for name, data in files.items():
        (tmp_path / "inbox" / name).write_bytes(data)
    run("grade", tmp_path / "kr", tmp_path / "inbox", status=None)


def address(screen, words="", kind=None, number=1, **values):
    place = json.dumps({"key": f"submission.{kind}", "args": values}) if kind else ""
    query = urlencode({"number": number, "words": words, "place": place}, quote_via=quote)
    return f"/e/kr/{screen}?{query}"


def marks(reply):
    return [html.unescape(text) for text in re.findall("<mark>(.*?)</mark>", reply.text)]


def boxes(text):
    """(page, x, y, width, height)"""
    rect = r'<rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"'
    return [(page, *map(int, box)) for page, figure in enumerate(text.split("<figure>")[1:], 1)
            for box in re.findall(rect, figure)]


def under(pdf, box):
    flags = [str(word) for pair in zip(("-f", "-l", "-x", "-y", "-W", "-H"), (box[0], *box))
             for word in pair]
    return subprocess.check_output(["pdftotext", *flags, pdf, "-"], text=True).strip()


def wait_for_pages(desk, path):
    deadline = time.monotonic() + 120
    while not (text := desk.get(path).text):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return text


def picture(kind):
    """300 by 200 pixels."""
    return subprocess.check_output(
        ["pdftoppm", f"-{kind}", "-l", "1", "-W", "300", "-H", "200", FORM_PDF])


def test_the_place_and_whole_words_choose_among_like_passages(desk, tmp_path):
    hand_in(tmp_path, {"a.txt": "Маскина Полина\n1.1 8\n1.2 из 128 выходит 8 <b>\n".encode()})
    reply = desk.get(address("work", "8", "line", row=3))
    assert "<p>1.2 из 128 выходит <mark>8</mark> &lt;b&gt;</p>" in reply.text
    assert marks(reply) == ["8"]
    assert marks(desk.get(address("work", "", "line", row=2))) == ["1.1 8"]
    assert marks(desk.get(address("work", "этого здесь нет"))) == []


def test_a_sheet_is_a_table_and_has_pages_on_demand(desk, tmp_path):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Ответы"
    for row in (["ФИО", "Маскина Полина"], ["1.1", "50%"], ["1.2", "50%"]):
        book.active.append(row)
    book.save(data)
    hand_in(tmp_path, {"a.xlsx": data.getvalue()})
    where = {"words": "50%", "kind": "row", "sheet": "Ответы", "row": 3}
    reply = desk.get(address("work", **where))
    assert "<td>1.2</td>\n<td><mark>50%</mark></td>" in reply.text and len(marks(reply)) == 1
    assert len(boxes(wait_for_pages(desk, address("work-pages", **where)))) == 1


def test_a_box_covers_the_words_on_a_pdf(desk, tmp_path):
    hand_in(tmp_path, {"a.pdf": FORM_PDF.read_bytes()})
    words = "по памяти 65536/2060 = 31"
    found = boxes(desk.get(address("work", words, "page", page=1)).text)
    assert " ".join(under(FORM_PDF, box) for box in found).rstrip(",") == words
    page = desk.get("/e/kr/work-picture?number=1&page=1")
    assert page.headers["Content-Type"] == "image/jpeg"
    assert page.data.startswith(b"\xff\xd8\xff")
    for wrong in ("0", "99", "x"):
        assert "no such page" in desk.get(f"/e/kr/work-picture?number=1&page={wrong}").text


def test_a_document_is_text_at_once_and_then_pages(desk, tmp_path, browser):
    hand_in(tmp_path, {"a.docx": DOCX.read_bytes()})
    path = address("work", DOCX_WORDS, "paragraph", row=13)
    first = desk.get(path)
    assert marks(first) == [DOCX_WORDS] and "data-pending" in first.text
    browser.get(desk.address)
    browser.get(desk.root + path)
    browser.until(lambda: browser.all("[data-shown=pages] rect"))
    in_view = """const mark = document.querySelector(arguments[0]).getBoundingClientRect();
                 const view = document.querySelector(".work").getBoundingClientRect();
                 return mark.height > 0 && mark.top > view.top && mark.bottom < view.bottom"""
    assert browser.execute_script(in_view, "rect")
    browser.one("[data-tool=text]").click()
    assert browser.execute_script(in_view, "mark")


def test_photographs_zoom_and_stay_turned(desk, tmp_path, browser):
    hand_in(tmp_path, {"Маскина 1.png": picture("png"), "Маскина 2.jpg": picture("jpeg")})
    browser.get(desk.address)
    browser.get(desk.root + address("work", number=2))
    assert [each.get_property("naturalWidth") for each in browser.all(".work img")] == [300, 300]
    before = browser.one("figure").size
    browser.one("[data-tool=turn]").click()
    browser.one(".work").send_keys("=")
    browser.refresh()
    after = browser.one("figure").size
    assert after["width"] == pytest.approx(before["width"] * 1.25, abs=2)
    assert after["height"] == pytest.approx(after["width"] * 1.5, abs=2)


def test_a_file_is_only_ever_downloaded(desk, tmp_path):
    page = b"<html><p>1.1 50%</p><script>alert(1)</script></html>"
    hand_in(tmp_path, {"a.png": page})
    assert "alert(1)" not in desk.get(address("work")).text
    assert desk.get(address("work-picture")).status == 422
    saved = desk.get(address("work-file"))
    assert saved.data == page and saved.headers["Content-Disposition"].startswith("attachment")
    assert desk.get(address("work", number=2)).status == 422


def test_a_damaged_pdf_says_so(desk, tmp_path):
    hand_in(tmp_path, {"a.pdf": FORM_PDF.read_bytes()[:500]})
    assert "The pages cannot be shown" in desk.get(address("work")).text


def test_without_libreoffice_the_text_remains(tmp_path):
    hand_in(tmp_path, {"a.docx": DOCX.read_bytes()})
    desk = Desk(tmp_path, PATH=str(tmp_path))
    try:
        assert "libreoffice-writer" in wait_for_pages(desk, address("work-pages"))
        reply = desk.get(address("work", DOCX_WORDS))
        assert marks(reply) == [DOCX_WORDS] and 'data-shown="text"' in reply.text
    finally:
        desk.stop()


def test_printing_fetches_nothing_that_a_document_links_to(desk, tmp_path):
    asked = []

    class Listener(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return False

    with http.server.HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = (f'<text:p><draw:frame svg:width="2cm" svg:height="2cm"><draw:image xlink:href='
                f'"http://127.0.0.1:{server.server_port}/a.png"/></draw:frame></text:p>')
        data = io.BytesIO()
        with (zipfile.ZipFile(COURSE / "inbox" / "pikselev_cuda_kr.odt") as old,
              zipfile.ZipFile(data, "w") as new):
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(
                    b"</office:text>", link.encode() + b"</office:text>"))
        assert link.encode() in data.getvalue()
        hand_in(tmp_path, {"a.odt": data.getvalue()})
        pages = wait_for_pages(desk, address("work-pages"))
        server.shutdown()
    assert "<figure>" in pages and asked == []
