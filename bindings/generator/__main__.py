"""Writes the generated files of all bindings: the raw declarations, and the typed op builders.

It reads the headers of this checkout, and the library that pkg-config finds. `tools/dev generate` runs it.
"""

import sys
from pathlib import Path

from . import declarations


def main() -> None:
    bindings = Path(__file__).parent.parent
    declarations.write(bindings)

    sys.path.insert(0, str(bindings / "python"))
    from . import go, python, rust, zig
    from .model import read_dialects

    dialects = read_dialects()
    for language in (python, rust, go, zig):
        for name, text in language.generate(dialects).items():
            path = bindings / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)


main()
