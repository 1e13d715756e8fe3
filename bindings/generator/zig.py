"""Zig's builders: one file, with a namespace for each dialect."""

import re

from . import NOTICE
from .model import Dialects, Op, Parameter, Role, camel_case, snake_case

TYPES = "Type", "Value", "Block", "Attribute", "bool", "i64", "f64", "[]const u8", "Type", "[]const i64"
IMPORTS = ["Attribute", "Block", "Builder", "Error", "Operation", "Type", "Value"]
KEYWORDS = set(
    [
        "addrspace",
        "align",
        "allowzero",
        "and",
        "anyframe",
        "anytype",
        "asm",
        "bool",
        "break",
        "callconv",
        "catch",
        "comptime",
        "const",
        "continue",
        "defer",
        "else",
        "enum",
        "errdefer",
        "error",
        "export",
        "extern",
        "false",
        "fn",
        "for",
        "if",
        "inline",
        "linksection",
        "noalias",
        "noinline",
        "noreturn",
        "nosuspend",
        "null",
        "opaque",
        "or",
        "orelse",
        "packed",
        "pub",
        "resume",
        "return",
        "struct",
        "suspend",
        "switch",
        "test",
        "threadlocal",
        "true",
        "try",
        "type",
        "undefined",
        "union",
        "unreachable",
        "var",
        "void",
        "volatile",
        "while",
    ]
)


def quoted(name: str) -> str:
    return f'@"{name}"' if name in KEYWORDS or not re.fullmatch(r"[A-Za-z_]\w*", name) else name


def type_of(parameter: Parameter) -> str:
    return "[]const " * parameter.is_list + "?" * parameter.is_optional + parameter.type(TYPES)


def builder(op: Op, reserved: set[str]) -> str:
    names = op.names(snake_case, reserved)
    declarations = "".join(f"{names[each]}: {type_of(each)}, " for each in op.required)
    options = [each for each in op.parameters if each not in op.required]
    fields = ", ".join(f"{quoted(each.name)}: {type_of(each)} = null" for each in options)
    parts = {role: [names[each] for each in op.having(role)] for role in Role}
    parts[Role.ATTRIBUTE] = [
        f".{quoted(each.name)} = {f'options.{quoted(each.name)}' if each.is_optional else names[each]}"
        for each in op.having(Role.ATTRIBUTE)
    ]
    spec = ", ".join(f".{role.name.lower()}s = .{{ {', '.join(items)} }}" for role, items in parts.items() if items)
    return (
        f"/// `{op.signature}`\n"
        f"pub fn {quoted(camel_case(op.mnemonic))}(builder: Builder, {declarations}{'options' if options else '_'}: "
        f"struct {{ {fields} }}) Error!{'Value' if op.is_expression else 'Operation'} "
        f'{{ return builder.{"value" if op.is_expression else "build"}("{op.name}", .{{ {spec} }}); }}\n'
    )


def generate(dialects: Dialects) -> dict[str, str]:
    text = f"// {NOTICE}\n//! The typed op builders.\n// zig fmt: off\n"
    text += "".join(f'const {name} = @import("mlirc.zig").{name};\n' for name in IMPORTS)
    for dialect, ops in dialects.items():
        reserved = {*KEYWORDS, *dialects, *(camel_case(op.mnemonic) for op in ops), "builder", "options"}
        builders = "".join(builder(op, reserved) for op in ops)
        text += f"\n/// The `{dialect}` dialect.\npub const {dialect} = struct {{\n{builders}}};\n"
    return {"zig/src/dialects.zig": text}
