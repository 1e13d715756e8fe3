"""Expands the project's own macros in sources, with the preprocessor of the C compiler (`$CC`, or else `cc`).

It gets only the macros of the headers, so it needs neither the headers of other libraries nor the generated ones.
"""

import os
import re
import shlex
import subprocess
from functools import cache

from .sources import DefinitionError, Source, Tree

INCLUDE = re.compile(r'^#\s*include\s*["<](.+)[">].*', re.MULTILINE)
DEFINE = re.compile(r"^#define (\w+)(?:.*\\\n)*.*\n", re.MULTILINE)
SEPARATOR = "END_OF_SOURCE"


@cache
def macros_of(header: Source) -> str:
    return "".join(found[0] for found in DEFINE.finditer(header.text))


def flatten(tree: Tree, source: Source, seen: set[str]) -> str:
    """The text with each included table in its place, and the macros of each header."""

    def included(name: str) -> str:
        file = tree.files.get(f"lib/{name}")
        if file and name.endswith(".def"):
            return flatten(tree, file, seen)
        if not file or name in seen:
            return ""
        seen.add(name)
        return "".join(map(included, file.includes)) + macros_of(file)

    return INCLUDE.sub(lambda found: included(found[1]), source.text)


def expand(tree: Tree, sources: list[Source]) -> list[Source]:
    """All go through one process, so each ends by taking back its macros."""
    text = ""
    for source in sources:
        flat = f'#line 1 "{source.path}"\n{flatten(tree, source, set())}\n'
        text += flat + "".join(f"#undef {name}\n" for name in DEFINE.findall(flat)) + f"{SEPARATOR}\n"
    command = [*shlex.split(os.environ.get("CC", "cc")), "-E", "-P", "-w", "-x", "c", "-"]
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if result.returncode:
        raise DefinitionError(result.stderr)
    return [Source(each.path, code) for each, code in zip(sources, result.stdout.split(SEPARATOR), strict=False)]
