import tomllib
from pathlib import Path

import pytest

from lifepath import shipped

PACKAGE = Path(shipped.__file__).parent


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "_PARSED", tmp_path / "parsed")
    return tmp_path


def test_a_wheel_gives_what_each_toml_file_says_without_parsing_it(wheel, monkeypatch):
    texts = [path.read_text("utf-8") for path in PACKAGE.rglob("*.toml")]
    for number, text in enumerate(texts):
        (wheel / f"{number}.toml").write_text(text, "utf-8")
    expected = [repr(tomllib.loads(text)) for text in texts]
    shipped.parse_all(wheel)
    monkeypatch.delattr(tomllib, "loads")
    assert [repr(shipped.parsed(text)) for text in texts] == expected


def test_a_file_that_is_edited_after_the_build_is_read_afresh(wheel):
    path = wheel / "tables.toml"
    path.write_text("survival = 5")
    shipped.parse_all(wheel)
    path.write_text("survival = 6")
    assert shipped.read_toml(path) == {"survival": 6}
