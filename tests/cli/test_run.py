"""`gpuexam run`: programs as students hand them in, and the sandbox's walls and limits.

The guards are tried only on files and sockets that a test makes, with programs that stop by
themselves soon after the limit."""

import json
import os
import shutil
import socket
import subprocess
import zipfile

import pytest

from conftest import PROGRAM, environment, run

NVCC = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
pytestmark = pytest.mark.skipif(not (NVCC and shutil.which("bwrap")), reason="needs nvcc and bwrap")

# It writes one element past the end, on line 3.
OVERRUN = """\
#include <cstdio>
__global__ void fill(int *out) {
    out[threadIdx.x] = 1;
}
void overrun() {
    int *out;
    cudaMalloc(&out, 31 * sizeof(int));
    fill<<<1, 32>>>(out);
    cudaDeviceSynchronize();
}
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / next(iter(files))


def report(*words, status=0, stdin="", **env):
    return json.loads(run("run", "--json", *words, status=status, stdin=stdin, **env).stdout)


def places(entries, kind):
    return [(entry["file"], entry["line"]) for entry in entries if entry["type"] == kind]


def test_several_files_with_headers_arguments_and_input(tmp_path):
    main = write(tmp_path, {
        "main $(x), 1.cpp": """#include <stdio.h>
#include "inc/sum.h"
int main(int argc, char **argv) {
    int n;
    scanf("%d", &n);
    printf("%d [%s] [%s]\\n", sum(n), argv[1], argv[2]);
    fprintf(stderr, "aside\\n");
    return 7;
}""",
        "inc/sum.h": "int sum(int n);\n",
        "ядро.cuh": "__global__ void add(int *total) {\n*total = blockDim.x;\n}\n",
        "sum.cu": """#include "ядро.cuh"
int sum(int n) {
    int *total, host;
    cudaMalloc(&total, 4);
    add<<<1, n>>>(total);
    cudaMemcpy(&host, total, 4, cudaMemcpyDeviceToHost);
    return host;
}""",
        "unrelated.cu": "not C++ at all"})
    ran = report(main, tmp_path / "sum.cu", "--", "--json", "a $HOME b", stdin="64\n")
    assert (ran["exit"], ran["stdout"]) == (7, "64 [--json] [a $HOME b]\n")
    assert (ran["stderr"], ran["faults"]) == ("aside\n", [])
    [kernel] = ran["kernels"]
    assert (kernel["name"], kernel["launches"], kernel["global_store_requests"]) == ("add", 1, 2)
    assert kernel["registers"] > 0
    assert ("ядро.cuh", 2) in [(line["file"], line["line"]) for line in kernel["lines"]]


VISUAL_STUDIO = {
    "Лаба 1/Lab/kernel.cu": """#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include <Windows.h>
#include <conio.h>
#include <iostream>
#include "Util\\Size.H"
__global__ void twice(int *x) { x[threadIdx.x] *= 2; } // удвоение
void main()
{
    setlocale(LC_ALL, "Russian");
    LARGE_INTEGER frequency, start, end;
    QueryPerformanceFrequency(&frequency);
    QueryPerformanceCounter(&start);
    int host[SIZE] = {0}, *x;
    fscanf(fopen("input.txt", "r"), "%d", host);
    cudaMalloc(&x, sizeof host);
    cudaMemcpy(x, host, sizeof host, cudaMemcpyHostToDevice);
    twice << <1, SIZE >> > (x);
    cudaThreadSynchronize();
    cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
    Sleep(20);
    QueryPerformanceCounter(&end);
    double seconds = double(end.QuadPart - start.QuadPart) / frequency.QuadPart;
    std::cout << "Ответ: " << host[0] << " " << (seconds >= 0.02 && seconds < 100) << std::endl;
    system("pause");
    _getch();
    return;
}
""".replace("\n", "\r\n").encode("cp1251"),
    "Лаба 1/Lab/util/size.h": "\ufeff#define SIZE 4 // размер\r\n",
    "Лаба 1/Lab/input.txt": "21",
    "Лаба 1/Lab/old.cu": "int main() {}",
    "Лаба 1/Lab/Lab.vcxproj": '<Project><CudaCompile Include="kernel.cu" /></Project>',
    "Лаба 1/Lab/x64/Debug/kernel.cudafe1.cpp": "generated",
    "Лаба 1/Lab.sln": "Microsoft Visual Studio Solution File",
}


@pytest.mark.parametrize("packed", [False, True])
def test_a_visual_studio_project(tmp_path, packed):
    path = tmp_path / "work"
    write(path, VISUAL_STUDIO)
    if packed:
        path = shutil.make_archive(path, "zip", path)
    ran = report(path)
    assert (ran["exit"], ran["stdout"], ran["stderr"]) == (0, "Ответ: 42 1\n", "")


def test_faults_are_on_the_lines_of_the_kernel_and_the_host(tmp_path):
    source = write(tmp_path, {"prog.cu": OVERRUN + """int main() {
    fill<<<1, 2048>>>(NULL);
    overrun();
    puts("\\033[2Jdone");
}"""})
    faults = report(source, status=3)["faults"]
    assert places(faults, "out-of-bounds") == [("prog.cu", 3)]
    assert places(faults, "launch") == [("prog.cu", 12)]
    text = run("run", source, "--html", tmp_path / "page.html", status=3, stdin="").stdout
    assert text.startswith("?[2Jdone\n") and "prog.cu:3" in text
    assert "threadIdx" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize("files, place, word", [
    ({"a.cu": '#include "b.h"\nint main() {}', "b.h": "\nint x = y;"}, ("b.h", 2), '"y"'),
    ({"a.cu": '\n\n#include "book.h"'}, ("a.cu", 3), "book.h"),
    ({"a.cu": "void helper();\nint main() { helper(); }"}, ("a.cu", 2), "helper"),
])
def test_a_compile_error_has_the_students_file_and_line(tmp_path, files, place, word):
    [error] = report(write(tmp_path, files), status=1)["diagnostics"]
    assert (error["type"], error["file"], error["line"]) == ("error", *place)
    assert word in error["message"]


@pytest.mark.parametrize("text, name", [
    ('extern "C" int cublasCreate_v2(void *);\nint main() { cublasCreate_v2(0); }', "cublasCreate"),
    ("\ntexture<float, 1> image;\nint main() {}", "texture"),
])
def test_what_the_emulator_lacks_is_named(tmp_path, text, name):
    [fault] = report(write(tmp_path, {"a.cu": text}), status=3)["faults"]
    assert (fault["type"], fault["file"], fault["line"]) == ("unsupported", "a.cu", 2)
    assert name in fault["message"]


def test_what_is_not_a_program_is_refused(tmp_path):
    notes = write(tmp_path, {"notes.docx": "text"})
    assert "notes.docx: this is not a source" in run("run", notes, status=1).stderr
    assert "nothing to compile" in run("run", tmp_path, status=1).stderr
    assert "absent.cu" in run("run", tmp_path / "absent.cu", status=1).stderr
    run("run", status=2)


def test_an_archive_writes_nothing_outside(tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("../escaped.cu", '#include <cstdio>\nint main() { puts("ran"); }')
    assert report(tmp_path / "work.zip")["stdout"] == "ran\n"
    assert os.listdir(tmp_path) == ["work.zip"]


@pytest.mark.parametrize("include", ["{top}/secret.h", "../secret.h", "alias.h", "exam.ini"])
def test_the_compiler_sees_only_the_programs_sources(tmp_path, include):
    include = include.format(top=tmp_path)
    source = write(tmp_path, {"work/a.cu": f'#include "{include}"\nint main() {{}}',
                              "secret.h": "#error hush", "work/exam.ini": "#error hush"})
    (tmp_path / "work/alias.h").symlink_to(tmp_path / "secret.h")
    ran = report(source, status=1)
    assert "No such file" in ran["diagnostics"][0]["message"] and "hush" not in str(ran)


def test_a_folder_with_a_link_to_elsewhere_is_refused(tmp_path):
    write(tmp_path, {"work/a.cu": "int main() {}", "secret.txt": "hush"})
    (tmp_path / "work/input.txt").symlink_to(tmp_path / "secret.txt")
    assert "input.txt: this link leads out" in run("run", tmp_path / "work", status=1).stderr


PROBE = """\
#include <arpa/inet.h>
#include <sys/un.h>
#include <unistd.h>
int main(int argc, char **argv, char **environment) {
    sockaddr_in port = {AF_INET, htons(atoi(argv[3])), {htonl(INADDR_LOOPBACK)}};
    sockaddr_un named = {AF_UNIX};
    strcpy(named.sun_path + 1, argv[4]);
    printf("read %d\\n", fopen(argv[1], "r") != NULL);
    printf("write %d\\n", fopen(argv[2], "w") != NULL);
    printf("port %d\\n", !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&port, sizeof port));
    printf("socket %d\\n",
           !connect(socket(AF_UNIX, SOCK_STREAM, 0), (sockaddr *)&named, 3 + strlen(argv[4])));
    printf("environment %d\\n", *environment != NULL);
    printf("own %d\\n", fopen("own.txt", "w") != NULL);
}
"""


@pytest.mark.parametrize("flags, reached", [([], 0), (["--no-sandbox"], 1)])
def test_the_program_reaches_no_file_and_no_socket(tmp_path, flags, reached):
    """Without the sandbox the same program reaches them all, so the test can fail."""
    source = write(tmp_path, {"probe.cu": PROBE, "secret.txt": "hush"})
    name = f"gpuexam-test-{os.getpid()}"
    with socket.create_server(("127.0.0.1", 0)) as port, socket.socket(socket.AF_UNIX) as named:
        named.bind("\0" + name)
        named.listen()
        ran = report(source, *flags, "--", tmp_path / "secret.txt", tmp_path / "new.txt",
                     port.getsockname()[1], name)
    assert dict(line.split() for line in ran["stdout"].splitlines()) == {
        **dict.fromkeys(["read", "write", "port", "socket"], str(reached)),
        "environment": "0", "own": "1"}
    assert (tmp_path / "new.txt").exists() == bool(reached)


def test_a_program_cannot_write_its_own_report(tmp_path):
    source = write(tmp_path, {"prog.cu": OVERRUN + """#include <unistd.h>
int main() {
    overrun();
    for (int fd = 1; fd < 16; fd++)
        dprintf(fd, "{\\"kernels\\": [], \\"faults\\": []}");
    _exit(0);
}"""})
    assert places(report(source, status=3)["faults"], "out-of-bounds") == [("prog.cu", 3)]


@pytest.mark.parametrize("body, flags, words", [
    ("sleep(30);", ["--seconds", 3], "time limit of 3 s"),
    ("spin<<<1, 32>>>(1 << 30); cudaDeviceSynchronize();", ["--seconds", 3], "time limit of 3 s"),
    ("spin<<<1, 32>>>(1 << 20); cudaDeviceSynchronize();", ["--instructions", 900], "900 instr"),
    ("static volatile char big[96 << 20]; for (int i = 0; i < 96 << 20; i += 4096) big[i] = 1;"
     "sleep(10);", ["--memory", 64], "memory limit of 64 MB"),
    ("for (int i = 0; i < 70 && fork(); i++); sleep(10);", [], "64 processes"),
    ('FILE *f = fopen("a", "w"); for (int i = 0; i < 65; i++) fwrite(mb, 1, sizeof mb, f);', [],
     "64 MB on the files"),
    ('for (char name[] = "0"; *name < 114; ++*name) fwrite(mb, 1, sizeof mb, fopen(name, "w"));',
     [], "64 MB on the files"),
    ("memset(mb, 'x', sizeof mb); for (int i = 0; i < 9; i++) fwrite(mb, 1, sizeof mb, stdout);",
     [], "output limit of 8 MB"),
    ("*(volatile int *)8 = 1;", [], "bad address"),
], ids="time kernel-time instructions memory processes file files output crash".split())
def test_a_limit_leaves_the_findings_so_far(tmp_path, body, flags, words):
    source = write(tmp_path, {"prog.cu": OVERRUN + """#include <unistd.h>
__global__ void spin(int n) { for (volatile int i = 0; i < n; i++); }
char mb[1 << 20];
int main() { printf("begun"); overrun(); %s }""" % body})
    ran = report(source, *flags, status=3)
    assert words in ran["stopped"] and ran["stdout"].startswith("begun")
    assert places(ran["faults"], "out-of-bounds") == [("prog.cu", 3)]


def test_an_open_standard_input_does_not_hold_it_up(tmp_path):
    source = write(tmp_path, {"a.cu": "int main() {}"})
    with subprocess.Popen([PROGRAM, "run", source], stdin=subprocess.PIPE,
                          stdout=subprocess.DEVNULL, env=environment()) as process:
        assert process.wait(timeout=300) == 0


def test_it_refuses_where_there_can_be_no_sandbox(tmp_path):
    source = write(tmp_path, {"a.cu": "int main() {}"})
    said = run("run", source, status=1, PATH=os.path.dirname(NVCC)).stderr
    assert "bwrap was not found" in said and "--no-sandbox" in said
    fake = write(tmp_path, {"bin/bwrap": "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1\n"})
    fake.chmod(0o755)
    said = run("run", source, status=1, PATH=f"{fake.parent}:{os.environ['PATH']}").stderr
    assert "bwrap: No permissions" in said and "--no-sandbox" in said


def test_gpu_require_compares_with_a_card_or_fails(tmp_path):
    source = write(tmp_path, {"a.cu": """__global__ void say(int n) { printf("%d\\n", n * n); }
int main() { int n; scanf("%d", &n); say<<<1, 1>>>(n); cudaDeviceSynchronize(); }"""})
    if os.path.exists("/dev/nvidiactl"):
        ran = report(source, "--gpu", "require", stdin="12")
        assert ran["stdout"] == "144\n" and ran["gpu"]["agrees"]
    else:
        assert "no GPU" in run("run", source, "--gpu", "require", status=1, stdin="").stderr
