"""Each dialect's `ops.h`: the declarations of its ops, the positions that their signatures name, and their list."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from .graph import read_dialects
from .macros import expand
from .output import COLUMNS, Files, c_file, includes
from .signatures import read_names
from .sources import STRING, Declaration, DefinitionError, Source, Tree, join_literals

DEFINITION = re.compile(rf"""(?<!static )\bconst OpDef (\w+)\s*=\s*\{{(?:{STRING}|[^";])*;""")
SHARED_NAMES = re.compile(r"^SHARED_NAMES\((.*?)\);", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Op:
    definition: Declaration
    name: str
    positions: dict[str, list[str]]  # the names of each kind
    is_in_table: bool


def literal_field(definition: Declaration, field: str) -> str:
    found = re.search(rf"\.{field}\s*=[\s(]*((?:{STRING}\s*)+)", definition.text)
    if not found:
        raise definition.error(f"must set `.{field}` to string literals, or to macros that give them")
    return join_literals(found[1])


def read_ops(tree: Tree, expanded: Source) -> Iterator[Op]:
    is_table = any(name.endswith(".def") for name in tree.files[expanded.path].includes)
    for found in DEFINITION.finditer(expanded.text):
        definition = Declaration(expanded.path, found[1], found[0])
        positions = read_names(literal_field(definition, "signature"))
        yield Op(definition, literal_field(definition, "name"), positions, is_table)


def generate(tree: Tree) -> Files:
    ops: dict[str, list[Op]] = {name: [] for name in read_dialects(tree)}

    def folder(source: Source) -> str:
        return source.path.rpartition("/")[0].removeprefix("lib/dialect/")

    for expanded in expand(tree, [each for each in tree.sources("lib/dialect", ".c") if folder(each) in ops]):
        ops[folder(expanded)] += read_ops(tree, expanded)
    return {f"lib/dialect/{name}/ops.h": write_header(tree, name, ops[name]) for name in ops if ops[name]}


def check(dialect: str, ops: list[Op]) -> None:
    names = set()
    for op in ops:
        if not op.name.startswith(f"{dialect}.") or not op.definition.name.startswith(f"{dialect}_"):
            raise op.definition.error(f"must start with '{dialect}_', and its name with '{dialect}.'")
        if op.name in names:
            raise op.definition.error(f"has the name '{op.name}', as another op does")
        names.add(op.name)


def constant(prefix: str, name: str) -> str:
    """`scf_for` and `lowerBound` give SCF_FOR_LOWER_BOUND."""
    return f"{prefix}_{re.sub(r'(?<=[a-z0-9])(?=[A-Z])', '_', name).strip('_')}".upper()


def wrap(text: str, width: int = COLUMNS) -> list[str]:
    return textwrap.wrap(text, width, initial_indent="  ", subsequent_indent="  ")


def enum(items: list[str], remark: str) -> str:
    line = f"enum {{ {', '.join(items)} }}; // {remark}"
    lines = [line] if len(line) <= COLUMNS else [f"enum {{ // {remark}", *wrap(", ".join(items)), "};"]
    return "\n".join(lines) + "\n"


def declare_shared(dialect: str, name: str, ops: list[Op]) -> str:
    places = [(op, kind, names.index(name)) for op in ops for kind, names in op.positions.items() if name in names]
    if not places:
        raise DefinitionError(f"lib/dialect/{dialect}: no op has '{name}', which is in SHARED_NAMES")
    first, kind, position = places[0]
    for op, *place in places:
        if place != [kind, position]:
            raise op.definition.error(f"has '{name}' elsewhere than '{first.name}' does, but it is in SHARED_NAMES")
    return enum([f"{constant(dialect, name)} = {position}"], kind)


def declare_op(op: Op, shared: list[str]) -> str:
    text = f"extern const OpDef {op.definition.name};\n"
    for kind, names in op.positions.items():
        needs_no_name = len(names) == 1 and kind not in {"operands", "attributes"}
        if not needs_no_name and not set(names) <= set(shared):
            text += enum([constant(op.definition.name, name) for name in names], kind)
    return text


def write_header(tree: Tree, dialect: str, ops: list[Op]) -> str:
    check(dialect, ops)
    # An op is looked up by a search from the start, and most of those in a table are rare.
    ops = sorted(ops, key=lambda op: (op.is_in_table, op.name))
    headers = "".join(header.text for header in tree.sources(f"lib/dialect/{dialect}", ".h"))
    shared = re.findall(r"\w+", " ".join(SHARED_NAMES.findall(headers)))
    entries = wrap(f"OPS({', '.join(f'&{op.definition.name}' for op in ops)})", COLUMNS - len(" \\"))
    return c_file(
        f"The ops of the {dialect} dialect, and the positions in their signatures. Include {dialect}.h for these.",
        "#pragma once\n",
        includes(["ir/definitions/definition.h", "ir/definitions/positions.h"]),
        "".join(declare_shared(dialect, name, ops) for name in shared),
        "".join(declare_op(op, shared) for op in ops),
        " \\\n".join([f"#define {dialect.upper()}_OPS", *entries]) + "\n",
    )
