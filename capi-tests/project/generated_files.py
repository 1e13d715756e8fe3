#!/usr/bin/env python3
"""Tests tools/generate and layers.py, on a small tree of sources."""

import tempfile
import unittest
from pathlib import Path

import layers  # It puts tools/ on the path.
from generate import dialects, exports, needs, ops, passes
from generate.output import REGION_END, region_start
from generate.signatures import read_names
from generate.sources import DefinitionError, Tree

FILES = {
    "cmake/mlirc.map": "V1 {\n  global:\n    mlirOld;\n};\n\nV2 {\n  global:\n} V1;\n",
    passes.UPSTREAM_NAMES: "theirs missing",
    "include/mlir-c/High.h": "MLIR_CAPI_EXPORTED void mlirOld(void);\n"
    + region_start("The passes of the family High")
    + REGION_END,
    "lib/dialect/low/low.h": "",
    "lib/dialect/low/internal.h": "",
    "lib/dialect/low/low.c": 'const DialectDef low_dialect = {\n    .name = "low",\n};\n',
    "lib/dialect/side/side.h": "",
    "lib/dialect/side/side.c": 'const DialectDef side_dialect = {\n    .name = "side",\n};\n',
    "lib/dialect/high/high.c": '#include "dialect/low/low.h"\n'
    'const DialectDef high_dialect = {\n    .name = "high",\n    .needs = DIALECTS(&low_dialect),\n};\n',
    "lib/conversion/helper.h": "void helper(void);\nstatic inline void call_helper(void) { helper(); }\n",
    "lib/conversion/helper.c": '#include "dialect/side/side.h"\nvoid helper(void) {}\n',
}
PASS = "lib/dialect/high/transforms/pass.c"


def pass_source(argument: str, fields: str, code: str = "") -> str:
    return f"""#include "conversion/helper.h"
{code}
const PassDef high_pass = {{
    "{argument}", "HighPass", // a comment, with "quotes"
    "Turn a <b> "
    "into @c",
    {fields}
}};
"""


def op_source(variable: str, name: str, signature: str) -> str:
    return f'const OpDef {variable} = {{\n    .name = "{name}",\n    .signature = "{signature}",\n}};\n'


class GeneratorTest(unittest.TestCase):
    def tree(self, extra: dict[str, str]) -> Tree:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        for path, text in (FILES | extra).items():
            Path(folder.name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder.name, path).write_text(text)
        return Tree(Path(folder.name))

    def generate(self, extra: dict[str, str]) -> Tree:
        tree = self.tree(extra)
        for module in (ops, dialects, passes, exports, needs):
            for path, text in module.generate(tree).items():
                tree.update(path, text)
        return tree

    def test_own_pass(self) -> None:
        tree = self.generate({PASS: pass_source("ours", '.family = "High", .is_own = true,')})
        self.assertIn("extern const PassDef high_pass;", tree.text("lib/dialect/high/transforms/passes.h"))
        self.assertIn(
            "Turn a \\<b\\> into \\@c.\nMLIR_CAPI_EXPORTED MlirPass mlircCreateHighPass(void);",
            tree.text("include/mlir-c/High.h"),
        )
        self.assertIn("#if HAS_HIGH\n    &high_pass,\n#endif", tree.text("lib/capi/passes/all.c"))
        new_node = "    mlirRegisterHighPasses;\n    mlircCreateHighPass;\n    mlircRegisterHighPass;\n} V1;\n"
        self.assertTrue(tree.text("cmake/mlirc.map").endswith("V2 {\n  global:\n" + new_node))
        self.assertIn("cmake/mlirc.map", tree.stale_paths())

    def test_upstream_pass(self) -> None:
        tree = self.generate({PASS: pass_source("theirs", '.family = "High",')})
        self.assertIn("mlirCreateHighHighPass;", tree.text("cmake/mlirc.map"))
        self.assertIn('"missing ";', tree.text("lib/pass/upstream_passes.c"))

    def test_faulty_passes(self) -> None:
        for argument, fields, message in (
            ("ours", '.family = "High",', "needs `.is_own = true`"),
            ("theirs", ".is_own = true,", "MLIR has a pass 'theirs'"),
            ("theirs", '.family = "Hihg",', "no public header has a place"),
        ):
            with self.assertRaisesRegex(DefinitionError, message):
                self.generate({PASS: pass_source(argument, fields)})

    def test_needs_follow_uses(self) -> None:
        use = "static void run(void) { call_helper(); }"
        for code, wanted in (("", "high"), (use, "high side"), (f"#if HAS_SIDE\n{use}\n#endif", "high")):
            tree = self.generate({PASS: pass_source("theirs", "", code)})
            self.assertIn(f"mlirc_needs({PASS} {wanted})", tree.text("cmake/Needs.cmake"))

    def test_external_models(self) -> None:
        table = '#include "dialect/side/side.h"\nconst ExternalModel low_side_models[] = {{0}};\n'
        tree = self.generate({"lib/dialect/low/models/side.c": table})
        self.assertIn("#if HAS_LOW && HAS_SIDE\n    low_side_models,\n#endif", tree.text("lib/dialect/all.c"))

    def test_ops(self) -> None:
        tree = self.generate(
            {
                "lib/dialect/low/low.h": '#define BINARY(attrs) .signature = ("(lhs: T, rhs: T) {" attrs "}")\n'
                "SHARED_NAMES(lhs, rhs);\n",
                "lib/dialect/low/rows.def": 'ROW(add, "noWrap: Unit?")\n',
                "lib/dialect/low/rows.c": '#include "dialect/low/low.h"\n'
                '#define ROW(id, attrs) const OpDef low_##id = {.name = "low." #id, BINARY(attrs)};\n'
                '#include "dialect/low/rows.def"\n',
                "lib/dialect/low/shift.c": op_source("low_shift", "low.shift", "(lhs: T, by_: T) -> (result: T)")
                + f"static {op_source('hidden', 'hidden', '()')}",
            }
        )
        self.assertEqual(
            tree.text("lib/dialect/low/ops.h").split("\n\n")[2:],
            [
                "enum { LOW_LHS = 0 }; // operands\nenum { LOW_RHS = 1 }; // operands",
                "extern const OpDef low_shift;\nenum { LOW_SHIFT_LHS, LOW_SHIFT_BY }; // operands\n"
                "extern const OpDef low_add;\nenum { LOW_ADD_NO_WRAP }; // attributes",
                "#define LOW_OPS \\\n  OPS(&low_shift, &low_add)\n",
            ],
        )

    def test_faulty_ops(self) -> None:
        first = op_source("low_a", "low.a", "(lhs: T)")
        for text, message in (
            (first + op_source("low_b", "low.b", "(x: T, lhs: T)"), "'low_b' has 'lhs' elsewhere than 'low.a'"),
            (first + op_source("low_b", "low.b", "() {lhs: Any}"), "'low_b' has 'lhs' elsewhere"),
            (first + op_source("low_b", "low.a", "()"), "as another op does"),
            (first + op_source("low_b", "high.b", "()"), "its name with 'low.'"),
            (first + 'const OpDef low_b = {.name = "low.b", .signature = text};', "must set `.signature`"),
            (op_source("low_a", "low.a", "()"), "no op has 'lhs'"),
        ):
            with self.assertRaisesRegex(DefinitionError, message):
                self.generate({"lib/dialect/low/low.h": "SHARED_NAMES(lhs);\n", "lib/dialect/low/ops.c": text})

    def test_names_in_signatures(self) -> None:
        signature = (
            "(a: '(i1, i1) -> i1' @read, b: Vector<T | index>...) -> (r: $a)"
            '{c: I64Array = [1, 2], d: Flags = <x, y>, e: String = "}, z"} [f: Block, g: Any...] ^(h, i...)'
            " where T: Any, U: Any"
        )
        self.assertEqual(
            {kind: "".join(names) for kind, names in read_names(signature).items()},
            {"operands": "ab", "results": "r", "attributes": "cde", "regions": "fg", "successors": "hi"},
        )

    def test_layers(self) -> None:
        self.assertEqual(layers.find_breaches(self.tree({})), [])
        cycle = "const DialectDef low_dialect = {\n    .dependencies = DIALECTS(&high_dialect),\n};\n"
        for path, text, message in (
            ("lib/ir/a.c", '#include "conversion/helper.h"', "no layer above it"),
            ("tools/mlirc-a/a.c", '#include "ir/op.h"', "not public"),
            ("lib/dialect/common/a.c", '#include "dialect/low/low.h"', "must know no dialect"),
            ("lib/dialect/high/a.c", '#include "dialect/side/side.h"', "high does not declare"),
            ("lib/dialect/high/a.c", '#include "dialect/low/internal.h"', "private"),
            ("lib/dialect/low/low.c", cycle, "needs itself"),
        ):
            self.assertIn(message, "\n".join(layers.find_breaches(self.tree({path: text}))))


if __name__ == "__main__":
    unittest.main()
