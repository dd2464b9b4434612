"""The desk's editor of the lecturer's own tasks."""

import base64

import pytest
from selenium.webdriver.common.keys import Keys

from own_tasks import TASK, line_of, png

LIST, EDITOR = "/e/exam/own-tasks", "/e/exam/own-task"


@pytest.fixture
def file(new_exam):
    path = new_exam().dir / "tasks/деление.txt"
    path.parent.mkdir(exist_ok=True)
    path.write_text(TASK)
    return path


def press(desk, do, text, seen=TASK, **more):
    return desk.post(EDITOR, name="деление", do=do, text=text.replace("\n", "\r\n"),
                     seen=base64.b64encode(seen.encode()).decode(), **more)


def test_a_new_task(desk, file):
    page = desk.post(LIST, do="new", name="закон", **{"from": "amdahl"})
    assert "Амдала" in page.text and "Амдала" in file.with_name("закон.txt").read_text()
    for name in ["деление", "banks", "../выше", ""]:
        assert desk.post(LIST, do="new", name=name).status == 422
    assert file.read_text() == TASK and len(list(file.parents[1].rglob("*.txt"))) == 2


def test_an_error_keeps_the_text_and_leads_to_its_line(desk, file):
    text = TASK.replace("a / b", "a / </textarea>")
    for do, status in [("try", 200), ("save", 422), ("set", 422)]:
        page = press(desk, do, text)
        assert page.status == status and page.text.count("</textarea>") == 1
        assert "a / &lt;/textarea&gt;" in page.text and file.read_text() == TASK
        assert f'href="#line-{line_of(TASK, "a / b")}"' in page.text


def test_a_newer_edit_is_shown_before_it_is_replaced(desk, file):
    theirs, mine = TASK.replace("Деление", "Чужое"), TASK.replace("Деление", "Моё")
    file.write_text(theirs)
    page = press(desk, "save", mine)
    assert page.status == 409 and "Чужое" in page.text and "Моё" in page.text
    assert file.read_text() == theirs and base64.b64encode(theirs.encode()).decode() in page.text
    assert press(desk, "save", mine, seen=theirs).status == 200 and file.read_text() == mine


def test_uploads(desk, file):
    other = TASK.replace("[решение]", "[решение]\n![Схема](схема.png)").encode("cp1251")
    files = [("папка/вторая.txt", other), ("схема.png", png(40, 30)), ("деление.txt", other),
             ("не рисунок.png", b"text")]
    page = desk.post(LIST, files=files, do="upload")
    assert "neither PNG nor JPEG" in page.text and "A different деление.txt" in page.text
    assert {path.name for path in file.parent.iterdir()} == {"вторая.txt", "схема.png", file.name}
    assert file.read_text() == TASK
    assert "data:image/png" in desk.get(f"{EDITOR}?name=вторая").text
    desk.post(LIST, files=[("деление.txt", other)], do="upload", replace="yes")
    assert file.read_bytes() == other
    page = press(desk, "upload", "ещё не сохранено", files=[("другая.png", png(3, 3))])
    assert "ещё не сохранено" in page.text and file.with_name("другая.png").exists()


def test_writing_a_task_in_a_browser(desk, file, browser):
    def trial():
        return browser.execute_script("return document.getElementById('trial').innerText")

    browser.get(desk.address)
    browser.get(desk.root + LIST)
    browser.one("[name=name]").send_keys("сетка", Keys.ENTER)
    browser.until(lambda: "own-task?" in browser.current_url and "Сколько блоков" in trial())
    area = browser.one("textarea")
    area.send_keys("[ответ всего]\nвопрос = Сколько всего нитей?\nформула = блоков * блак")
    browser.until(lambda: "блак" in trial())
    browser.one("#trial [data-line]").click()
    assert browser.execute_script("return getSelection().toString()") == "формула = блоков * блак"
    area.send_keys("формула = блоков * блок")
    browser.until(lambda: "Сколько всего нитей?" in trial())
    browser.one("[value=set]").click()
    browser.until(lambda: "settings" in browser.current_url)
    assert file.with_name("сетка.txt").read_text().endswith("блоков * блок")
    assert "kind = сетка" in (file.parents[1] / "exam.ini").read_text()
