"""Compiles the hot modules with mypyc when a wheel is built.

Editable installs stay uncompiled, so that no stale extension hides an edit.
LIFEPATH_OPT sets the C optimisation level (0 to 3), and LIFEPATH_PURE=1 skips compiling.
LIFEPATH_EXTENSIONS names a folder in which built extensions are kept for later builds.
"""

import hashlib
import os
import re
import runpy
import shutil
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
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

# Calls are inlined only within a C file, and the files are compiled on all the cores. One has what
# the odds of a Classic life pass through, one the rest of these folders, and each other its own.
INNERMOST = re.compile(
    r"engine/(life|traveller|entries|generator)|analysis/loops/(lives|tally|goal)"
    r"|rule_systems/(common|classic)/rules/(career|terms|training|muster|aging|generator)"
)
TOGETHER = ("text", "engine", "rule_systems/common", "rule_systems/classic", "analysis")

# Its handling of errors makes even a one-line method look too long for gcc to inline.
INLINING = (
    "--param=max-inline-insns-auto=300",
    "--param=inline-unit-growth=200",
    "--param=large-function-growth=400",
)
# The methods of `Life` that odds never call. Inlined, they would make their callers too long.
WATCHING = ("_watch", "_cast_watched", "_tell", "_ask", "_itemise", "_recall", "_watch_for", "_log")
OUT_OF_LINE = re.compile(
    rf"^(?=.* \*?CPyDef_\w*life___Life___(?:{'|'.join(WATCHING)})\(.*\)\s\{{)", re.MULTILINE
)

# A third of the C runs once, or only when uncompiled code calls in: each module's body and set-up,
# the wrappers of its functions, and the getters and setters of its attributes.
RARELY_RUN = re.compile(
    r"^(?=.* \*?(?:CPyDef_\w+__top_level__|CPyPy_\w+|CPyExec_\w+|exec_\w+)\(.*\)\s\{"
    r"|static .*\n\w+_[gs]et_\w+\(.*void \*closure\)\n\{)",
    re.MULTILINE,
)
MARKS = """#if defined(__GNUC__) && !defined(__clang__)
#define RARELY_RUN __attribute__((optimize("O0")))
#define OUT_OF_LINE __attribute__((noinline))
#else
#define RARELY_RUN
#define OUT_OF_LINE
#endif
"""

# On generated C, gcc spends over a third of the build looking for this. The code is the same.
SLOW_WARNING = "misleading-indentation"
# The settings that a compiler reads for itself, and so are not on its command line.
COMPILER_SETTINGS = (
    *("CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET"),
    *("CL", "_CL_", "LINK", "_LINK_"),
)
BUILD_ERRORS = (BaseError, CCompilerError, OSError)
KEPT_BUILDS = 4  # of each extension
CORES = min(os.cpu_count() or 1, 8)  # each compiler takes up to half a gigabyte


def compiled_modules(package: Path) -> list[Path]:
    found = [path for folder in COMPILED for path in package.glob(f"{folder}/*.py")]
    return sorted(path for path in found if path.name != "__init__.py")


def unit_of(source: Path) -> str:
    """The C file that takes in one of mypyc's. Its runtime goes with the rest of the engine."""
    module = source.stem.removeprefix("__native_lifepath___").replace("___", "/")
    if INNERMOST.fullmatch(module):
        return "innermost"
    folder = module.rpartition("/")[0]
    return "together" if not folder or folder.startswith(TOGETHER) else folder.replace("/", "_")


def gathered(sources: list[str], folder: Path) -> list[str]:
    """A few C files, the longest first. Each of mypyc's many would parse the same long header."""
    units: dict[str, str] = {}
    runtime_first = sorted(map(Path, sources), key=lambda path: "__native" in path.name)
    for source in runtime_first:
        text = RARELY_RUN.sub("RARELY_RUN ", source.read_text("utf-8"))
        text = OUT_OF_LINE.sub("OUT_OF_LINE ", text)
        units[unit_of(source)] = units.get(unit_of(source), MARKS) + text
    for name, text in units.items():
        (folder / f"{name}.c").write_text(text, "utf-8")
    return [str(folder / f"{name}.c") for name in sorted(units, key=lambda n: -len(units[n]))]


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
        multi_file=True,
    )
    core = modules[0]  # the others only import it
    core.sources = gathered(core.sources, Path(core.depends[0]).parent)  # beside its headers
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


class Shelf:
    """Earlier builds of one extension, each named for all that it was made from."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def fetch(self, key: str, target: Path) -> bool:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.utime(self.folder / key)
            shutil.copy(self.folder / key, target)
        except FileNotFoundError:
            return False
        return True

    def keep(self, key: str, built: Path) -> None:
        """It appears whole or not at all, and those unused for longest make room."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder.parent) as draft:
            os.replace(shutil.copy(built, draft), self.folder / key)
        with suppress(FileNotFoundError):  # another build is making room too
            for unused in sorted(self.folder.iterdir(), key=os.path.getmtime)[:-KEPT_BUILDS]:
                unused.unlink()


def c_inputs(module: Extension) -> list[tuple[str, str]]:
    """The digest of its C, and of any that it could include, without the temporary folders' names.

    mypyc writes the C afresh for each build, so it reflects every type that the modules depend on.
    """
    files = [(name, Path(name)) for name in module.sources]
    for folder in map(Path, module.include_dirs):
        files += [(path.relative_to(folder).as_posix(), path) for path in folder.rglob("*.[ch]")]
    return sorted((name, hashlib.sha256(path.read_bytes()).hexdigest()) for name, path in files)


class BuildExtensions(build_ext):
    def build_extensions(self) -> None:
        """Only the lack of a compiler gives an uncompiled wheel, since pip would hide a warning."""
        self.parallel = CORES
        try:
            super().build_extensions()
        except BUILD_ERRORS as error:
            if self.accepts("#include <Python.h>\n"):
                remedy = "To install Lifepath uncompiled, set LIFEPATH_PURE=1."
                raise CCompilerError(f"{error}\n{remedy}") from error
            print(f"Lifepath will run uncompiled: {error}", file=sys.stderr)
            for module in self.extensions:  # they share one library, so it is all or none
                Path(self.get_ext_fullpath(module.name)).unlink(missing_ok=True)
            self.extensions = []

    def build_extension(self, module: Extension) -> None:
        if not (folder := os.environ.get("LIFEPATH_EXTENSIONS")):
            self.compile(module)
            return
        shelf, target = Shelf(Path(folder, module.name)), Path(self.get_ext_fullpath(module.name))
        settings = module.extra_compile_args, module.extra_link_args, module.define_macros
        inputs = ascii([c_inputs(module), settings, INLINING, self.tools])
        key = hashlib.sha256(inputs.encode()).hexdigest()
        if not shelf.fetch(key, target):
            self.compile(module)
            shelf.keep(key, target)

    def compile(self, module: Extension) -> None:
        self.force = True  # a file's date does not show that it is current
        module.extra_compile_args = module.extra_compile_args + self.quicker_flags
        if len(module.sources) > 1:  # setuptools would take them one at a time
            with ThreadPoolExecutor(CORES) as pool:
                objects = pool.map(partial(self.object_of, module), module.sources)
            module.sources, module.extra_objects = [], list(objects)
        super().build_extension(module)

    def object_of(self, module: Extension, source: str) -> str:
        flags = module.extra_compile_args
        if Path(source).stem == "innermost" and self.accepts("", "-Werror", *INLINING):
            flags = [*flags, *INLINING]
        settings = {"include_dirs": module.include_dirs, "extra_postargs": flags}
        return self.compiler.compile([source], self.build_temp, **settings)[0]

    @cached_property
    def tools(self) -> list[object]:
        """The Python that is built for, and the compiler's commands, programs and settings."""
        compiler = self.compiler
        if compiler.compiler_type == "msvc":
            if not compiler.initialized:
                compiler.initialize()
            words = [compiler.cc, compiler.linker, *compiler.compile_options]
        else:
            words = [*compiler.compiler_so, *compiler.linker_so]
        programs = [os.stat(path) for path in map(shutil.which, words) if path]
        return [
            sys.version,
            sysconfig.get_config_var("EXT_SUFFIX"),
            words,
            [(each.st_size, each.st_mtime_ns) for each in programs],
            [os.environ.get(name) for name in COMPILER_SETTINGS],
        ]

    @cached_property
    def quicker_flags(self) -> list[str]:
        """The warning is asked for, since gcc lets any unknown one be turned off."""
        return [f"-Wno-{SLOW_WARNING}"] if self.accepts("", "-Werror", f"-W{SLOW_WARNING}") else []

    def accepts(self, heading: str, *flags: str) -> bool:
        """Whether a small library can be built."""
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(f"{heading}int probe;\n")
            try:
                objects = self.compiler.compile([str(probe)], folder, extra_postargs=list(flags))
                self.compiler.link_shared_object(objects, str(probe.with_suffix(".so")))
            except BUILD_ERRORS:
                return False
        return True


if __name__ == "__main__":
    setup(ext_modules=extensions(), cmdclass={"build": FreshBuild, "build_ext": BuildExtensions})
