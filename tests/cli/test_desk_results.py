"""The desk's tabs "Results" and "More". What a form does is checked by the command line."""

import html
import io
import re
import time
import urllib.error
import urllib.request
import zipfile

import openpyxl
import pytest
from conftest import invented_roster, made_once, run, run_json
from marking import hand_in, rows_of
from serving import ANNA, IVAN, PETR, clock
from test_desk_review import PHOTO, Tab

EXAM = "/e/exam/"
SCREENS = "results charts reports more links exports assignment copies log".split()


@pytest.fixture
@made_once
def exam(new_exam):
    """Of 10 points Ivan has all and Anna 7. Petr waits for a reading, and Maria is absent."""
    made = new_exam().generate()
    right = made.right = made.answers()
    hand_in(made, {IVAN: right[IVAN], ANNA: {**right[ANNA], "1.1": "1%"},
                   PETR: {**right[PETR], "1.1": "25% или 50%"}}, status=3)
    return made


def words(reply):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def surnames(reply):
    return re.findall(r'student\?id=\d+">(\w+)', reply.text)


def points(exam, id):
    students = run_json("grade", exam.dir, status=None)["students"]
    return next(student["points"] for student in students if student["id"] == id)


def work_numbers(card):
    return list(dict.fromkeys(re.findall(r"work\?number=(\d+)", card.text)))


def run_job(desk, screen, **fields):
    """All that the job has told."""
    told = words(desk.post(EXAM + screen, **fields))
    while '"running": true' in desk.get(EXAM + "progress").text:
        time.sleep(0.1)
    return told + words(desk.get(EXAM + screen))


@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_opens_at_every_stage(desk, new_exam, screen):
    made = new_exam()
    assert desk.get(EXAM + screen).status == 200
    made.generate()
    assert desk.get(EXAM + screen).status == 200


def test_the_gradebook_searches_filters_and_sorts(desk, exam):
    for query, expected in {
        "": "Блокова Варпов Регистров Ядрова",
        "search=петр РЕГ": "Регистров",
        "search=000102": "Блокова",
        "search=Никто": "",
        "group=ГП-2": "Ядрова",
        "status=review": "Регистров",
        "group=ГП-1&status=graded&down=1": "Варпов Блокова",
        "sort=points": "Ядрова Блокова Регистров Варпов",
        "sort=1&down=1": "Варпов Блокова Регистров Ядрова",
    }.items():
        assert surnames(desk.get(f"{EXAM}results?{query}")) == expected.split(), query
    assert "8.5 Mean points" in words(desk.get(EXAM + "results"))
    run("withdraw", exam.dir, IVAN, status=None)
    assert surnames(desk.get(EXAM + "results?status=withdrawn")) == ["Варпов"]
    assert "Варпов" not in surnames(desk.get(EXAM + "results"))


def test_a_long_gradebook_comes_in_parts(desk, new_exam):
    made = new_exam().generate(invented_roster(230))
    parts = [surnames(desk.get(f"{EXAM}results?part={part}")) for part in range(3)]
    assert [len(part) for part in parts] == [100, 100, 30]
    assert sum(parts, []) == sorted(student["name"].split()[0] for student in made.students)


def test_the_gradebook_follows_the_typing(desk, exam, browser):
    browser.get(desk.address)
    browser.get(desk.root + EXAM + "results")
    browser.one("[name=search]").send_keys("ядро")
    browser.until(lambda: len(browser.all("#found tbody tr")) == 1)
    assert "Ядрова" in browser.text("#found")


def test_the_charts_count_only_final_grades(desk, exam):
    assert "5 1 50% 4 1 50% 3 0 0% 2 0 0%" in words(desk.get(EXAM + "charts"))


def test_the_charts_name_who_copied(desk, new_exam):
    made = new_exam("--personal", "--preset", "full").generate(invented_roster(30))
    right = made.answers()
    hand_in(made, {**right, "000002": right["000001"]}, status=None)
    assert surnames(desk.get(EXAM + "charts")) == ["Вебабаров", "Бабабаров"]


@pytest.mark.parametrize("fields, after", [
    ({"do": "override", "points": "1,5", "reason": "<b>appeal"}, 8.5),
    ({"do": "reread"}, 10),
    ({"do": "accept", "text": "1%", "scope": "paper"}, 10),
    ({"do": "ignore"}, 0)])
def test_an_appeal_is_settled_and_undone(desk, exam, fields, after):
    work, = work_numbers(desk.get(EXAM + "student?id=2"))
    fields = {"text": exam.right[ANNA]["1.1"], **fields}
    card = desk.post(EXAM + "student", id=2, label="1.1", work=work, **fields)
    assert card.status == 200 and "<b>appeal" not in card.text
    assert points(exam, ANNA) == after
    assert 'name="decision" value="1"' in desk.get(EXAM + "log").text
    assert 'value="undo"' not in desk.post(EXAM + "log", do="undo", decision=1).text
    assert points(exam, ANNA) == 7
    assert desk.post(EXAM + "log", do="undo", decision=1).status == 422


@pytest.mark.parametrize("scope, ivan", [("paper", 10), ("all", 7)])
def test_a_void_keeps_to_its_scope(desk, exam, scope, ivan):
    assert exam.students[0]["paper"] != exam.students[1]["paper"]
    card = desk.post(EXAM + "student", id=2, label="1.1", do="void", scope=scope)
    assert "7 of 7" in words(card) and points(exam, IVAN) == ivan


def send(exam, name, data):
    path = exam.dir.parent / name
    path.write_bytes(data)
    run("grade", exam.dir, path, status=3)


def send_photograph(desk, exam):
    """Maria's, of which nothing is read yet."""
    send(exam, f"{exam.students[3]['name']}.jpg", PHOTO)
    return Tab(desk, exam, work_numbers(desk.get(EXAM + "student?id=4"))[0])


def test_points_for_a_photograph_put_no_words_in_the_students_mouth(desk, exam):
    send_photograph(desk, exam).press("right")
    card = desk.get(EXAM + "student?id=4")
    assert "3 of 3" in words(card) and "see the work" in words(card)
    assert "проверено вручную" not in card.text


def test_unread_answers_of_a_photograph_are_no_zeros(desk, exam):
    def cells():
        page = desk.get(EXAM + "results?group=ГП-2").text
        return re.findall(r'"task"><span class="(\w+)"> ?([^<]*)', page)

    tab = send_photograph(desk, exam)
    assert set(cells()) == {("waits", "?")}
    tab.press("right")
    assert cells()[0][1].startswith("3") and set(cells()[1:]) == {("waits", "?")}


def test_the_overview_counts_as_the_review_does(desk, exam):
    send(exam, "a.txt", f"Вариант {exam.students[3]['variant']}\n1.1 5%\n".encode())
    assert "3 of 4 handed in, and 1 work has no owner" in words(desk.get(EXAM))
    review = words(send_photograph(desk, exam).reply)
    left, = re.findall(r"Review (\d+) left", words(desk.get(EXAM)))
    assert int(left) > 3 and f" {left} left" in review


def test_one_way_to_reconsider_is_open_at_a_time(desk, exam, browser):
    browser.get(desk.address)
    browser.get(desk.root + EXAM + "student?id=2")
    browser.all(".appeals > summary")[0].click()
    for way in browser.all(".appeals[open] details summary")[:2]:
        way.click()
        assert len(browser.all("[name=appeal][open] [name=reason]")) == 1
    assert browser.text("[name=appeal][open] b") == "The answer was misread"


def test_an_attempt_and_a_variant_are_chosen(desk, exam):
    hand_in(exam, {ANNA: exam.right[IVAN]}, status=None)
    first, second = sorted(work_numbers(desk.get(EXAM + "student?id=2")), key=int)
    desk.post(EXAM + "student", id=2, do="variant", work=second, paper=exam.students[0]["variant"])
    assert points(exam, ANNA) == 10
    desk.post(EXAM + "student", id=2, do="choose", work=first)
    assert points(exam, ANNA) == 7


@pytest.mark.parametrize("typed, reason, cause", [("9", "appeal", "from 0 to 3"),
                                                  ("2", "", "Give a reason")])
def test_a_refused_appeal_keeps_what_was_typed(desk, exam, typed, reason, cause):
    card = desk.post(EXAM + "student", id=2, do="override", label="1.1", points=typed,
                     reason=reason)
    assert card.status == 422 and cause in card.text
    assert card.text.count(f'name="points" value="{typed}"') == 1
    assert card.text.count('aria-invalid="true"') == card.text.count('"appeal" open>') == 1
    assert card.text.count('"appeals" open>') == 1
    assert points(exam, ANNA) == 7


def test_downloads_have_the_latest_decision(desk, exam):
    desk.post(EXAM + "student", id=2, do="override", label="1.1", points=2, reason="на апелляции")
    book = desk.get(EXAM + "reports?path=results/gradebook.xlsx")
    rows = rows_of(openpyxl.load_workbook(io.BytesIO(book.data), data_only=True).worksheets[0])
    assert rows[1]["Сумма"] == 9
    assert "на апелляции" in desk.get(EXAM + "reports?student=2").text
    assert desk.get(EXAM + "reports?student=4").status == 422
    for link in re.findall(r'href="([^"]*path=[^"]*)"', desk.get(EXAM + "reports").text):
        assert "attachment" in desk.get(link).headers["Content-Disposition"], link

    run_job(desk, "reports", do="formats", formats="txt")
    names = zipfile.ZipFile(io.BytesIO(desk.get(EXAM + "reports?path=results/feedback").data))
    assert [name[-4:] for name in names.namelist() if name[-1] != "/"] == [".txt"] * 3


def status_of(address):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
            return page.status
    except urllib.error.HTTPError as refusal:
        return refusal.code


def test_the_site_runs_and_a_link_is_replaced(desk, exam):
    taken = desk.post(EXAM + "more", do="start", host="127.0.0.1", port=desk.host.split(":")[1])
    assert taken.status == 422 and "port is taken" in taken.text and "--port" not in taken.text
    desk.post(EXAM + "more", do="start", host="127.0.0.1", port=0)
    old = re.findall("<code>(.*?)</code>", desk.post(EXAM + "links", do="links").text)
    new = re.findall("<code>(.*?)</code>",
                     desk.post(EXAM + "links", do="replace", student="@1").text)
    assert (status_of(old[0]), status_of(new[0])) == (404, 200) and old[1:] == new[1:]
    assert new[0] in desk.post(EXAM + "links", do="csv").text
    assert 'value="start"' in desk.post(EXAM + "more", do="stop").text


def test_an_extension_and_the_release(desk, exam):
    exam.edit("[server]\n", f"[server]\ntime-zone = UTC\ndeadline = {clock(-60)}\n")
    past = desk.post(EXAM + "more", do="extend", student="Варпов", until="2020-01-01 10:00")
    assert past.status == 422 and 'value="2020-01-01 10:00"' in past.text
    extended = desk.post(EXAM + "more", do="extend", student="Варпов", until=clock(3600))
    assert surnames(extended) == ["Варпов"]
    assert "An extension runs until" in desk.post(EXAM + "more", do="release").text
    assert surnames(desk.post(EXAM + "more", do="unextend", student="@1")) == []

    unsettled = desk.post(EXAM + "more", do="release")
    assert "Doubts that wait for you: 1" in unsettled.text and "--force" not in unsettled.text
    assert 'value="hide"' in desk.post(EXAM + "more", do="release-anyway").text
    run("release", exam.dir, "--undo")
    assert 'value="release"' in desk.get(EXAM + "more").text


def test_the_exports(desk, exam):
    assert desk.post(EXAM + "exports", do="grades", max="много").status == 422
    for fields, file, sign in [
        ({"do": "grades", "by": "id", "max": 100}, "moodle-grades.csv", f"{ANNA},70"),
        ({"do": "questions", "variants": 1}, "moodle-questions.xml", "<quiz>"),
        ({"do": "practice", "sets": 1}, "selfcheck.html", "<script"),
        ({"do": "keys"}, "selfcheck-keys.html", exam.students[0]["paper"]),
    ]:
        assert not re.search("gpuexam (grade|solve)", run_job(desk, "exports", **fields))
        assert sign in desk.get(f"{EXAM}download?path=exports/{file}").text


def test_a_retake_and_a_backup(desk, exam):
    for name in ("exam", "a/b", ""):
        assert desk.post(EXAM + "copies", do="retake", name=name).status == 422
    assert "set for 1 student" in run_job(desk, "copies", do="retake", name="again")
    assert surnames(desk.get("/e/again/results")) == ["Ядрова"]

    assert desk.post(EXAM + "copies", do="backup", target="backups/one").status == 200
    assert desk.post(EXAM + "copies", do="backup", target="backups/one").status == 422
    exam.dir = desk.folder / "backups/one"
    assert points(exam, ANNA) == 7
