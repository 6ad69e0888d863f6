"""Seeded mutations of good input. FUZZ_INPUTS=100000 makes the fuzzers' runs long."""

import os

INPUTS = int(os.environ.get("FUZZ_INPUTS", "3000"))
SPLINTERS = [
    *'{}[]":,|#> \r\n\t\\\x00d0',
    "\ufeff",
    "♠",
    "10",
    "-1",
    "1e999",
    "9" * 30,
    "null",
    "true",
]
SPLINTERS += ["\\ud800", "\\u0000", "٣", "ß", "[" * 1500, "0>0:1"]
VALUES = [None, True, -1, 0, 2**63, 10**30, 1.5, "", "\x00", "d", "9>9:999", "0000-01-01", [], {}]
VALUES += ["0001-01-01", "2027-02-30", "22222222", "x" * 65]


def mutate(text, rng):
    for _ in range(rng.choice((0, 1, 1, 2, 5))):
        at = rng.randrange(len(text) + 1)
        new = rng.choice([rng.choice(SPLINTERS), chr(rng.randrange(0x3000)), "", text[at : at + 9]])
        text = text[:at] + new + text[at + rng.choice((0, 0, 1, 2, 20)) :]
    return text
