"""Write docs/systems/ from the rules' own data: `python scripts/rule_pages.py`."""

import contextlib
import io
from pathlib import Path

from lifepath.api.catalogue import RULE_SETS
from lifepath.cli.rules import rules

FOLDER = Path(__file__).parent.parent / "docs" / "systems"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for system in RULE_SETS:
        with contextlib.redirect_stdout(io.StringIO()) as page:
            rules.main([system, "--format", "md"], standalone_mode=False)
        (FOLDER / f"{system}.md").write_bytes(page.getvalue().encode())
