"""Every fault that the emulator's source can name has words."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_each_key_in_the_card_has_an_entry():
    entries = set(re.findall(r"^@(\S+)", (ROOT / "templates/en/fault.txt").read_text(), re.M))
    source = "".join(path.read_text() for path in (ROOT / "emulator/card").glob("*.c"))
    keys = set(re.findall(r'(?:\.key = |return |REFUSE\(\w+, )"([a-z]+(?:-[a-z]+)*)"', source))
    assert {"copy-too-long", "block-too-large"} <= keys
    assert keys - entries == set()
