"""The last node of the version script: the functions that the headers declare and no released node has."""

import re

from .output import Files
from .sources import Tree

SCRIPT = "cmake/mlirc.map"


def generate(tree: Tree) -> Files:
    headers = "".join(header.text for header in tree.sources("include"))
    declared = set(re.findall(r"^MLIR_CAPI_EXPORTED\b[^(;]*?(\w+)\(", headers, re.MULTILINE))
    released, start, node = tree.text(SCRIPT).rpartition("  global:\n")
    names = sorted(declared - set(re.findall(r"(\w+);", released)))
    return {SCRIPT: released + start + "".join(f"    {name};\n" for name in names) + node[node.index("}") :]}
