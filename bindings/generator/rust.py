"""Rust's builders: one file, with a module for each dialect."""

from . import NOTICE
from .model import Dialects, Op, Parameter, Role, snake_case

TYPES = "Type<'a>", "Value<'a>", "Block<'a>", "Attribute<'a>", "bool", "i64", "f64", "&str", "Type<'a>", "&[i64]"
KEYWORDS = set(
    [
        "abstract",
        "as",
        "async",
        "await",
        "become",
        "box",
        "break",
        "const",
        "continue",
        "crate",
        "do",
        "dyn",
        "else",
        "enum",
        "extern",
        "false",
        "final",
        "fn",
        "for",
        "gen",
        "if",
        "impl",
        "in",
        "let",
        "loop",
        "macro",
        "match",
        "mod",
        "move",
        "mut",
        "override",
        "priv",
        "pub",
        "ref",
        "return",
        "self",
        "static",
        "struct",
        "super",
        "trait",
        "true",
        "try",
        "type",
        "typeof",
        "unsafe",
        "unsized",
        "use",
        "virtual",
        "where",
        "while",
        "yield",
    ]
)


def declaration(parameter: Parameter, name: str) -> str:
    type = parameter.type(TYPES)
    return f"{name}: " + (f"&[{type}]" if parameter.is_list else f"Option<{type}>" if parameter.is_optional else type)


def setter(parameter: Parameter, name: str) -> str:
    if parameter.role is Role.ATTRIBUTE:
        return f'.attribute("{parameter.name}", {name})'
    items = name if parameter.is_list else f"{name}.as_slice()" if parameter.is_optional else f"&[{name}]"
    return f".{parameter.role.name.lower()}s({items})"


def builder(op: Op) -> str:
    names = op.names(snake_case, KEYWORDS)
    name = snake_case(op.mnemonic)
    declarations = ", ".join(declaration(each, names[each]) for each in op.required)
    setters = "".join(setter(each, names[each]) for each in op.required)
    return (
        f"/// `{op.signature}`\n"
        f"pub fn {'r#' * (name in KEYWORDS)}{name}<'a>({declarations}) -> OpSpec<'a> "
        f'{{ OpSpec::new("{op.name}"){setters} }}\n'
    )


def generate(dialects: Dialects) -> dict[str, str]:
    modules = (
        f"\n/// The `{dialect}` dialect.\npub mod {dialect} {{\nuse crate::*;\n{''.join(map(builder, ops))}}}\n"
        for dialect, ops in dialects.items()
    )
    return {"rust/mlirc/src/dialect/generated.rs": f"// {NOTICE}\n{''.join(modules)}"}
