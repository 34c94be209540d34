"""setup.py runs the C compiler only when it must, and never passes off a stale extension."""

import os
import runpy
import sys
from pathlib import Path

import pytest
from setuptools import Distribution, Extension
from setuptools.errors import CCompilerError

from lifepath.engine.life import Life

ROOT = Path(__file__).parents[1]
SETUP = runpy.run_path(str(ROOT / "setup.py"))

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The compiler is a shell script.")

# It joins its inputs, and logs its arguments. It fails on those that contain $REFUSED.
COMPILER = """#!/bin/sh
echo "$*" >> calls
for word; do
  case "$word" in *.c|*.o) [ "$last" = -o ] || inputs="$inputs $word";; esac
  [ "$last" = -o ] && output="$word"
  last="$word"
done
cat $inputs > "$output"
case "$*" in *"${REFUSED:-nothing at all}"*) exit 1;; esac
"""


class Project:
    """A library and a shim, as mypyc gives them. Each build is in a folder of its own."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.builds = folder, monkeypatch, 0
        self.files = {"core.c": "core", "shim.c": "shim", "runtime/list/ops.h": "ops"}
        self.sources, self.flags = ["core.c"], ["-O3"]
        self.compiler = folder / "cc"
        self.compiler.write_text(COMPILER)
        self.compiler.chmod(0o755)
        monkeypatch.setenv("CC", str(self.compiler))
        monkeypatch.setenv("LDSHARED", str(self.compiler))
        monkeypatch.setenv("LIFEPATH_EXTENSIONS", str(folder / "kept"))

    def build(self):
        """What each extension that was built holds."""
        self.builds += 1
        here = self.folder / f"build-{self.builds}"
        for name, text in {"calls": "", **self.files}.items():
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            (here / name).write_text(text)
        self.monkeypatch.chdir(here)
        modules = [
            Extension("core", self.sources, [str(here / "runtime")], extra_compile_args=self.flags),
            Extension("shim", ["shim.c"], extra_compile_args=self.flags),
        ]
        commands = {"build_ext": SETUP["BuildExtensions"]}
        Distribution({"ext_modules": modules, "cmdclass": commands}).run_command("build_ext")
        self.calls = [line.split() for line in (here / "calls").read_text().splitlines()]
        return {path.name.split(".")[0]: path.read_text() for path in here.glob("build/lib*/*")}

    def compiled(self):
        """The sources that a further build gives to the compiler."""
        assert self.build() == {"core": self.files["core.c"], "shim": self.files["shim.c"]}
        return [name for name in ("core.c", "shim.c") for call in self.calls if name in call]


@pytest.fixture
def project(tmp_path, monkeypatch):
    return Project(tmp_path, monkeypatch)


def test_the_compiler_is_not_run_when_only_other_files_have_changed(project):
    assert project.compiled() == ["core.c", "shim.c"]
    project.files["runtime/page.css"] = "body {}"
    assert project.compiled() == []
    assert project.calls == []


@pytest.mark.parametrize("file", ["core.c", "runtime/list/ops.h", "runtime/included.c"])
def test_an_extension_is_compiled_again_when_its_own_c_changes(project, file):
    project.build()
    project.files[file] = "edit"
    assert project.compiled() == ["core.c"]


@pytest.mark.parametrize("setting", ["CFLAGS", "LDFLAGS", "CPATH"])
def test_all_are_compiled_again_under_other_settings(project, monkeypatch, setting):
    project.build()
    monkeypatch.setenv(setting, "-DOTHER")
    assert project.compiled() == ["core.c", "shim.c"]


def test_all_are_compiled_again_for_other_flags_another_compiler_or_another_python(project):
    project.build()
    project.flags = ["-O0"]
    assert project.compiled() == ["core.c", "shim.c"]
    project.compiler.write_text(f"{COMPILER}# upgraded\n")
    assert project.compiled() == ["core.c", "shim.c"]
    project.monkeypatch.setattr(sys, "version", f"{sys.version} rebuilt")
    assert project.compiled() == ["core.c", "shim.c"]


def test_a_failed_compile_stops_the_build_and_is_not_kept(project, monkeypatch):
    project.build()
    project.files["shim.c"] = "edit"
    monkeypatch.setenv("REFUSED", "shim.o -")  # the linker, which leaves half a file
    with pytest.raises(CCompilerError, match="set LIFEPATH_PURE=1"):
        project.build()
    monkeypatch.delenv("REFUSED")
    assert project.compiled() == ["shim.c"]


def test_with_no_compiler_the_wheel_is_uncompiled_whatever_was_built_before(project, capsys):
    project.build()
    project.compiler.unlink()
    assert project.build() == {}
    assert "will run uncompiled" in capsys.readouterr().err


def test_only_the_builds_used_most_lately_are_kept(project):
    kept = SETUP["KEPT_BUILDS"]
    for edit in [*range(kept), 0, kept]:
        project.files["core.c"] = f"edit {edit}"
        project.build()
        for path in (project.folder / "kept" / "core").iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
    held = {path.read_text() for path in (project.folder / "kept" / "core").iterdir()}
    assert held == {f"edit {edit}" for edit in range(kept + 1) if edit != 1}


def test_nothing_is_kept_unless_a_folder_is_named(project, monkeypatch):
    monkeypatch.delenv("LIFEPATH_EXTENSIONS")
    assert project.compiled() == project.compiled() == ["core.c", "shim.c"]


@pytest.mark.parametrize("known", [True, False])
def test_the_slow_warning_is_turned_off_only_where_it_is_known(project, monkeypatch, known):
    if not known:
        monkeypatch.setenv("REFUSED", "misleading-indentation")
    assert project.compiled() == ["core.c", "shim.c"]
    (call,) = (call for call in project.calls if "core.c" in call)
    assert ("-Wno-misleading-indentation" in call) == known


def test_a_library_of_several_files_is_linked_from_all_or_not_at_all(project, monkeypatch):
    project.files["more.c"] = " and more"
    project.sources.append("more.c")
    assert project.build()["core"] == "core and more"
    project.files["more.c"] = "edit"
    monkeypatch.setenv("REFUSED", "more.c")
    with pytest.raises(CCompilerError):
        project.build()


@pytest.mark.parametrize("known", [True, False])
def test_only_the_innermost_file_is_inlined_further_and_only_where_that_is_known(
    project, monkeypatch, known
):
    if not known:
        monkeypatch.setenv("REFUSED", "--param")
    project.files["innermost.c"] = " and more"
    project.sources.append("innermost.c")
    assert project.build()["core"] == "core and more"
    inlined = [call for call in project.calls if SETUP["INLINING"][0] in call]
    assert any("innermost.c" in call for call in inlined) == known
    assert not any("core.c" in call for call in inlined)


def test_the_methods_that_are_kept_out_of_line_exist():
    assert set(SETUP["WATCHING"]) <= set(vars(Life))


def test_mypycs_files_are_gathered_by_folder_with_the_runtime_before_the_engine(tmp_path):
    written = {
        "__native_lifepath___engine___life.c": "life;",
        "__native_lifepath___engine___phrases.c": "phrases;",
        "__native_lifepath___rule_systems___t20___rules___work.c": "work;",
        "__native_lifepath___rule_systems___common___rules___terms.c": "terms;",
        "__native_lifepath___rule_systems___t20___rules___study.c": "study;",
        "list_ops.c": "lists;",
    }
    for name, text in written.items():
        (tmp_path / name).write_text(text)
    units = SETUP["gathered"]([str(tmp_path / name) for name in written], tmp_path)
    held = [Path(unit).read_text().removeprefix(SETUP["MARKS"]) for unit in units]
    assert held == ["lists;phrases;", "life;terms;", "work;study;"]


@pytest.mark.parametrize(
    ("c", "rare"),
    [
        ("char CPyDef_life_____top_level__(void) {", True),
        ("PyObject *CPyPy_life___Life___roll(PyObject *self, size_t nargs) {", True),
        ("static PyObject *\nlife___Life_get_seed(LifeObject *self, void *closure)\n{", True),
        ("static int CPyExec_lifepath___engine___life__impl(PyObject *module)\n{", True),
        ("int64_t CPyDef_life___Life___roll(PyObject *cpy_r_self) {", False),
        ("    result = CPyDef_life_____top_level__();", False),
    ],
)
def test_only_what_is_rarely_run_goes_unoptimised(c, rare):
    assert bool(SETUP["RARELY_RUN"].match(c)) == rare
