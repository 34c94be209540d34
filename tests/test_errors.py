"""An error carries its cause and remedies, and each interface words the remedies."""

import ast
import pickle
import re
from pathlib import Path

from lifepath.cli import as_flag
from lifepath.errors import LifepathError
from lifepath.web.wording import plainly

SOURCE = Path(__file__).parents[1] / "src" / "lifepath"


def test_each_interface_words_a_remedy_in_its_own_way():
    error = LifepathError("None lived.", "", "use {keep_dead=True}", "raise {limit}")
    assert str(error) == "None lived. Use keep_dead=True, or raise `limit`."
    assert error.worded(as_flag) == "None lived. Use --keep-dead, or raise --limit."
    assert plainly(error) == "None lived. Use “Keep the dead too”."


def test_a_users_braces_and_dashes_stay_as_typed():
    error = LifepathError("Unknown skill '{limit} --x'.", "skills")
    assert error.worded(as_flag) == plainly(error) == error.cause


def test_an_error_keeps_its_remedies_in_a_place_and_from_a_worker():
    error = LifepathError("Bad.", "x", "raise {limit}").at("a.toml", "party")
    again = pickle.loads(pickle.dumps(error))
    assert (again.worded(as_flag), again.field) == ("a.toml: Bad. Raise --limit.", "party")


def test_no_error_below_the_command_line_names_a_flag():
    named = [
        f"{path.name}:{node.lineno}"
        for path in SOURCE.rglob("*.py")
        if path.relative_to(SOURCE).parts[0] != "cli"
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Raise) and re.search(r"[ '(]--[a-z]", ast.unparse(node))
    ]
    assert named == []
