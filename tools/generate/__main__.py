"""Writes the generated sources of the library anew. `tools/dev generate` runs it."""

import argparse
import sys
from pathlib import Path

from . import dialects, exports, needs, ops, passes
from .sources import DefinitionError, Tree

# Each sees what those before it have written.
GENERATORS = (ops.generate, dialects.generate, passes.generate, exports.generate, needs.generate)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tools.generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2], help="the checkout")
    arguments = parser.parse_args()

    tree = Tree(arguments.root)
    try:
        for generate in GENERATORS:
            for path, text in generate(tree).items():
                tree.update(path, text)
    except DefinitionError as error:
        print(error, file=sys.stderr)
        return 1
    stale = tree.stale_paths()
    if not arguments.check:
        tree.save()
        return 0
    for path in stale:
        print(f"{path} is out of date: run tools/dev generate", file=sys.stderr)
    return 1 if stale else 0


sys.exit(main())
