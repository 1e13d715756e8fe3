"""Writes the first inputs of each fuzz target, from the project's own cases and op reference."""

import hashlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LARGEST_SEED = 3000

USES = """() {n: I64 = 1}
attr-dict
width: I64, element: Type

O[n, w] += cast(I[n, w + k]) * cast(K[k])

%0 = "x.y"() : () -> !fuzz.type<3, f32>
fuzz.op {n = 2}
"""


def case_texts() -> Iterator[str]:
    for path in sorted(ROOT.glob("capi-tests/cases/**/*.mlir")):
        yield path.read_text(errors="replace")


def sources() -> Iterator[bytes]:
    """Each top-level piece of each case, with the aliases that it uses."""
    for text in case_texts():
        aliases = re.findall(r"^([#!][\w.]+)( = .*\n)", text, re.M)
        for piece in re.split(r"\n\n+(?=\S)|// -----", text):
            code = re.sub(r"^\s*//.*\n", "", piece, flags=re.M).strip()
            used = "".join(name + value for name, value in aliases if name in code and name + " =" not in code)
            if code:
                yield (used + code).encode()


def bytecodes(opt: str) -> Iterator[bytes]:
    for source in list(sources())[::3]:
        command = [opt, "--allow-unregistered-dialect", "--emit-bytecode"]
        yield subprocess.run(command, input=source, capture_output=True, check=False).stdout


def pipelines() -> Iterator[bytes]:
    for text in case_texts():
        for line in re.findall(r"^// ARGS:(.*)", text, re.M):
            for name, options in re.findall(r"--([\w-]+)(?:=('[^']*'|\S+))?", line):
                plain = options.strip("'")
                step = f"{name}{{{plain}}}"
                yield plain.encode()
                yield f"builtin.module({step})".encode()
                yield f"builtin.module(func.func({step},cse))".encode()


def definitions() -> Iterator[bytes]:
    yield USES.encode()
    reference = (ROOT / "docs/ops.md").read_text()
    examples = [line.strip() for text in case_texts() for line in text.splitlines()]
    for name, signature, syntax in re.findall(r"^(\S+)\n  signature (.*)\n(?:  format +(.*)\n)?", reference, re.M):
        use = next((line for line in examples if f"{name} " in line), "").replace(name, "fuzz.op")
        values = "".join(f'{value} = "x.y"() : () -> i32\n' for value in sorted(set(re.findall(r"%\w+", use)[1:])))
        yield f"{signature}\n{syntax}\n\n\n\n\n{values}{use}\n".encode()
        if last := re.search(r": ([^,:()]+)\)", signature):
            yield f"{signature.replace(last[0], ': Alias)')}\n{syntax}\n\n\n\n{last[1]}\n{values}{use}\n".encode()


def main(target: str, folder: str, opt: str) -> None:
    makers = {"bytecode": bytecodes(opt), "pipeline": pipelines(), "definition": definitions()}
    for seed in makers.get(target, sources()):
        if 0 < len(seed) <= LARGEST_SEED:
            (Path(folder) / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main(*sys.argv[1:])
