"""The benchmark. `python benchmarks/run.py [GROUP ...]` runs each rows_GROUP.py beside it."""

import platform
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import measure

import lifepath


def main() -> None:
    found = sorted(Path(__file__).parent.glob("rows_*.py"))
    known = [path.stem.removeprefix("rows_") for path in found]
    parser = ArgumentParser(description="Time Lifepath.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(known))
    parser.add_argument(
        "--beside", metavar="PYTHON", help="a Python with the release, to time in the `core` group"
    )
    asked = parser.parse_args()
    measure.beside = asked.beside
    build = "compiled" if lifepath.is_compiled() else "UNCOMPILED"
    print(f"Python {platform.python_version()}, {platform.machine()}, {build}.")
    print(f"Yardstick: {1e-6 / measure.yardstick():.2f} million calls a second.")
    print("Each peer is represented by its cost in yardstick calls; none is run here.\n")
    print("| Measure | Figure | Target |\n|---|---|---|")
    for group in asked.groups or known:
        for label, figure, unit, target in import_module(f"rows_{group}").rows():
            shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
            print(f"| {label} | {shown} {unit} | {target} |", flush=True)


if __name__ == "__main__":
    main()
