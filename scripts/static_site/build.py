"""The site's folder. Every file but sw.js and the entrances is named for its contents."""

import base64
import hashlib
import json
import shutil
import sys
from pathlib import Path

from scripts.environment import Environment
from scripts.layout import ROOT
from scripts.static_site.bundles import bundles, digest, entrances, folder_files, runtime, write
from scripts.static_site.icons import png
from scripts.static_site.packages import CACHE, Files

LISTING = "built.txt"  # what a later build may remove
ICON = Path(ROOT, "src", "lifepath", "web", "static", "icon.svg")
FOR_PAGES = ("page.js", "page.css", "manifest.json", "icon-192.png", "icon-512.png")
NOTICES = {"LICENSE.txt": "LICENSE", "NOTICE.txt": "NOTICE"}


def _sha256(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _entrance(shell: Files) -> str:
    """It needs no other file, so it shows at once, at any depth, and while the worker is busy."""
    page = shell.pop("entrance.html").decode()
    for kind in ("css", "js"):
        text = shell.pop(f"entrance.{kind}").replace(b"\r\n", b"\n")
        page = page.replace(f"@{kind}-hash@", _sha256(text)).replace(f"@{kind}@", text.decode())
    return page


def site_files(shell: Files, large: Files) -> tuple[str, Files]:
    """The version, and the folder's files."""
    shell = shell | {name: runtime()[name] for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    shell |= {f"icon-{size}.png": png(ICON.read_bytes(), size) for size in (192, 512)}
    version = digest(*shell.values(), *large.values())
    entrance, home = _entrance(shell), f"shell-{version}"
    # Some hosts refuse to call .mjs a script, and unpack a .gz on the way.
    files = {f"{home}/{name.replace('.mjs', '.js')}": data for name, data in shell.items()}
    paths = {name: f"parts/{name}-{digest(data)}.bin" for name, data in large.items()}
    files |= {paths[name]: data for name, data in large.items()}
    paths |= {name: f"{home}/{name}" for name in FOR_PAGES}
    parts = {
        name: {"path": path, "size": len(files[path]), "hash": _sha256(files[path])}
        for name, path in paths.items()
    }
    release = {"version": version, "entrance": entrance.replace("@root@", ""), "parts": parts}
    release["pyodide"] = json.loads(runtime()["pyodide-lock.json"]) | {"packages": {}}
    files[f"{home}/release.js"] = f"export default {json.dumps(release)};\n".encode()
    files["sw.js"] = f'import "./{home}/worker.js";\n'.encode()
    for path in entrances(large["lifepath"]):
        steps = [step for step in path.split("/") if step]
        page = entrance.replace("@root@", "../" * len(steps) or "./")
        files["/".join([*steps, "index.html"])] = page.encode()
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
