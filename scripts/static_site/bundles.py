"""The large files of the site: Python, its libraries, Lifepath and the PDF engine."""

import gzip
import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from scripts.environment import quietly, say
from scripts.layout import ROOT
from scripts.static_site.fonts import without_spare_fonts
from scripts.static_site.packages import CACHE, PINS, Files, pyodide, tool, unzipped, wheel

HERE = Path(__file__).parent
RECIPE = ("bundles.py", "fonts.py", "packages.py", "pins.toml", "precompile.mjs", "precompile.py")
FONTS = "lifepath/rendering/fonts/"
TYPST = "typst/_typst.abi3.so"
# Large parts of the libraries that no page can reach.
UNUSED = (
    *("_pyrepl/", "unittest/", "xmlrpc/", "wsgiref/", "multiprocessing/", "_pydatetime"),
    *("_pyio", "argparse", "bdb", "doctest", "ftplib", "imaplib", "mailbox", "optparse", "pdb"),
    *("pickletools", "plistlib", "poplib", "pydoc", "smtplib", "http/server", "http/cookiejar"),
    *("configparser", "pstats", "profile", "cProfile", "tarfile", "logging/handlers"),
    *("logging/config", "segno/cli", "segno/helpers", "bs4/diagnose"),
    *("anyio/_backends/", "anyio/pytest_plugin", "starlette/testclient", "librt/internal"),
)

runtime = cache(pyodide)


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in parts)).hexdigest()[
        :16
    ]


def folder_files(folder: Path, prefix: str = "") -> Files:
    found = (each.relative_to(folder) for each in sorted(folder.rglob("*")) if each.is_file())
    return {
        prefix + each.as_posix(): (folder / each).read_bytes()
        for each in found
        if not any(part.startswith((".", "__pycache__")) for part in each.parts)
    }


def write(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _zipped(files: Files) -> bytes:
    with zipfile.ZipFile(made := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return made.getvalue()


def packed(files: Files) -> bytes:
    """A line that lists the files, then their bytes. shell/parts.js unpacks it."""
    listing = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([listing.encode(), b"\n", *files.values()])


def _compiled(files: Files, libraries: Files | None = None) -> Files:
    with tempfile.TemporaryDirectory() as python, tempfile.TemporaryDirectory() as job:
        write(runtime(), Path(python))
        write({"in.zip": _zipped(files), "libraries.zip": _zipped(libraries or {})}, Path(job))
        quietly(tool("node"), HERE / "precompile.mjs", python, job)
        return unzipped(Path(job, "out.zip"))


def _wheels(pdf: bool) -> Files:
    names = [name for name, pin in PINS["wheels"].items() if pin.get("pdf", False) == pdf]
    return {
        path: data
        for name in names
        for path, data in wheel(name).items()
        if not (path.endswith((".pyi", ".c", ".h")) or path.startswith(UNUSED))
        and (".dist-info/" not in path or "LICEN" in path)
    }


def _standard_library() -> bytes:
    files = unzipped(io.BytesIO(runtime()["python_stdlib.zip"]))
    return _zipped(_compiled({n: data for n, data in files.items() if not n.startswith(UNUSED)}))


def _bundle(name: str, source: Files, make: Callable[[], bytes]) -> bytes:
    """Compressed here, since a host may not. It is made again only if its inputs change."""
    recipe = [(HERE / each).read_bytes() for each in RECIPE]
    kept = CACHE / f"{name}-{digest(*recipe, packed(source))}.bundle"
    if not kept.exists():
        say(f"Preparing {name}")
        for old in CACHE.glob(f"{name}-*.bundle"):
            old.unlink()
        kept.with_suffix(".part").write_bytes(gzip.compress(make(), 9, mtime=0))
        kept.with_suffix(".part").replace(kept)
    return kept.read_bytes()


def bundles() -> Files:
    package = folder_files(Path(ROOT, "src", "lifepath"), "lifepath/")
    fonts = {name: data for name, data in package.items() if name.startswith(FONTS)}
    own = {n: data for n, data in package.items() if not n.startswith((FONTS, "lifepath/cli/"))}
    makers: dict[str, tuple[Files, Callable[[], bytes]]] = {
        "python": ({}, lambda: runtime()["pyodide.asm.wasm"]),
        "stdlib": ({}, _standard_library),
        "libraries": ({}, lambda: packed(_compiled(_wheels(pdf=False)))),
        "lifepath": (own, lambda: packed(_compiled(own, _wheels(pdf=False)))),
        # The library is a part of its own, so that a browser can compile it as it reads it.
        "pdf": (fonts, lambda: packed(_compiled(_wheels(pdf=True) | {TYPST: b""}) | fonts)),
        "typst": ({}, lambda: without_spare_fonts(wheel("typst")[TYPST])),
    }
    return {name: _bundle(name, *maker) for name, maker in makers.items()}


def unpacked(bundle: bytes) -> Files:
    listing, _, rest = gzip.decompress(bundle).partition(b"\n")
    stream = io.BytesIO(rest)
    return {name: stream.read(size) for name, size in json.loads(listing)}
