"""Seeded MLIR modules shaped like what front ends emit."""

import random
import struct

INT_OPS = ["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minui"]
FLOAT_OPS = ["addf", "subf", "mulf", "divf", "maximumf"]


class ScalarFunction:
    """One function of arithmetic, loops, branches and calls, with some folds and repeats to find."""

    def __init__(self, rng: random.Random, index: int) -> None:
        self.rng, self.index, self.count = rng, index, 0
        self.lines: list[str] = []

    def emit(self, depth: int, text: str) -> str:
        self.count += 1
        name = f"%v{self.count}"
        self.lines.append(f"{'  ' * depth}{name} = {text}")
        return name

    def body(self, depth: int, size: int, ints: list[str], floats: list[str]) -> tuple[str, str]:
        rng, ints, floats = self.rng, ints[:], floats[:]
        for _ in range(size):
            roll, a, b = rng.random(), ints[-1], rng.choice(ints[-8:])
            x, y = floats[-1], rng.choice(floats[-8:])
            if roll < 0.14:
                c = self.emit(depth, f"arith.constant {rng.choice([0, 1, 2, rng.randrange(999)])} : i32")
                d = self.emit(depth, f"arith.constant {rng.randrange(1, 99)} : i32")
                e = self.emit(depth, f"arith.{rng.choice(INT_OPS[:3])} {c}, {d} : i32")
                ints.append(self.emit(depth, f"arith.addi {a}, {e} : i32"))
            elif roll < 0.22:
                text = f"arith.muli {a}, {b} : i32"
                ints.append(self.emit(depth, f"arith.addi {self.emit(depth, text)}, {self.emit(depth, text)} : i32"))
            elif roll < 0.52:
                ints.append(self.emit(depth, f"arith.{rng.choice(INT_OPS)} {a}, {rng.choice(ints[:-1])} : i32"))
            elif roll < 0.60:
                c = self.emit(depth, f"arith.constant {rng.uniform(-9, 9):.3f} : f32")
                floats.append(self.emit(depth, f"arith.mulf {x}, {c} : f32"))
            elif roll < 0.80:
                floats.append(self.emit(depth, f"arith.{rng.choice(FLOAT_OPS)} {x}, {y} : f32"))
            elif roll < 0.84:
                f = self.emit(depth, f"arith.sitofp {a} : i32 to f32")
                floats.append(self.emit(depth, f"math.fma {x}, {f}, {y} : f32"))
            elif roll < 0.91:
                c = self.emit(depth, f"arith.cmpi slt, {a}, {rng.choice(ints[:-1])} : i32")
                floats.append(self.emit(depth, f"arith.select {c}, {x}, {rng.choice(floats[:-1])} : f32"))
            elif roll < 0.93 and self.index:
                callee = rng.randrange(self.index)
                r = self.emit(
                    depth, f"func.call @f{callee}({a}, {b}, {x}, {y}, %n) : (i32, i32, f32, f32, index) -> f32"
                )
                floats.append(r)
            elif depth < 3:
                i, f = (self.loop if roll < 0.97 else self.branch)(depth, ints, floats)
                ints.append(i)
                floats.append(f)
        return ints[-1], floats[-1]

    def nested(self, depth: int, ints: list[str], floats: list[str]) -> None:
        i, f = self.body(depth + 1, 8, ints, floats)
        self.lines.append(f"{'  ' * (depth + 1)}scf.yield {i}, {f} : i32, f32")

    def loop(self, depth: int, ints: list[str], floats: list[str]) -> tuple[str, str]:
        self.count += 1
        k, pad = self.count, "  " * depth
        self.lines.append(
            f"{pad}%r{k}:2 = scf.for %i{k} = %c0 to %n step %c1"
            f" iter_args(%p{k} = {ints[-1]}, %q{k} = {floats[-1]}) -> (i32, f32) {{"
        )
        self.nested(depth, ints + [f"%p{k}"], floats + [f"%q{k}"])
        self.lines.append(pad + "}")
        return f"%r{k}#0", f"%r{k}#1"

    def branch(self, depth: int, ints: list[str], floats: list[str]) -> tuple[str, str]:
        condition = self.emit(depth, f"arith.cmpf olt, {floats[-1]}, {floats[0]} : f32")
        self.count += 1
        k, pad = self.count, "  " * depth
        self.lines.append(f"{pad}%r{k}:2 = scf.if {condition} -> (i32, f32) {{")
        self.nested(depth, ints, floats)
        self.lines.append(pad + "} else {")
        self.nested(depth, ints, floats)
        self.lines.append(pad + "}")
        return f"%r{k}#0", f"%r{k}#1"

    def text(self) -> str:
        self.lines = [
            f"func.func @f{self.index}(%a: i32, %b: i32, %x: f32, %y: f32, %n: index) -> f32 {{",
            "  %c0 = arith.constant 0 : index",
            "  %c1 = arith.constant 1 : index",
        ]
        i, f = self.body(1, 40, ["%a", "%b"], ["%x", "%y"])
        self.lines += [
            f"  %t = arith.cmpi eq, {i}, %b : i32",
            f"  cf.cond_br %t, ^more({f} : f32), ^done({f} : f32)",
            "^more(%m: f32):",
        ]
        _, g = self.body(1, 20, ["%a", i], ["%x", "%m"])
        self.lines += [f"  cf.br ^done({g} : f32)", "^done(%z: f32):", "  return %z : f32", "}"]
        return "\n".join(self.lines)


def scalar(rng: random.Random, scale: int) -> str:
    return "\n".join(ScalarFunction(rng, i).text() for i in range(10 * scale)) + "\n"


def weights(rng: random.Random, scale: int) -> str:
    """Constants as exporters write them: large ones in hexadecimal, small ones in decimal."""
    parts = []
    for index in range(scale):
        blob = struct.pack("<16384f", *(rng.gauss(0, 1) for _ in range(16384))).hex().upper()
        parts.append(
            f"func.func @w{index}() -> tensor<128x128xf32> {{\n"
            f'  %w = arith.constant dense<"0x{blob}"> : tensor<128x128xf32>\n'
        )
        for k in range(20):
            values = ", ".join(f"{rng.gauss(0, 1):.7e}" for _ in range(64))
            parts.append(f"  %b{k} = arith.constant dense<[{values}]> : tensor<64xf32>\n")
        parts.append("  return %w : tensor<128x128xf32>\n}\n")
    return "".join(parts)


def start(rng: random.Random, scale: int) -> str:
    """So little that the time is that of loading the library and making a context."""
    return "func.func @f(%a: i32) -> i32 {\n  %b = arith.addi %a, %a : i32\n  return %b : i32\n}\n"


MAPS = """\
#all = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>
#none = affine_map<(i, j) -> ()>
"""


def matrix(rows: int, columns: int) -> str:
    return f"tensor<{rows}x{columns}xf32>"


def generic(name: str, inputs: list[tuple[str, str, str]], output: tuple[str, str, str], body: str) -> str:
    """Each operand is a value, its type and its map. The body sees `%in0`, ... and `%out`, and defines `%new`."""
    values, types, maps = (", ".join(column) for column in zip(*inputs, strict=True))
    arguments = "".join(f"%in{i}: f32, " for i in range(len(inputs)))
    iterators = ", ".join(['"reduction"' if output[2] == "#none" else '"parallel"'] * 2)
    return f"""\
  {name} = linalg.generic {{indexing_maps = [{maps}, {output[2]}], iterator_types = [{iterators}]}}
      ins({values} : {types}) outs({output[0]} : {output[1]}) {{
  ^bb0({arguments}%out: f32):
    {body}
    linalg.yield %new : f32
  }} -> {output[1]}
"""


def filled(name: str, value: float, shape: str) -> str:
    return f"""\
  {name}_value = arith.constant {value:.3f} : f32
  {name}_empty = tensor.empty() : {shape}
  {name} = linalg.fill ins({name}_value : f32) outs({name}_empty : {shape}) -> {shape}
"""


def product(name: str, left: str, right: str, sizes: tuple[int, int, int]) -> str:
    rows, inner, columns = sizes
    result = matrix(rows, columns)
    return filled(f"{name}_zero", 0, result) + (
        f"  {name} = linalg.matmul ins({left}, {right} : {matrix(rows, inner)}, {matrix(inner, columns)})"
        f" outs({name}_zero : {result}) -> {result}\n"
    )


def window(name: str, source: str, whole: str, start: tuple[int, int], sizes: tuple[int, int]) -> str:
    return f"  {name} = tensor.extract_slice {source}{list(start)} {list(sizes)} [1, 1] : {whole} to {matrix(*sizes)}\n"


def tensor(rng: random.Random, scale: int) -> str:
    """Neural networks of 40 dense layers each."""
    parts, whole = [MAPS], matrix(1024, 1024)
    for index in range(2 * scale):
        rows, widths = rng.randrange(1, 65), [16 * rng.randrange(1, 33) for _ in range(41)]
        first, last = matrix(rows, widths[0]), matrix(rows, widths[-1])
        parts.append(f"func.func @network{index}(%x0: {first}, %weights: {whole}) -> {last} {{\n")
        for k in range(40):
            shape, bias = matrix(rows, widths[k + 1]), f"tensor<{widths[k + 1]}xf32>"
            operands = [(f"%p{k}", shape, "#all"), (f"%bias{k}", bias, "#column")]
            body = "%sum = arith.addf %in0, %in1 : f32\n    %new = math.tanh %sum : f32"
            parts += [
                window(f"%w{k}", "%weights", whole, (k, 0), (widths[k], widths[k + 1])),
                product(f"%p{k}", f"%x{k}", f"%w{k}", (rows, widths[k], widths[k + 1])),
                filled(f"%bias{k}", rng.random(), bias),
                generic(f"%x{k + 1}", operands, (f"%p{k}", shape, "#all"), body),
            ]
        parts.append(f"  return %x40 : {last}\n}}\n")
    return "".join(parts)


def program(steps: list[str], result: str, shape: str) -> str:
    """A `main` that takes the steps, and returns the sum of a result."""
    total = ("%start", "tensor<f32>", "#none")
    return f"""{MAPS}func.func @main() -> i64 attributes {{llvm.emit_c_interface}} {{
{"".join(steps)}{filled("%start", 0, total[1])}
{generic("%sum", [(result, shape, "#all")], total, "%new = arith.addf %in0, %out : f32")}
  %float = tensor.extract %sum[] : tensor<f32>
  %checksum = arith.fptosi %float : f32 to i64
  return %checksum : i64
}}
"""


def matmul(rng: random.Random, scale: int) -> str:
    """Twenty matrix products in a row."""
    size = 32 + 2 * scale
    shape = matrix(size, size)
    steps = [filled("%x0", 1 + rng.random(), shape), filled("%mean", 1.2 / size, shape)]
    steps += [product(f"%x{k + 1}", f"%x{k}", "%mean", (size, size, size)) for k in range(20)]
    return program(steps, "%x20", shape)


def stencil(rng: random.Random, scale: int) -> str:
    """Twenty steps of a five-point stencil, each of which drops the border."""
    size = 64 + 10 * scale
    steps = [filled("%x0", 1 + rng.random(), matrix(size, size))]
    body = """%a = arith.addf %in0, %in1 : f32
    %b = arith.addf %in2, %in3 : f32
    %around = arith.addf %a, %b : f32
    %all = arith.addf %around, %in4 : f32
    %new = arith.mulf %all, %out : f32"""
    for k in range(20):
        whole, size = matrix(size, size), size - 2
        starts = [(0, 1), (2, 1), (1, 0), (1, 2), (1, 1)]
        steps += [window(f"%n{k}_{i}", f"%x{k}", whole, start, (size, size)) for i, start in enumerate(starts)]
        operands = [(f"%n{k}_{i}", matrix(size, size), "#all") for i in range(len(starts))]
        steps.append(filled(f"%weight{k}", 0.2, matrix(size, size)))
        steps.append(generic(f"%x{k + 1}", operands, (f"%weight{k}", matrix(size, size), "#all"), body))
    return program(steps, "%x20", matrix(size, size))


GENERATORS = {
    "start": start,
    "scalar": scalar,
    "tensor": tensor,
    "weights": weights,
    "matmul": matmul,
    "stencil": stencil,
}
