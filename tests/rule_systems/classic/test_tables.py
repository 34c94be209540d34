"""Every printed figure, against a second transcription."""

import re
from pathlib import Path

import pytest

from lifepath.api.options import rulebook
from lifepath.engine.plugs import Source
from lifepath.engine.traveller import CHARACTERISTICS
from scripted import scripted

BLOCKS = Path(__file__).with_name("careers.txt").read_text(encoding="utf-8").split("\n\n")[1:]
PRINTED = {
    name: {
        label: [cell.strip() for cell in cells.split("|") if cell.strip()]
        for label, cells in (line.split(":") for line in lines)
    }
    for name, *lines in map(str.splitlines, BLOCKS)
}


@pytest.fixture(scope="module")
def generator():
    return rulebook().generator


def test_there_are_nineteen_careers(generator):
    assert [career.name for career in generator.all] == list(PRINTED)
    assert len(PRINTED) == 19


@pytest.mark.parametrize("name", PRINTED)
def test_each_careers_tables_and_ranks_are_as_printed(generator, name):
    career, printed = generator.careers()[name], PRINTED[name]
    tables = career.educated_tables + career.payout.both
    assert len(tables) == 6
    for table in tables:
        assert [row.name for row in table.rows] == printed[table.name]
    assert [title or "-" for title in career.ranks] == printed["ranks"]
    assert career.reenlistment == int(printed["throws"][4])


@pytest.mark.parametrize("name", PRINTED)
def test_each_throw_at_its_edge_and_each_dm_at_its_edge(generator, name):
    career, life = generator.careers()[name], generator.life
    targets = career.enlistment, career.survival, career.commission, career.promotion
    for target, printed in zip(targets, PRINTED[name]["throws"], strict=False):
        if printed == "-":
            assert target is None
            continue
        need = int(printed.split()[0])
        dms = re.findall(r"(\w+)([<>])(\d+)=(\d)", printed)
        for score in range(1, 16):
            for stat in CHARACTERISTICS:
                scores = dict.fromkeys(CHARACTERISTICS, 7) | {stat: score}
                bonus = sum(
                    int(dm)
                    for of, way, edge, dm in dms
                    if (scores[of] >= int(edge) if way == ">" else scores[of] <= int(edge))
                )
                for total in {max(2, need - bonus - 1), max(2, need - bonus)}:
                    with scripted(life, {"throw": [total]}):
                        for place, each in enumerate(scores.values()):
                            life.pc.born_with(place, each)
                        assert target.attempt(life, "throw") == (total + bonus >= need)


def test_every_row_of_every_book_1_skill_table_comes_up():
    class Rows(Source):
        def landed(self, table, row):
            seen.add((table.group, table.name, row))

    seen = set()
    for name in list(PRINTED)[:6]:
        book = rulebook(career=name, upp="AAAAAA")
        book.generator.life.source = Rows()
        for index in range(150):
            book.play(1, index, story=False)
        tables = [label for label in PRINTED[name] if label not in ("throws", "ranks")]
        assert seen >= {(name, table, row) for table in tables[:4] for row in range(6)}
