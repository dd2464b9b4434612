"""Times the program on personal `course` papers, each figure beside a baseline from the same run.

Usage: speed.py PROGRAM [html] [pdf] [forms] [works] [scale] [desk] [emulator] [labs] [gpu]
WORKS and LAB_WORKS set how many works `works` and `labs` mark.
"""

import json
import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import openpyxl

import free_form
from demo import Answers, Student, ask, fill_form, sit, type_text

PROGRAM = sys.argv[1]
GROUP_SIZE, REPEATS, SHORT_REPEATS = 25, 5, 21
SYLLABLES = "ба ве ги до жу за ке ли мо ну па ре си то фу ха це чи шо бу ва ге ди ко".split()


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*command: object, threads: str = "") -> Cost:
    """GNU time reports the memory: a child of this process would be charged with Python's."""
    os.sync()
    began = time.perf_counter()
    done = subprocess.run(["time", "-q", "-f", "%M", *map(str, command)], capture_output=True,
                          text=True, env={**os.environ, "GPUEXAM_THREADS": threads})
    seconds = time.perf_counter() - began
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024)


def median(measure: Callable[[int], Cost]) -> float:
    return statistics.median(measure(turn).seconds for turn in range(REPEATS))


def medians(*measures: Callable[[int], Cost], repeats: int) -> list[float]:
    """They take turns, since a shared machine's speed drifts from one second to the next."""
    rounds = [[measure(turn).seconds for measure in measures] for turn in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds)]


def report(work: str, ours: float, baseline: str, theirs: float, verdict: str, met: bool) -> None:
    print(f"{work}: {ours:.3f} s; {baseline}: {theirs:.3f} s\n"
          f"    {verdict}: {'met' if met else 'NOT MET'}", flush=True)


def new_exam(folder: Path, students: int) -> tuple[Path, Path]:
    rows = ["ФИО,Группа,Номер зачётной книжки"]
    for i in range(students):
        stem = "".join(SYLLABLES[i // 24 ** place % 24] for place in range(3))
        rows.append(f"{stem.title()}ров Тест Примерович,ГП-{i // GROUP_SIZE + 1},{i + 1:06}")
    cost(PROGRAM, "init", folder, "--personal", "--secret", "bench")
    (folder / "roster.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder, folder / "roster.csv"


def sittings(exam: Path) -> Iterator[tuple[Student, Answers]]:
    """Mixed answers, so that there are mistakes to name and to compare."""
    solved = ask(PROGRAM, "solve", exam, "--gpu", "off", "--format", "none")
    papers = {paper["paper"]: paper for paper in solved["papers"]}
    rng = random.Random(1)
    for student in ask(PROGRAM, "generate", exam, "--format", "none")["students"]:
        yield student, sit(papers[student["paper"]], rng)


def generating(work: Path, students: int, format: str, threads: str = "") -> Callable[[int], Cost]:
    return lambda turn: cost(PROGRAM, "generate", *new_exam(work / str(turn), students),
                             "--format", format, threads=threads)


def html(work: Path) -> None:
    ours, theirs = medians(generating(work, 1000, "html"),
                           lambda turn: cost("cp", "-r", work / str(turn), work / f"copy{turn}"),
                           repeats=SHORT_REPEATS)
    report("generate 1,000 as HTML", ours, "cp -r of what it wrote", theirs,
           f"{ours / theirs:.1f} times that; target at most 5", ours <= 5 * theirs)


def two_at_once(work: Path) -> Cost:
    """Two one-core runs that share nothing: all that a second core can give on this machine."""
    exams = [new_exam(work / name, 200)[0] for name in "ab"]
    return cost("sh", "-c", 'for exam; do "$0" generate "$exam" "$exam/roster.csv" --format pdf &'
                " done; wait", PROGRAM, *exams, threads="1")


def pdf(work: Path) -> None:
    one, two, both = medians(*(generating(work / threads, 200, "pdf", threads) for threads in "12"),
                             lambda turn: two_at_once(work / f"both{turn}"), repeats=SHORT_REPEATS)
    cost(PROGRAM, "generate", work / "2/0", "--format", "html")
    office = ["soffice", f"-env:UserInstallation=file://{work}/office", "--headless",
              "--convert-to", "pdf", "--outdir", work / "out"]
    pages = sorted(work.glob("2/0/papers/*.html"))
    cost(*office, pages[0])  # its first start makes a profile
    theirs = cost(*office, *pages).seconds
    assert len(list(work.glob("out/*.pdf"))) == len(pages) == 200
    report("generate 200 as PDF, on two cores", two, "LibreOffice from their HTML", theirs,
           f"{theirs / two:.1f} times faster; target 30", theirs >= 30 * two)
    report("the same", two, "on one core", one,
           f"{one / two:.2f} times faster, where two separate runs gain {2 * one / both:.2f};"
           " target 1.7", one >= 1.7 * two)


def forms(work: Path) -> None:
    exam, roster = new_exam(work / "exam", 1000)
    cost(PROGRAM, "generate", exam, roster, "--format", "xlsx")
    blanks = {path.stem[-11:]: path for path in exam.glob("papers/*.xlsx")}
    (work / "in").mkdir()
    for student, answers in sittings(exam):
        fill_form(blanks[student["paper"]], answers, work / f"in/{student['id']}.xlsx")
    ours = median(lambda turn: cost(PROGRAM, "grade", shutil.copytree(exam, work / str(turn)),
                                    work / "in"))
    assert {s["status"] for s in ask(PROGRAM, "grade", work / "0")["students"]} == {"graded"}
    began = time.perf_counter()
    for path in (work / "in").iterdir():
        openpyxl.load_workbook(path)
    theirs = time.perf_counter() - began
    report("grade 1,000 XLSX forms", ours, "openpyxl loading them", theirs,
           f"{theirs / ours:.1f} times faster; target 5", theirs >= 5 * ours)


def marking_works(work: Path, students: int) -> Callable[[int], Cost]:
    """Each run starts from a copy of the exam that has no works yet."""
    exam, roster = new_exam(work / "exam", students)
    listed = ask(PROGRAM, "generate", exam, roster, "--format", "none")["students"]
    solved = ask(PROGRAM, "solve", exam, "--gpu", "off", "--format", "none")["papers"]
    points = free_form.hand_in(listed, {paper["paper"]: paper for paper in solved}, work / "in")

    def run(turn: int) -> Cost:
        spent = cost(PROGRAM, "grade", shutil.copytree(exam, work / str(turn)), work / "in")
        assert {each["id"]: (each["status"], each["points"])
                for each in ask(PROGRAM, "grade", work / str(turn))["students"]} == {
                    id: ("graded", earned) for id, earned in points.items()}
        return spent
    return run


def extracting(inbox: Path, cores: int) -> Cost:
    """One process for each file, and as many at once as `grade` has threads."""
    each = f"find . -name '*.{{}}' -print0 | xargs -0 -P {cores} -I @ {{}} >/dev/null"
    return cost("env", "-C", inbox, "sh", "-ec",
                each.format("docx", "unzip -p @ word/document.xml") + "\n"
                + each.format("pdf", "pdftotext @ -"))


def works(work: Path) -> None:
    count, cores = int(os.environ.get("WORKS", 1000)), len(os.sched_getaffinity(0))
    ours, theirs = medians(marking_works(work / "small", count),
                           lambda _: extracting(work / "small/in", cores), repeats=REPEATS)
    report(f"grade {count:,} free-form DOCX and PDF works, on {cores} cores", ours,
           f"unzip -p and pdftotext, on {cores} cores", theirs,
           f"{ours / theirs:.2f} times that; target at most 2", ours <= 2 * theirs)
    seconds, megabytes = marking_works(work / "large", 10 * count)(0)
    report(f"grade {10 * count:,} of them", seconds, f"{count:,}", ours,
           f"{seconds / ours:.1f} times that, {megabytes:.0f} MB; target at most 12 and 300 MB",
           seconds <= 12 * ours and megabytes < 300)


def whole_exam(work: Path, students: int) -> dict[str, Cost]:
    exam, roster = new_exam(work / "exam", students)
    costs = {"generate": cost(PROGRAM, "generate", exam, roster),
             "solve": cost(PROGRAM, "solve", exam, "--gpu", "off")}
    (work / "in").mkdir()
    for student, answers in sittings(exam):
        type_text(student, answers, work / f"in/{student['id']}.txt")
    return {**costs, "grade": cost(PROGRAM, "grade", exam, work / "in")}


def scale(work: Path) -> None:
    small, large = (whole_exam(work / str(students), students) for students in (1000, 10000))
    for command, (seconds, megabytes) in large.items():
        times = seconds / small[command].seconds
        report(f"{command} 10,000", seconds, "1,000", small[command].seconds,
               f"{times:.1f} times that, {megabytes:.0f} MB; target at most 12 and 300 MB",
               times <= 12 and megabytes < 300)


def deciding(address: str, review: str) -> float:
    """From sending a ruling on a doubt until the page with the next one has come."""
    root = address.partition("/?")[0]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    browser.addheaders = [("Origin", root)]
    browser.open(address).close()
    pages = [browser.open(root + review).read().decode()]  # the first marks the whole class

    def decide(_: int) -> Cost:
        case = dict(re.findall(r'name="(case|digest)" value="([^"]*)"', pages[-1]))
        os.sync()
        began = time.perf_counter()
        with browser.open(root + review, urlencode({**case, "do": "wrong"}).encode()) as page:
            pages.append(page.read().decode())
        return Cost(time.perf_counter() - began, 0)

    return median(decide)


def desk(work: Path) -> None:
    exam, roster = new_exam(work / "exam", 1500)
    cost(PROGRAM, "generate", exam, roster, "--format", "none")
    (work / "in").mkdir()
    for i, (student, answers) in enumerate(sittings(exam)):
        doubt = {} if i % 30 else {"1.1": "50% или 75%"}
        path = work / f"in/{student['id']}.txt"
        type_text(student, {**answers, **doubt}, path)
        # Guessing an encoding would slow the baseline, and flatter the ratio.
        path.write_text(path.read_text("cp1251"), "utf-8")
    theirs = median(lambda turn: cost(PROGRAM, "grade", shutil.copytree(exam, work / str(turn)),
                                      work / "in"))
    with subprocess.Popen([PROGRAM, "desk", work], stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.DEVNULL,
                          env={**os.environ, "BROWSER": "true"}) as process:
        try:
            assert process.stdout
            ours = deciding(process.stdout.readline().strip(), "/e/0/review")
        finally:
            process.terminate()
    left = [subprocess.run([PROGRAM, "grade", work / copy, "--json"], capture_output=True).stdout
            for copy in "01"]
    assert [len(json.loads(each)["problems"]) for each in left] == [50 - REPEATS, 50]
    report("a decision at the desk, among 1,500", ours, "grade of their typed works", theirs,
           f"1/{theirs / ours:.0f} of that; target under 1/20", 20 * ours < theirs)


def processor_time(*command: object) -> tuple[float, str]:
    """The seconds that a command keeps a core busy, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([*map(str, command)], capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(done.stderr)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def oclgrind_product(work: Path) -> tuple[float, int]:
    """Oclgrind's time for the product that bench/product.c runs, and the checksum of its result."""
    side = 256
    matrix = f"<size={side * side * 4}"
    inputs = [f"{matrix}> " + " ".join(str((i * 7 + i // 13 + seed) % 11) for i in range(side ** 2))
              for seed in (1, 2)]
    lines = [str(Path(__file__).resolve().with_name("product.cl")), "matmul_tiles",
             f"{side} {side} 1", "16 16 1", *inputs, f"{matrix} fill=0 dump>",
             *[f"<size=4> {side}"] * 3]
    (work / "product.sim").write_text("\n".join(lines) + "\n")
    seconds, dump = processor_time("oclgrind-kernel", "--data-races", "--num-threads", 1,
                                   work / "product.sim")
    elements = re.findall(r"c\[(\d+)] = (\d+)", dump)
    return seconds, sum(int(value) * (int(i) % 97 + 1) for i, value in elements)


def emulator(work: Path) -> None:
    nvcc = os.environ.get("NVCC")
    if not nvcc or not shutil.which("oclgrind-kernel"):
        print("the emulator: skipped, for it needs nvcc and oclgrind")
        return
    work.mkdir()
    ptx = work / "patterns.ptx"
    cost(nvcc, "-ptx", "-lineinfo", "-o", ptx, "tests/programs/patterns.cu")
    runs = [processor_time(Path(PROGRAM).with_name("bench-product"), ptx) for _ in range(REPEATS)]
    ours = statistics.median(seconds for seconds, _ in runs)
    theirs, checksum = oclgrind_product(work)
    report("a tiled 256×256 product, checked", ours, "Oclgrind with --data-races", theirs,
           f"{theirs / ours:.0f} times faster; target 150", theirs >= 150 * ours)
    # No faults, and each of 2,048 warps loads twice from shared memory for each of 256 terms.
    assert {output for _, output in runs} == {f"{checksum} 0 {2048 * 2 * 256}\n"}


def own_cost(*command: object) -> Cost:
    """The peak memory of the command's own process: GNU time would give the compiler's."""
    began, kilobytes = time.perf_counter(), 0
    with subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            kilobytes = int(peak[1]) if peak else kilobytes
            time.sleep(0.02)
    if process.returncode:
        sys.exit(f"{command} ended with status {process.returncode}")
    return Cost(time.perf_counter() - began, kilobytes / 1024)


def transposing(choices: str) -> str:
    """The model solution for a paper's choices, such as "type=int, layout=rows"."""
    chosen = dict(re.findall(r"(\w+)=(\w+)", choices))
    flags = {f"{key}-{word}" for key, word in chosen.items()}
    text = re.sub(r"{{([#^])([\w-]+)}}\n(.*?){{/\2}}\n",
                  lambda part: part[3] if (part[2] in flags) == (part[1] == "#") else "",
                  Path("templates/labs/transpose/model.cu").read_text(), flags=re.DOTALL)
    prototype = "void transpose(const {{T}} *in, {{T}} *out, int rows, int columns)"
    element = chosen["type"].replace("complex", "cuFloatComplex")
    return text.replace("{{prototype}}", prototype).replace("{{T}}", element)


def labs(work: Path) -> None:
    """Personal transposes, no two the same. Every third lacks its barrier."""
    nvcc, count = os.environ.get("NVCC", ""), int(os.environ.get("LAB_WORKS", 150))
    if not nvcc:
        print("labs: skipped, for they need nvcc")
        return
    exam, roster = new_exam(work / "exam", count)
    (exam / "exam.ini").write_text("[exam]\ntitle = Lab\nsecret = bench\npersonal = yes\n"
                                   "[scale]\n5 = 50\n2 = 0\n"
                                   "[task 1]\nkind = lab\nlab = transpose\npoints = 10\n")
    students = ask(PROGRAM, "generate", exam, roster, "--format", "none")["students"]
    solved = ask(PROGRAM, "solve", exam, "--gpu", "off", "--format", "none")
    choices = {paper["paper"]: paper["tasks"][0]["params"]["choices"] for paper in solved["papers"]}
    (work / "in").mkdir()
    sources = [work / f"in/{student['name']}.cu" for student in students]
    for i, student in enumerate(students):
        text = f"int work_{i};\n" + transposing(choices[student["paper"]])
        sources[i].write_text(text.replace("__syncthreads();", "") if i % 3 == 2 else text)

    began = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda path: subprocess.run(
            [nvcc, "-c", "-o", work / f"{path.stem}.o", path], check=True), sources))
    theirs = time.perf_counter() - began
    ours, megabytes = own_cost(PROGRAM, "grade", exam, work / "in")
    marked = ask(PROGRAM, "grade", exam)["students"]
    assert [each["points"] == 10 for each in marked] == [i % 3 != 2 for i in range(count)]
    report(f"grade {count} programs in {len(set(choices.values()))} variants", ours,
           "nvcc -c of them, on all cores", theirs,
           f"{ours / theirs:.1f} times that, {megabytes:.0f} MB; target at most 2 and 300 MB",
           ours <= 2 * theirs and megabytes < 300)


def gpu(_: Path) -> None:
    probed = subprocess.run([PROGRAM, "calc", "banks", "--index", "tid", "--gpu", "auto", "--json"],
                            capture_output=True, check=True)
    if json.loads(probed.stdout)["gpu"]:
        subprocess.run([Path(__file__).with_name("gpu"), PROGRAM], check=True)
    else:
        print("solve --gpu require: skipped, for there is no GPU; run bench/gpu where there is one")


def main(names: list[str]) -> None:
    benchmarks = {run.__name__: run
                  for run in (html, pdf, forms, works, scale, desk, emulator, labs, gpu)}
    if not set(names) <= set(benchmarks):
        sys.exit(__doc__)
    # Nothing is deleted until the end: a file system is slow to reuse what has just been freed.
    with tempfile.TemporaryDirectory() as work:
        for name in names or benchmarks:
            benchmarks[name](Path(work) / name)


if __name__ == "__main__":
    main(sys.argv[2:])
