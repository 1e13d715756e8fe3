"""Which dialects there are, and which of them each source file needs.

A file needs the dialect in whose folder it stands, those whose headers it includes, and all that is needed by the files
whose functions and data it uses. Code under `#if HAS_NAME` does not count, nor do the generated lists.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .output import GUARD, is_generated
from .sources import Declaration, Source, Tree


@dataclass(frozen=True)
class Dialect:
    name: str
    definition: Declaration
    needs: frozenset[str]  # as it declares them: its `dependencies` and its `needs`


def read_dialects(tree: Tree) -> dict[str, Dialect]:
    """Those that have a folder, which is all but builtin, in the order of their names."""
    dialects = {}
    for definition in tree.definitions("DialectDef"):
        if definition.path.startswith("lib/dialect/"):
            name = definition.path.split("/")[2]
            if definition.name != f"{name}_dialect":
                raise definition.error(f"must be named '{name}_dialect', after its folder")
            lists = f"{definition.field('dependencies')} {definition.field('needs')}"
            dialects[name] = Dialect(name, definition, frozenset(re.findall(r"&(\w+)_dialect", lists)))
    return dict(sorted(dialects.items()))


def reachable(starts: Iterable[str], edges: dict[str, set[str]]) -> set[str]:
    found = set(starts)
    pending = list(found)
    while pending:
        fresh = edges.get(pending.pop(), set()) - found
        found |= fresh
        pending += fresh
    return found


def is_global_definition(declaration: Declaration) -> bool:
    text = declaration.text
    return bool(declaration.name) and not text.startswith(("static", "extern", "typedef", "#")) and "{" in text


class Graph:
    def __init__(self, tree: Tree) -> None:
        self.dialects = read_dialects(tree)
        self.declared = {name: set(dialect.needs) for name, dialect in self.dialects.items()}
        self.needed: dict[str, set[str]] = defaultdict(set)
        users = find_users(tree)
        for name in self.dialects:
            own = (source.path for source in tree.sources(f"lib/dialect/{name}"))
            for path in reachable(own, users):
                self.needed[path].add(name)

    def closure(self, dialects: Iterable[str]) -> set[str]:
        """These, and all that they need."""
        return reachable(dialects, self.declared)

    def needs(self, *paths: str) -> list[str]:
        """The fewest dialects that bring along all that these files need."""
        needed = set().union(*(self.needed[path] for path in paths))
        return sorted(needed - self.closure(other for name in needed for other in self.declared[name]))


def unguarded(source: Source) -> Source:
    if GUARD not in source.text:
        return source
    return Source(source.path, re.sub(rf"(?ms)^{GUARD}.*?^#(else|endif)", "", source.text))


def is_inline(declaration: Declaration) -> bool:
    return declaration.text.startswith(("static", "#define")) and bool(declaration.name)


def find_users(tree: Tree) -> dict[str, set[str]]:
    """For each file, those that cannot be built without it.

    An inline function or macro is a node of its own, `header:name`, so that only its users need what it uses.
    """
    sources = [unguarded(each) for each in tree.sources("lib") + tree.sources("tools") if not is_generated(each)]
    included = {source.path: {f"lib/{header}" for header in source.includes} for source in sources}
    homes: dict[str, str] = {}  # of global names
    headers: dict[str, set[str]] = defaultdict(set)  # of inline functions and macros
    uses: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        if source.path.endswith(".c"):
            own_names = {each.name for each in source.declarations if not each.text.startswith("extern")}
            uses[source.path] = set().union(*(each.identifiers for each in source.declarations)) - own_names
            homes |= {each.name: source.path for each in source.declarations if is_global_definition(each)}
            continue
        for each in filter(is_inline, source.declarations):
            headers[each.name].add(source.path)
            uses[f"{source.path}:{each.name}"] |= each.identifiers

    users: dict[str, set[str]] = defaultdict(set)
    for path in included:
        for header in included[path]:
            users[header].add(path)
    for user, names in uses.items():
        visible = reachable([user.partition(":")[0]], included)
        for name in names & homes.keys():
            users[homes[name]].add(user)
        for name in names & headers.keys():
            for header in headers[name] & visible:
                users[f"{header}:{name}"].add(user)
    return users
