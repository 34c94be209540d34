"""Runs in Pyodide. Turns the modules and templates of /job/in.zip into bytecode, in out.zip.

With the templates comes entrances.txt, which lists the addresses that a stranger may come by.
"""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

TEMPLATES = "lifepath/web/templates/"
AS_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")  # they read it, to import lazily
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

sys.dont_write_bytecode = True
with zipfile.ZipFile("/job/in.zip") as given:
    files = {name: given.read(name) for name in given.namelist()}
    if any(name.startswith(TEMPLATES) for name in files):
        given.extractall("/app")
        zipfile.ZipFile("/job/libraries.zip").extractall("/app")
        sys.path.insert(0, "/app")
        from lifepath.web.templating import TEMPLATES as environment

        environment.compile_templates("/compiled", zip=None, ignore_errors=False)
        files = {name: data for name, data in files.items() if not name.startswith(TEMPLATES)}
        files |= {TEMPLATES + each.name: each.read_bytes() for each in Path("/compiled").iterdir()}
        from lifepath.web.browser import entrances

        files["entrances.txt"] = "\n".join(entrances()).encode()

with zipfile.ZipFile("/job/out.zip", "w") as made:
    for name, data in sorted(files.items()):
        if name.endswith(".py") and name not in AS_SOURCE:
            # Libraries lose their docstrings and assertions. Lifepath runs as it does anywhere.
            level = 0 if name.startswith("lifepath/") else 2
            code = compile(data, name, "exec", dont_inherit=True, optimize=level)
            name, data = name + "c", HEADER + marshal.dumps(code)
        made.writestr(name, data)
