"""The pinned packages, fetched by npm and pip, checked, and kept under .venvs/."""

import hashlib
import shutil
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Callable
from pathlib import Path

from scripts.environment import quietly, say
from scripts.layout import ROOT

PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))
CACHE = Path(ROOT, ".venvs", "site")

Files = dict[str, bytes]


def tool(name: str) -> str:
    return shutil.which(name) or sys.exit(f"Building the site needs {name}. Install Node.js 20+.")


def _fetched(name: str, pin: dict, fetch: Callable[[str], object]) -> Path:
    kept = CACHE / f"{name}-{pin['sha256'][:16]}"
    if not kept.exists():
        say(f"Fetching {name} {pin['version']}")
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            fetch(folder)
            (file,) = Path(folder).iterdir()
            if (found := hashlib.sha256(file.read_bytes()).hexdigest()) != pin["sha256"]:
                sys.exit(f"{file.name} has the SHA-256 {found}, which is not that in pins.toml.")
            file.replace(kept)
    return kept


def pyodide() -> Files:
    pin = PINS["pyodide"]
    pack = (tool("npm"), "pack", f"pyodide@{pin['version']}", "--pack-destination")
    with tarfile.open(_fetched("pyodide", pin, lambda folder: quietly(*pack, folder))) as archive:
        return {Path(m.name).name: archive.extractfile(m).read() for m in archive if m.isfile()}


def wheel(name: str) -> Files:
    pin = PINS["wheels"][name]
    download = (
        *(sys.executable, "-m", "pip", "download", f"{name}=={pin['version']}", "--no-deps"),
        *("--only-binary", ":all:", "--python-version", PINS["python"]),
        *("--platform", pin.get("platform", PINS["platform"]), "--dest"),
    )
    files = unzipped(_fetched(name, pin, lambda folder: quietly(*download, folder)))
    foreign = (".so",) if "platform" in pin else ()
    return {path: data for path, data in files.items() if not path.endswith(foreign)}


def unzipped(file) -> Files:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
