"""The desk's tool that runs a CUDA program."""

import shutil
import time

import pytest

needs_tools = pytest.mark.skipif(not (shutil.which("nvcc") and shutil.which("bwrap")),
                                 reason="needs nvcc and bubblewrap")

KERNEL = b"""__global__ void fill(int *a) { // <script>
    a[threadIdx.x] = 1;
}
"""
MAIN = b"""#include <cstdio>
#include "parts/my kernel.cuh"
int main(int, char **argv) {
    int n, *numbers;
    if (scanf("%d", &n) != 1) return 1;
    cudaMalloc(&numbers, n * sizeof(int));
    fill<<<1, 32>>>(numbers);
    cudaDeviceSynchronize();
    printf("<%s>\\n", argv[1]);
}
"""


@needs_tools
def test_a_dropped_folder_is_run_and_reported(desk):
    page = desk.post("/run", arguments='"two words"', input="30",
                     files=[("lab/main.cu", MAIN), ("lab/parts/my kernel.cuh", KERNEL)])
    deadline = time.monotonic() + 300
    while "data-progress" in page.text and time.monotonic() < deadline:
        time.sleep(0.5)
        page = desk.get("/run")
    saved = desk.get("/run?save=yes")
    assert "attachment" in saved.headers["Content-Disposition"]
    for text in desk.get("/run").text, saved.text:
        assert "thread 30 of block 0 writes element 30 of the array numbers" in text
        assert "my kernel.cuh:2" in text and "&lt;two words&gt;" in text
        assert "// &lt;script&gt;" in text and "<script>" not in text


@pytest.mark.parametrize("files, arguments, error", [
    ([], "", "Choose the program"),
    ([("../a.cu", MAIN)], "", "leads out of"),
    ([("a.cu", MAIN), ("a.cu", KERNEL)], "", "Two files are named"),
    ([("a.cu", MAIN)], '"open', "quotation mark"),
])
def test_a_bad_request_starts_nothing(desk, files, arguments, error):
    page = desk.post("/run", files=files, arguments=arguments)
    assert page.status == 422 and error in page.text and "data-progress" not in page.text
