"""The list of dialects, their C handles, and the list of external models."""

from .graph import Graph
from .output import Files, c_file, guarded, includes
from .sources import Tree


def generate(tree: Tree) -> Files:
    graph = Graph(tree)
    return {"lib/dialect/all.c": write_lists(tree, graph), "lib/capi/dialects/handles.c": write_handles(graph)}


def declare_dialects(graph: Graph) -> str:
    return "".join(f"extern const DialectDef {name}_dialect;\n" for name in graph.dialects)


def write_lists(tree: Tree, graph: Graph) -> str:
    names = sorted([*graph.dialects, "builtin"])
    dialects = guarded(([name] if name in graph.dialects else [], f"    &{name}_dialect,\n") for name in names)
    tables = list(tree.definitions("ExternalModel"))
    models = guarded((graph.needs(table.path), f"    {table.name},\n") for table in tables)
    return c_file(
        "The dialects and external models that the library has.",
        includes(["dialect/all.h"]),
        declare_dialects(graph),
        f"const DialectDef *const all_dialects[] = {{\n{dialects}    NULL,\n}};\n",
        "".join(f"extern const ExternalModel {table.name}[];\n" for table in tables),
        f"const ExternalModel *const all_external_models[] = {{\n{models}    NULL,\n}};\n",
    )


def write_handles(graph: Graph) -> str:
    def handle(name: str) -> str:
        return (
            f"extern const DialectDef {name}_dialect;\n"
            f"MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__{name}__(void);\n"
            f"MlirDialectHandle mlirGetDialectHandle__{name}__(void) {{\n"
            f"  return (MlirDialectHandle){{&{name}_dialect}};\n}}\n"
        )

    return c_file(
        "The handles of the dialects.",
        includes(["ir/fwd.h", "mlir-c/IR.h"]),
        guarded(([name], handle(name)) for name in graph.dialects),
    )
