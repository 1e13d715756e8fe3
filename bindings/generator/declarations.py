"""The raw declarations: cffi's for Python, bindgen's for Rust, and one header that cgo and Zig read for themselves."""

import contextlib
import io
import re
import subprocess
import tempfile
from pathlib import Path

import cffi

from . import NOTICE

# Its functions take LLVM's handles, which no binding has.
LEFT_OUT = {"mlir-c/Target/LLVMIR.h"}


def run(*command: str, stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, text=True, stdout=subprocess.PIPE, check=True).stdout


def cffi_module(umbrella: str, include: Path) -> str:
    """cffi takes plain declarations: no system header, attribute or inline function."""
    with tempfile.TemporaryDirectory() as folder:
        for header in ("stdbool.h", "stddef.h", "stdint.h"):
            Path(folder, header).touch()
        flags = "-E", "-P", "-nostdinc", f"-I{folder}", f"-I{include}", "-D__attribute__(x)=", "-"
        text = re.sub(r"(?ms)^static inline [^{]*\{([^\n]*\}$|.*?^\})", "", run("cc", *flags, stdin=umbrella))
        builder = cffi.FFI()
        builder.cdef(text)
        builder.set_source("_ffi", None)
        with contextlib.redirect_stdout(io.StringIO()):
            builder.emit_python_code(f"{folder}/_ffi.py")
        return f"# {NOTICE}\n" + Path(folder, "_ffi.py").read_text().partition("\n")[2]


def bindgen_module(header: Path, include: Path) -> str:
    """One declaration to a line."""
    names = "(?i)mlir.*"
    flags = [f"--allowlist-{kind}={names}" for kind in ("function", "type", "var")]
    flags += [
        "--no-doc-comments",
        "--no-layout-tests",
        "--size_t-is-usize",
        "--no-prepend-enum-name",
        "--with-derive-eq",
    ]
    flags += [
        "--blocklist-function=mlircPluginGetInfo",
        "--blocklist-type=__.*",
        "--use-core",
        "--ctypes-prefix=core::ffi",
    ]
    text = run("bindgen", str(header), *flags, "--", f"-I{include}").partition("\n")[2]
    items = [
        re.sub(r"(?<=[(<]) |,? (?=[)>])", "", " ".join(item.split()))
        for item in re.split(r"(?<=[;}])\n(?=[#pe])", text)
    ]
    functions = [item.removeprefix('extern "C" { ').removesuffix(" }") for item in items if item.startswith("extern")]
    others = [item for item in items if not item.startswith("extern")]
    text = "\n".join([f"// {NOTICE}", *others, 'extern "C" {', *functions, "}\n"])
    return text.replace("::core::option::", "").replace("core::ffi::", "")


def write(bindings: Path) -> None:
    include = bindings.parent / "include"
    headers = sorted({str(path.relative_to(include)) for path in include.rglob("*.h")} - LEFT_OUT)
    umbrella = f"// {NOTICE}\n// clang-format off\n" + "".join(f"#include <{header}>\n" for header in headers)
    for folder in ("go/mlir", "zig/src"):
        (bindings / folder / "all.h").write_text(umbrella)
    (bindings / "python/mlirc/_ffi.py").write_text(cffi_module(umbrella, include))
    (bindings / "rust/mlirc-sys/src/generated.rs").write_text(bindgen_module(bindings / "zig/src/all.h", include))
