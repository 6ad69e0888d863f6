"""Compares an answer with a recorded one. An object may have gained fields, and nothing else.

Where a release promises no particular value, the recording has one of `WILDCARDS`. A random name
is written `<name 3>`: it takes the value that it first meets, and must keep it.
"""

import json
import re

WILDCARDS = {"<text>": (str,), "<number>": (int, float), "<list>": (list,)}
_NAME = re.compile(r"<name \d+>")


def differences(expected, actual, names, at=""):
    """Yields each in words, and adds to `names` those that it meets for the first time."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            if key in actual:
                yield from differences(value, actual[key], names, f"{at}.{key}")
            else:
                yield f"{at}.{key} is missing"
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from differences(*pair, names, f"{at}[{index}]")
    elif not _fits(expected, actual, names):
        yield f"{at} was {expected!r} and is {actual!r}"


def filled_in(step, names):
    return json.loads(_NAME.sub(lambda name: str(names[name[0]]), json.dumps(step)))


def _fits(expected, actual, names):
    if isinstance(expected, str) and expected in WILDCARDS:
        return type(actual) in WILDCARDS[expected]
    if isinstance(expected, str) and _NAME.fullmatch(expected):
        if expected not in names and actual and actual not in names.values():
            names[expected] = actual
        return expected in names and names[expected] == actual
    # To Python, though not to a client, 1 is True.
    return expected == actual and isinstance(expected, bool) == isinstance(actual, bool)
