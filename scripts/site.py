"""Build the Lifepath that needs no install: a folder that any static host can serve."""

import os
import sys

# In place of this folder, where this file would hide the standard library's `site`.
sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

from scripts.layout import require_python  # noqa: E402

require_python()

import argparse  # noqa: E402
from pathlib import Path  # noqa: E402

from scripts.static_site.build import build  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="new, empty, or holding an earlier build")
folder = parser.parse_args().folder
print(f"Built version {build(folder)} in {folder}")
