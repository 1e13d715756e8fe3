"""Go's builders: a package for each dialect."""

from . import NOTICE
from .declarations import run
from .model import Dialects, Op, Parameter, Role, camel_case, pascal_case

MODULE = "mlirc.example/mlirc.git/bindings/go"
TYPES = (
    "mlir.Type",
    "mlir.Value",
    "mlir.Block",
    "mlir.Attribute",
    "bool",
    "int64",
    "float64",
    "string",
    "mlir.Type",
    "[]int64",
)
RESERVED = set(
    [
        "break",
        "case",
        "chan",
        "const",
        "continue",
        "default",
        "defer",
        "else",
        "fallthrough",
        "for",
        "func",
        "go",
        "goto",
        "if",
        "import",
        "interface",
        "map",
        "mlir",
        "package",
        "range",
        "return",
        "select",
        "struct",
        "switch",
        "type",
        "var",
    ]
)


def setter(parameter: Parameter, name: str) -> str:
    if parameter.role is Role.ATTRIBUTE:
        return f'.Attribute("{parameter.name}", {name})'
    if parameter.is_optional:
        return f".OptionalOperand({name})"
    return f".{parameter.role.name.capitalize()}s({name}{'...' * parameter.is_list})"


def builder(op: Op) -> str:
    names = op.names(camel_case, RESERVED)
    name = pascal_case(op.mnemonic)
    declarations = ", ".join(f"{names[each]} {'[]' * each.is_list}{each.type(TYPES)}" for each in op.required)
    setters = "".join(setter(each, names[each]) for each in op.required)
    return (
        f"\n// {name} describes {op.name}: {op.signature}\n"
        f'func {name}({declarations}) mlir.OpSpec {{ return mlir.Op("{op.name}"){setters} }}\n'
    )


def generate(dialects: Dialects) -> dict[str, str]:
    files = {}
    for dialect, ops in dialects.items():
        package = dialect + "s" * (dialect in RESERVED)
        text = (
            f"// {NOTICE}\n\n// Package {package} has the builders of the {dialect} dialect.\npackage {package}\n\n"
            f'import "{MODULE}/mlir"\n{"".join(map(builder, ops))}'
        )
        files[f"go/dialect/{package}/{package}.go"] = run("gofmt", stdin=text)
    return files
