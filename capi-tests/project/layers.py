#!/usr/bin/env python3
"""Checks the rules of the section "Layers" in docs/architecture.md, and prints each breach."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools"))

from generate.graph import Graph, reachable  # noqa: E402
from generate.output import is_generated  # noqa: E402
from generate.sources import Source, Tree  # noqa: E402

LAYERS = [
    "support",
    "ir",
    "interfaces",
    "text",
    "bytecode",
    "analysis",
    "rewrite",
    "pass",
    "transforms",
    "dialect",
    "conversion",
    "target",
    "foreign",
    "capi",
]
KNOW_NO_DIALECT = [*LAYERS[: LAYERS.index("dialect")], "dialect/common", "foreign"]
CLIENTS = ["include", "tools", "examples", "capi-tests", "bindings"]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def check_order(tree: Tree) -> Iterator[str]:
    """A folder of lib/ includes only itself and the folders above it."""
    for source in tree.sources("lib"):
        layer = source.path.split("/")[1]
        if layer not in LAYERS:
            yield f"{source.path} is in no known layer"
            continue
        allowed = [*LAYERS[: LAYERS.index(layer) + 1], "mlir-c"]
        for header in source.includes:
            if header.split("/")[0] not in allowed:
                yield f"{source.path} includes {header}, which is in no layer above it"


def check_clients(root: Path) -> Iterator[str]:
    """Nothing outside lib/ includes its headers. The tests have a folder support/ of their own."""
    internal = re.compile(rf'^\s*#\s*include\s*["<]((?:(?:\.\./)+lib|{"|".join(LAYERS[1:])})/[^">]*)', re.MULTILINE)
    for folder in CLIENTS:
        for path in sorted((root / folder).rglob("*.[ch]")):
            for header in internal.findall(path.read_text()):
                yield f"{path.relative_to(root)} includes {header}, which is not public"


def check_cycles(graph: Graph) -> Iterator[str]:
    for name, dialect in graph.dialects.items():
        if name in graph.closure(dialect.needs):
            yield f"the dialect {name} needs itself, through {', '.join(sorted(dialect.needs))}"


def check_declared_needs(tree: Tree, graph: Graph) -> Iterator[str]:
    """The files directly in a dialect's folder use no dialect but those that it declares, and those that they need."""
    for name in graph.dialects:
        allowed = graph.closure([name])
        for source in tree.sources(f"lib/dialect/{name}"):
            if folder_of(source.path) != f"lib/dialect/{name}":
                continue
            for other in sorted(graph.needed[source.path] - allowed):
                yield f"{source.path} uses the dialect {other}, which {name} does not declare"
            for header in source.includes:
                if re.match(r"dialect/\w+/(transforms|models)/", header):
                    yield f"{source.path} includes {header}, which is not built with every dialect"


def check_core(tree: Tree, graph: Graph) -> Iterator[str]:
    for folder in KNOW_NO_DIALECT:
        for source in tree.sources(f"lib/{folder}"):
            if graph.needed[source.path] and folder_of(source.path) != "lib/foreign/lowering":
                yield f"{source.path} must know no dialect, but uses {', '.join(graph.needs(source.path))}"


def is_private(header: Source) -> bool:
    return header.path.endswith("/internal.h") or bool(re.match(r"//[^\n]* the files of [^\n]* share", header.text))


def check_private_headers(tree: Tree) -> Iterator[str]:
    """A private header reaches, directly or through others, only its own folder and those inside it."""
    includers: dict[str, set[str]] = {}
    for source in tree.sources("lib"):
        for header in [] if is_generated(source) else source.includes:
            includers.setdefault(f"lib/{header}", set()).add(source.path)
    for private in filter(is_private, tree.sources("lib", ".h")):
        for path in sorted(reachable([private.path], includers)):
            if not path.startswith(folder_of(private.path) + "/"):
                yield f"{path} includes {private.path}, which is private to its folder"


def find_breaches(tree: Tree) -> list[str]:
    graph = Graph(tree)
    return [
        *check_order(tree),
        *check_clients(tree.root),
        *check_private_headers(tree),
        *check_cycles(graph),
        *check_declared_needs(tree, graph),
        *check_core(tree, graph),
    ]


if __name__ == "__main__":
    sys.exit("\n".join(find_breaches(Tree(ROOT))) or None)
