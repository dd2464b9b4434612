"""The runtime's calls under `gpuexam run`. The programs in runtime/ check their own results."""

import json
import re
import shutil
from pathlib import Path

import pytest

from conftest import run

NVCC = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
pytestmark = pytest.mark.skipif(not (NVCC and shutil.which("bwrap")), reason="needs nvcc and bwrap")

PROGRAMS = Path(__file__).parent / "runtime"


def report(path, status):
    return json.loads(run("run", "--json", path, status=status).stdout)


def test_right_calls_give_right_results_and_no_fault():
    found = report(PROGRAMS / "right.cu", status=0)
    assert (found["stdout"], found["exit"], found["faults"]) == ("host\nkernel\ndone\n", 0, [])


def test_each_wrong_call_is_found_on_its_line():
    path = PROGRAMS / "wrong.cu"
    marked = {(number, *mark.groups())
              for number, line in enumerate(path.read_text().splitlines(), 1)
              if (mark := re.search(r"// (\S+) (\S+)$", line))}
    found = report(path, status=3)
    faults = found["faults"]
    assert {(fault["line"], fault["type"], fault["key"]) for fault in faults} == marked
    assert found["stdout"] == "device-side assert triggered\n"
    assert [fault["key"] for fault in faults if f'"{fault["key"]}"' in fault["message"]] == []
    checked = {fault["key"]: fault["values"]["checked"]
               for fault in faults if fault["key"] in ("block-too-large", "empty-grid")}
    assert checked == {"block-too-large": True, "empty-grid": False}


def test_static_kernels_of_one_name_stay_in_their_files(tmp_path):
    for name, value in ("a", 1), ("b", 2):
        (tmp_path / f"{name}.cu").write_text(f"""
static __device__ int value = {value};
static __global__ void add() {{ value += {10 * value}; }}
int {name}() {{ int got; add<<<1, 1>>>(); cudaMemcpyFromSymbol(&got, value, 4); return got; }}
""")
    (tmp_path / "0.cpp").write_text(
        '#include <cstdio>\nint a(), b();\nint main() { printf("%d %d", a(), b()); }')
    assert report(tmp_path, status=0)["stdout"] == "11 22"


def test_an_attribute_that_is_not_emulated_is_named_and_ends_the_run(tmp_path):
    (tmp_path / "a.cu").write_text("""#include <cstdio>
int main() {
    int width;
    cudaDeviceGetAttribute(&width, cudaDevAttrMaxTexture1DWidth, 0);
    printf("%d", width);
}""")
    found = report(tmp_path / "a.cu", status=3)
    assert found["stdout"] == ""
    [fault] = found["faults"]
    assert (fault["type"], fault["line"]) == ("unsupported", 4)
    assert "cudaDeviceGetAttribute" in fault["message"]
