"""The site's folder. The worker's own files are named for their contents."""

import base64
import gzip
import hashlib
import json
import shutil
import sys
from pathlib import Path

from scripts.environment import Environment
from scripts.layout import ROOT
from scripts.static_site.bundles import (
    bundles,
    digest,
    folder_files,
    packed,
    runtime,
    unpacked,
    write,
)
from scripts.static_site.icons import png
from scripts.static_site.packages import CACHE, Files

LISTING = "built.txt"  # what a later build may remove
ICON = Path(ROOT, "src", "lifepath", "web", "static", "icon.svg")
WEB = "lifepath/web/"
STATIC = WEB + "static/"
PIECE = 1_000_000  # bytes; a connection that fails loses no more than a few of these
FOR_PAGES = ("meanwhile.js", "page.js", "page.css", "manifest.json", "icon-192.png", "icon-512.png")
NOTICES = {"LICENSE.txt": "LICENSE", "NOTICE.txt": "NOTICE"}


def _sha256(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _entrance(css: bytes, js: bytes, page: bytes) -> str:
    """It needs no other file, so it shows at once, at any depth, and while the worker is busy."""
    for kind, text in ((b"css", css), (b"js", js)):
        text = text.replace(b"\r\n", b"\n")
        page = page.replace(b"@%s-hash@" % kind, _sha256(text).encode())
        page = page.replace(b"@%s@" % kind, text)
    return page.decode()


def _in_pieces(name: str, data: bytes) -> tuple[dict, Files]:
    """What the worker is told of a part, and its files."""
    path = f"parts/{name}-{digest(data)}/"
    pieces = [data[at : at + PIECE] for at in range(0, len(data), PIECE)]
    listed = [{"size": len(each), "hash": _sha256(each)} for each in pieces]
    files = {f"{path}{place}.bin": each for place, each in enumerate(pieces)}
    return {"path": path, "pieces": listed}, files


def site_files(shell: Files, large: Files) -> tuple[str, Files]:
    """The version, and the folder's files."""
    shell = shell | {name: runtime()[name] for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    shell |= {f"icon-{size}.png": png(ICON.read_bytes(), size) for size in (192, 512)}
    version = digest(*shell.values(), *large.values())
    folder, made = f"shell-{version}/", unpacked(large["lifepath"])

    # Both pages that wait for Lifepath run before anything else has loaded, so neither imports.
    waking = shell.pop("waking.js")
    script = waking + shell.pop("entrance.js")
    entrance = _entrance(shell.pop("entrance.css"), script, shell.pop("entrance.html"))
    shell["meanwhile.js"] = b"(() => {\n%s%s})();\n" % (waking, shell["meanwhile.js"])

    # Some hosts refuse to call .mjs a script, and unpack a .gz on the way.
    files = {folder + name.replace(".mjs", ".js"): data for name, data in shell.items()}
    small = {folder + name: shell[name] for name in FOR_PAGES}
    small |= {n.removeprefix(WEB): data for n, data in made.items() if n.startswith(STATIC)}
    home = made["home.html"].replace(b"@shell@/", folder.encode())
    small["index.html"] = home.replace(b"@version@", version.encode())
    files |= small

    parts = {}
    for name, data in (large | {"pages": gzip.compress(packed(small), mtime=0)}).items():
        parts[name], pieces = _in_pieces(name, data)
        files |= pieces
    release = {"version": version, "entrance": entrance.replace("@root@", ""), "parts": parts}
    release["pyodide"] = json.loads(runtime()["pyodide-lock.json"]) | {"packages": {}}
    files[f"{folder}release.js"] = f"export default {json.dumps(release)};\n".encode()
    files["sw.js"] = f'import "./{folder}worker.js";\n'.encode()
    for path in set(made["entrances.txt"].decode().split()) - {"/"}:
        page = entrance.replace("@root@", "../" * path.count("/"))
        files[f"{path[1:]}/index.html"] = page.encode()
    files["404.html"] = release["entrance"].encode()
    return version, files | {
        name: Path(ROOT, source).read_bytes() for name, source in NOTICES.items()
    }


def publish(files: Files, folder: Path) -> None:
    """Replace an earlier build, and leave any other file, such as a host's settings, alone."""
    listing = folder / LISTING
    earlier = listing.read_text("utf-8").split() if listing.exists() else []
    for each in list(folder.iterdir()) if folder.exists() else ():
        if each.name in earlier:
            shutil.rmtree(each) if each.is_dir() else each.unlink()
    names = sorted({name.split("/")[0] for name in files})
    write({LISTING: "\n".join(names).encode()} | files, folder)


def build(folder: Path) -> str:
    if folder.is_file() or (any(folder.glob("[!.]*")) and not (folder / LISTING).exists()):
        sys.exit(f"{folder} holds something else. Name a new or empty folder.")
    with Environment(str(CACHE)).locked():
        version, files = site_files(folder_files(Path(ROOT, "shell")), bundles())
    publish(files, folder)
    return version
