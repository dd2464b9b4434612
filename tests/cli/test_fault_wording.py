"""Every fault that the emulator's source can name has words."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Spelt like keys, but they name values, types and a file.
NOT_KEYS = {"row-bytes", "other-kernel", "out-of-bounds", "card-memory"}


def test_each_key_has_an_entry():
    entries = set(re.findall(r"^@(\S+)", (ROOT / "templates/en/fault.txt").read_text(), re.M))
    source = "".join(path.read_text() for folder in ("card", "check")
                     for path in (ROOT / "emulator" / folder).glob("*.c"))
    keys = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', source) +
               re.findall(r'\.key = "([a-z]+)"', source))
    assert {"copy-too-long", "past-end", "trap"} <= keys
    assert keys - NOT_KEYS - entries == set()
