"""The names in an op's signature. lib/ir/definitions/signature.c reads all of it, and reports its faults."""

import re

from .sources import STRING

TOKEN = re.compile(rf"{STRING}|'[^']*'|->|\w+|\S")
OPENERS, CLOSERS = set("([{<"), set(")]}>")
# What starts each list. The operands come first.
KINDS = {"->": "results", "{": "attributes", "[": "regions", "^": "successors"}


def read_names(signature: str) -> dict[str, list[str]]:
    """The names of each kind that it has, in the order of their positions."""
    names: dict[str, list[str]] = {}
    kind = "operands"
    depth = 0
    previous = ""
    for token in TOKEN.findall(signature):
        if depth == 0 and token == "where":
            break
        if depth == 0:
            kind = KINDS.get(token, kind)
        if depth == 1 and previous in {*OPENERS, ","} and token.isidentifier():
            names.setdefault(kind, []).append(token)
        depth += (token in OPENERS) - (token in CLOSERS)
        previous = token
    return names
