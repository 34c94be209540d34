"""Compiles the hot modules with mypyc when a wheel is built.

Editable installs stay uncompiled, so that no stale extension hides an edit.
LIFEPATH_OPT sets the C optimisation level (0 to 3), and LIFEPATH_PURE=1 skips compiling.
"""

import os
import runpy
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE = Path("src/lifepath")

# The folders whose modules are compiled; a subfolder is not, unless it is listed too. Schemas
# lose their element types when compiled, and loading gains nothing from it.
COMPILED = (
    "text",
    "engine",
    "faces",
    "rule_systems/*/rules",
    "justice/rules",
    "analysis/loops",
    "rendering/bio",
    "rendering/sheets/text",
)


def compiled_modules(package: Path) -> list[Path]:
    found = [path for folder in COMPILED for path in package.glob(f"{folder}/*.py")]
    return sorted(path for path in found if path.name != "__init__.py")


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv or os.environ.get("LIFEPATH_PURE") == "1":
        return []
    from mypyc.build import mypycify

    # The build environment lacks the libraries that only uncompiled modules use.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    modules = mypycify(
        options + [path.as_posix() for path in compiled_modules(PACKAGE)],
        group_name="lifepath._core",
        opt_level=os.environ.get("LIFEPATH_OPT", "3"),
        debug_level="0",
    )
    for module in modules:
        # A new compiler's new warning should not cost its user the compiled build.
        module.extra_compile_args = [arg for arg in module.extra_compile_args if arg != "-Werror"]
    return modules


class FreshBuild(build):
    """Keeps an earlier build's modules and extensions out of the wheel, and parses the TOML."""

    def run(self) -> None:
        built = Path(self.build_lib, "lifepath")
        shutil.rmtree(built, ignore_errors=True)
        super().run()
        if built.exists():  # an editable install copies nothing
            runpy.run_path(str(PACKAGE / "shipped.py"))["parse_all"](built)


class AllOrNothing(build_ext):
    """The extensions share one library, so a partial set could not be imported."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"Lifepath will run uncompiled: {error}", file=sys.stderr)
            for module in self.extensions:
                Path(self.get_ext_fullpath(module.name)).unlink(missing_ok=True)
            self.extensions = []


if __name__ == "__main__":
    setup(ext_modules=extensions(), cmdclass={"build": FreshBuild, "build_ext": AllOrNothing})
