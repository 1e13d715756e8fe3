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


GENERATORS = {"start": start, "scalar": scalar, "weights": weights}
