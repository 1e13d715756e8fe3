"""Python's builders: a module for each dialect."""

import keyword
import re

from . import NOTICE
from .model import Dialects, Op, Role, snake_case

TYPES = "Type", "ValueLike", "Block", "AttributeLike", "bool", "int", "float", "str", "Type", "Sequence[int]"
IMPORTS = ["AttributeLike", "Block", "InsertionPoint", "Location", "Operation", "Type", "Value", "ValueLike"]
RESERVED = {*keyword.kwlist, "loc", "ip"}
EXTRAS = {"linalg": "from .._linalg import fill_builtin_region as fill_builtin_region\n"}


def builder(op: Op) -> str:
    names = op.names(snake_case, RESERVED)
    positional, keywords = [], []
    for each in op.parameters:
        type = f"Sequence[{each.type(TYPES)}]" if each.is_list else each.type(TYPES)
        if each.is_optional:
            keywords.append(f"{names[each]}: {type} | None = None")
        else:
            positional.append(f"{names[each]}: {type}")
    keywords += "loc: Location | None = None", "ip: InsertionPoint | None = None"

    def items(role: Role) -> str:
        return (
            "["
            + ", ".join("*" * (each.is_list and role is not Role.OPERAND) + names[each] for each in op.having(role))
            + "]"
        )

    attributes = ", ".join(f'"{each.name}": {names[each]}' for each in op.having(Role.ATTRIBUTE))
    name = snake_case(op.mnemonic)
    name += "_" * (keyword.iskeyword(name) or name in TYPES)
    arguments = f'"{op.name}", {items(Role.OPERAND)}, {{{attributes}}}, {items(Role.RESULT)}, {items(Role.SUCCESSOR)}'
    return (
        f"def {name}({', '.join([*positional, '*', *keywords])}) -> {'Value' if op.is_expression else 'Operation'}:\n"
        f'    """`{op.signature}`"""\n'
        f"    return Operation.build({arguments}, loc, ip){'.result' * op.is_expression}\n"
    )


def module(dialect: str, ops: list[Op]) -> str:
    body = "".join(map(builder, ops))
    imports = ", ".join(name for name in IMPORTS if re.search(rf"\b{name}\b", body))
    return (
        f'# {NOTICE}\n"""Builders of the `{dialect}` dialect."""\n'
        "from __future__ import annotations\nfrom collections.abc import Sequence\n"
        f"from ..ir import {imports}\n{EXTRAS.get(dialect, '')}{body}"
    )


def generate(dialects: Dialects) -> dict[str, str]:
    return {f"python/mlirc/dialects/{dialect}.py": module(dialect, ops) for dialect, ops in dialects.items()}
