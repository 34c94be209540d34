"""A copy of the source, edited and run as another release would be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src" / "lifepath"


class OtherRelease:
    def __init__(self, folder):
        self.folder = folder
        self.package = shutil.copytree(SOURCE, folder / "release" / "lifepath")

    def edit(self, file, old, new):
        path = self.package / file
        text = path.read_text(encoding="utf-8")
        assert old in text, f"{file} has no {old!r}"
        path.write_text(text.replace(old, new), encoding="utf-8")

    def python(self, *args, typed=""):
        return subprocess.run(
            [sys.executable, *map(str, args)],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.package.parent)},
            input=typed,
            capture_output=True,
            encoding="utf-8",
        )

    def __call__(self, *args, typed=""):
        return self.python("-m", "lifepath", *args, typed=typed)
