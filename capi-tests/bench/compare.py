"""Runs one client program on MLIR 22 and on mlirc in turn, and prints upstream's cost over ours.

Each side counts with the best of its runs. A phase whose output differs in size from upstream's by more than 2% did
other work, and gets no ratio.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import chart
import workloads

PHASES = "verify,print,walk,clone,cse,canonicalize,bytecode-write,bytecode-read"
# What each workload is for, if that is not parsing, its memory and the phases above.
PLANS = {
    "start": "print",
    "scalar": f"{PHASES},build",
    "weights": "print",
    "matmul": "lower,run",
    "stencil": "lower,run",
}
UPSTREAM_HEADERS = "/usr/lib/llvm-22/include"
THREADS = {"off": "0", "on": "1", "best": "01"}
STARTS_PER_RUN = 10


class Figure(NamedTuple):
    cost: float  # Seconds, or KiB for the phase "memory".
    output_size: int


Figures = dict[str, Figure]


def launch(command: list[str], library: Path) -> str:
    done = subprocess.run(command, env=os.environ | {"LD_LIBRARY_PATH": str(library)}, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr}The client ended with status {done.returncode} on {library}")
    return done.stdout


def time_phases(command: list[str], library: Path) -> Figures:
    rows = map(str.split, launch(command, library).splitlines())
    return {phase: Figure(float(cost), int(size)) for phase, cost, size in rows}


def time_process(command: list[str], library: Path) -> Figures:
    began = time.perf_counter()
    launch(command, library)
    return {"process": Figure(time.perf_counter() - began, 0)}


def keep_best(best: Figures, new: Figures) -> None:
    for phase, figure in new.items():
        best[phase] = min(best.get(phase, figure), figure)


def show(workload: str, upstream: Figures, ours: Figures) -> dict[str, float]:
    ratios = {}
    for phase, theirs in upstream.items():
        if "run" in upstream and phase in ("parse", "memory"):
            continue
        unit, scale = ("MiB", 1 / 1024) if phase == "memory" else ("ms", 1000)
        mine, verdict = ours[phase], "  output differs"
        if abs(mine.output_size - theirs.output_size) <= 0.02 * theirs.output_size:
            ratio = ratios[f"{workload} {phase}"] = theirs.cost / max(mine.cost, 1e-6)
            verdict = f"{ratio:7.2f}x"
        costs = f"{theirs.cost * scale:9.2f} {unit:3} {mine.cost * scale:9.2f} {unit:3}"
        print(f"{workload:10} {phase:14} {costs} {verdict}", flush=True)
    return ratios


def compare(workload: str, client: Path, args: argparse.Namespace) -> dict[str, float]:
    source = Path(workload)
    if workload in workloads.GENERATORS:
        source = client.with_name(f"{workload}.mlir")
        source.write_text(workloads.GENERATORS[workload](random.Random(args.seed), args.scale))
    phases = (args.phases or PLANS.get(workload, PHASES)).split(",")
    measure, runs = (time_process, STARTS_PER_RUN * args.runs) if workload == "start" else (time_phases, args.runs)

    upstream: Figures = {}
    ours: Figures = {}
    for threads in THREADS[args.threads] * runs:
        command = [str(client), str(source), threads, *phases]
        keep_best(upstream, measure(command, args.reference))
        keep_best(ours, measure(command, args.library))
    return show(source.stem[:10], upstream, ours)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev bench", description=__doc__)
    names = list(workloads.GENERATORS)
    parser.add_argument("workloads", nargs="*", default=names, help=f"{', '.join(names)} (the default) or .mlir files")
    parser.add_argument("--reference", type=Path, required=True, help="the folder of MLIR 22's libMLIR-C.so")
    parser.add_argument("--library", type=Path, required=True, help="the folder of mlirc's libMLIR-C.so")
    parser.add_argument("--phases", help=f"any of {PHASES},build,lower,run, and of the passes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=int, default=100, help="100, the default, gives about 280,000 scalar ops")
    parser.add_argument("--threads", choices=THREADS, default="best", help="the context's threading (default: best)")
    parser.add_argument("--chart", type=Path, help="an SVG file to draw the ratios in")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the client and the inputs, for profiling")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        client = (args.keep or Path(scratch)).resolve() / "client"
        client.parent.mkdir(parents=True, exist_ok=True)
        source = Path(__file__).with_name("client.c")
        flags = ["-O2", f"-I{UPSTREAM_HEADERS}", f"-L{args.reference}", "-lMLIR-C"]
        subprocess.check_call(["cc", str(source), "-o", str(client), *flags])
        print(f"{'workload':10} {'phase':14} {'MLIR 22':>13} {'mlirc':>13} {'ratio':>8}")
        ratios: dict[str, float] = {}
        for workload in args.workloads:
            ratios |= compare(workload, client, args)
    if args.chart:
        args.chart.write_text(chart.draw(ratios))


if __name__ == "__main__":
    main()
