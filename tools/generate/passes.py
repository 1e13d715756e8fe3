"""All that follows from the definitions of passes: their declarations, their list and their C functions."""

import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass

from .graph import Graph
from .output import COLUMNS, NOTICE, Files, c_file, comment, guarded, includes, with_region
from .sources import STRING, Declaration, Source, Tree, join_literals

FAMILY_TITLE = "The passes of the family {}"
UPSTREAM_NAMES = "tools/generate/upstream_passes.txt"


@dataclass(frozen=True)
class Pass:
    definition: Declaration
    argument: str
    name: str
    description: str
    family: str | None
    is_own: bool

    @property
    def header(self) -> str:
        """The one that declares it: that of its layer or, in a dialect, of its folder."""
        folders = self.definition.path.split("/")[1:-1]
        return "/".join(folders if folders[0] == "dialect" else folders[:1]) + "/passes.h"

    @property
    def has_functions(self) -> bool:
        return self.family is not None and self.definition.field("expand") is None

    def function(self, verb: str) -> str:
        if self.is_own:
            return f"mlirc{verb}{self.family}{self.name.removeprefix(self.family or '')}"
        return f"mlir{verb}{self.family}{self.name}"


def read_pass(definition: Declaration) -> Pass:
    positional = re.match(r"[^{]*\{" + rf"((?:\s*{STRING})+)," * 3, definition.text)
    if not positional:
        raise definition.error("must start with its argument, its name and its description, as string literals")
    argument, name, description = map(join_literals, positional.groups())
    return Pass(
        definition, argument, name, description, definition.string("family"), definition.field("is_own") == "true"
    )


def family_headers(tree: Tree) -> dict[str, Source]:
    """The public header that has the place for each family."""
    marker = re.compile(f"// {FAMILY_TITLE.format('(.+)')}\\. {re.escape(NOTICE)}")
    return {family: header for header in tree.sources("include") for family in marker.findall(header.text)}


def check(passes: list[Pass], families: dict[str, Source], upstream: set[str]) -> None:
    arguments = set()
    for each in passes:
        if each.argument in arguments:
            raise each.definition.error(f"has the argument '{each.argument}', as another pass does")
        arguments.add(each.argument)
        if each.family is not None and each.family not in families:
            raise each.definition.error(f"is of the family '{each.family}', for which no public header has a place")
        if each.is_own and each.argument in upstream:
            raise each.definition.error(f"is marked `.is_own`, but MLIR has a pass '{each.argument}'")
        if not each.is_own and each.argument not in upstream:
            raise each.definition.error(f"needs `.is_own = true`, since MLIR has no pass '{each.argument}'")


def generate(tree: Tree) -> Files:
    passes = sorted(map(read_pass, tree.definitions("PassDef")), key=lambda each: each.argument)
    families = family_headers(tree)
    upstream = set(tree.text(UPSTREAM_NAMES).split())
    check(passes, families, upstream)
    files = declare_definitions(passes)
    for family, header in families.items():
        files[header.path] = with_region(header, FAMILY_TITLE.format(family), declare_functions(family, passes))
    files["lib/capi/passes/all.c"] = define_functions(passes, families, Graph(tree))
    files["lib/pass/upstream_passes.c"] = list_missing(upstream - {each.argument for each in passes})
    return files


def declare_definitions(passes: list[Pass]) -> Files:
    lines = defaultdict(list)
    for each in passes:
        lines[each.header].append(f"extern const PassDef {each.definition.name}; // {each.argument}\n")
    start = ("#pragma once\n", includes(["pass/pass.h"]))
    return {f"lib/{path}": c_file("The passes of this folder.", *start, "".join(lines[path])) for path in lines}


def declare_functions(family: str, passes: list[Pass]) -> str:
    def declare(documentation: str, prototype: str) -> str:
        return f"{comment(documentation, '///')}MLIR_CAPI_EXPORTED {prototype}(void);\n"

    summary = "Registers all passes and pipelines of this header, so that pipeline text can name them."
    declarations = [declare(summary, f"void mlirRegister{family}Passes")]
    for each in passes:
        if each.family == family and each.has_functions:
            purpose = re.sub(r"([@\\#<>%&])", r"\\\1", each.description)
            creates = f"Creates `{each.argument}`, which the caller owns. {purpose}."
            declarations.append(declare(creates, f"MlirPass {each.function('Create')}"))
            declarations.append(declare(f"Registers `{each.argument}`.", f"void {each.function('Register')}"))
    return "\n".join(declarations)


def define_functions(passes: list[Pass], families: dict[str, Source], graph: Graph) -> str:
    def needs(each: Pass) -> list[str]:
        return graph.needs(each.definition.path)

    def functions(each: Pass) -> str:
        name = each.definition.name
        return (
            f"MlirPass {each.function('Create')}(void) {{ return (MlirPass){{pass_create(&{name})}}; }}\n"
            f"void {each.function('Register')}(void) {{ pass_register(&{name}); }}\n"
        )

    def register_family(family: str) -> tuple[list[str], str]:
        # A family that is named after a dialect goes with it.
        dialect = [family.lower()] if family.lower() in graph.dialects else []
        return dialect, f'void mlirRegister{family}Passes(void) {{ pass_register_family(all_passes, "{family}"); }}\n'

    headers = [header.path.removeprefix("include/") for header in families.values()]
    entries = guarded((needs(each), f"    &{each.definition.name},\n") for each in passes)
    return c_file(
        "The passes that the library has, and their public functions.",
        includes([*headers, *(each.header for each in passes), "mlir-c/RegisterEverything.h", "pass/registry.h"]),
        f"static const PassDef *const all_passes[] = {{\n{entries}    NULL,\n}};\n",
        "void mlirRegisterAllPasses(void) { pass_register_family(all_passes, NULL); }\n",
        guarded(map(register_family, sorted(families))),
        guarded(sorted((needs(each), functions(each)) for each in passes if each.has_functions)),
    )


def list_missing(arguments: set[str]) -> str:
    lines = textwrap.wrap(" ".join(sorted(arguments)), COLUMNS - len('    " ";'), break_on_hyphens=False)
    return c_file(
        "The names of MLIR 22's passes that the library lacks, so that an error can tell a gap from a slip.",
        includes(["pass/registry.h"]),
        "const char upstream_only_passes[] =" + "".join(f'\n    "{line} "' for line in lines) + ";\n",
    )
