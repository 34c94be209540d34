"""Runs in Pyodide. Turns the modules and templates of /job/in.zip into bytecode, in out.zip.

With the templates come entrances.txt, which lists the addresses that a stranger may come by,
and home.html, which a stranger reads while Python starts.
"""

import ast
import importlib.util
import marshal
import os
import random
import sys
import zipfile
from pathlib import Path

TEMPLATES = "lifepath/web/templates/"
AS_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")  # they read it, to import lazily
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def bare(source: bytes) -> ast.Module:
    """Without docstrings, columns or the annotations of functions, which no page reads."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if hasattr(node, "col_offset"):
            node.col_offset = node.end_col_offset = -1
            node.end_lineno = node.lineno
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return tree


sys.dont_write_bytecode = True
twins = {}  # each parsed table goes beside its text, where the two compress as little more than one
with zipfile.ZipFile("/job/in.zip") as given:
    files = {name: given.read(name) for name in given.namelist()}
    if any(name.startswith(TEMPLATES) for name in files):
        given.extractall("/app")
        zipfile.ZipFile("/job/libraries.zip").extractall("/app")
        sys.path.insert(0, "/app")
        # The same source gives the same site, so that nobody fetches a version for nothing.
        random.seed(0)
        os.urandom = random._urandom = random.randbytes
        from lifepath.shipped import digest, parse_all

        parse_all(Path("/app/lifepath"))
        for table in [name for name in files if name.endswith(".toml")]:
            twin = f"lifepath/parsed/{digest(Path('/app', table).read_text('utf-8'))}.json"
            files[twin], twins[twin] = Path("/app", twin).read_bytes(), f"{table}+"
        # A page may add a filter, so the whole application comes before the templates.
        from lifepath.web.browser import entrances, first_page
        from lifepath.web.templating import TEMPLATES as environment

        compiled = Path("/app", TEMPLATES)
        environment.compile_templates(compiled, zip=None, ignore_errors=False)
        files = {name: data for name, data in files.items() if not name.startswith(TEMPLATES)}
        files |= {TEMPLATES + each.name: each.read_bytes() for each in compiled.glob("*.py")}
        files["entrances.txt"] = "\n".join(entrances()).encode()
        files["home.html"] = first_page()

with zipfile.ZipFile("/job/out.zip", "w") as made:
    for name in sorted(files, key=lambda name: twins.get(name, name)):
        data = files[name]
        if name.endswith(".py") and name not in AS_SOURCE:
            # Libraries lose their assertions too.
            level = 0 if name.startswith("lifepath/") else 2
            code = compile(bare(data), name, "exec", dont_inherit=True, optimize=level)
            name, data = name + "c", HEADER + marshal.dumps(code)
        made.writestr(name, data)
