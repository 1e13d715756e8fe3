"""What each dialect, source file and tool needs, from which CMake builds a selection of the dialects."""

from .graph import Graph
from .output import GUARD, NOTICE, Files
from .sources import Tree


def generate(tree: Tree) -> Files:
    graph = Graph(tree)
    dialects = [f"mlirc_dialect({' '.join([name, *sorted(each.needs)])})\n" for name, each in graph.dialects.items()]
    sources = tree.sources("lib", ".c")
    lists = [f"mlirc_guarded({each.path})\n" for each in sources + tree.sources("tools") if GUARD in each.text]
    parts = {each.path: graph.needs(each.path) for each in sources if not is_in_core_folder(each.path, graph)}
    for tool in sorted({each.path.rpartition("/")[0] for each in tree.sources("tools", ".c")} - {"tools/common"}):
        parts[tool] = graph.needs(*(each.path for each in tree.sources(tool) + tree.sources("tools/common")))
    needs = [f"mlirc_needs({path} {' '.join(names)})\n" for path, names in parts.items() if names]
    title = f"# What each part of the project needs, for Dialects.cmake. {NOTICE}\n"
    return {"cmake/Needs.cmake": "\n".join([title, "".join(dialects), "".join(lists), "".join(needs)])}


def is_in_core_folder(path: str, graph: Graph) -> bool:
    return path.rpartition("/")[0].removeprefix("lib/dialect/") in graph.dialects
