"""Where the result of `lifepath law` goes: to the campaign, and to the screen or a file."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from lifepath.api import law as api
from lifepath.api.law import Filing
from lifepath.cli.options import open_campaign
from lifepath.cli.output import say_written, write_text
from lifepath.cli.printing import say
from lifepath.errors import LifepathError
from lifepath.files import check_writable, writing
from lifepath.justice.answers import unasked_line
from lifepath.justice.text import results as law_text
from lifepath.tables.books import Pack
from lifepath.text.naming import find

FORMATS = ("text", "history", "json", "pdf")


class Output(NamedTuple):
    form: str
    path: str | None
    force: bool
    paper: str = "a4"


def checked_format(name: str | None, output: str | None, force: bool) -> str:
    """The format, with the output checked before anything is played or recorded."""
    if output and output != "-":
        path = Path(output)
        check_writable(path, force)
        if not name and path.suffix.casefold() not in ("", ".txt", ".json", ".pdf"):
            raise LifepathError(f"Law results are .txt, .json or .pdf, not {path.suffix}.")
        name = name or {".json": "json", ".pdf": "pdf"}.get(path.suffix.casefold())
    form = find(name or "text", {each: each for each in FORMATS}, "format", "format")
    if (form == "pdf") != (output or "").casefold().endswith(".pdf"):
        raise LifepathError("Give -o verdict.pdf for a PDF, or use text or json.", "output")
    return form


def as_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"


def record(
    result: api.LawResult,
    campaign: str | Path | None,
    filing: Filing | None,
    packs: list[Pack],
    once: bool = False,
) -> list[str]:
    """Store the result, and give the lines to tell the referee."""
    if filing is None:
        return []
    report = open_campaign(str(campaign) if campaign else None).record(
        result, filing.who, seen=filing.seen, packs=packs, once=once
    )
    joined = [each.name for each in filing.who if not isinstance(each, int) and report.fresh]
    return [*(f"Added {name} to the roster." for name in joined), *report.lines]


def _as_answer(question: str, option: str) -> str:
    return f'--answer "{question}={option}"' if " " in option else f"--answer {question}={option}"


def _left_open(result: api.LawResult) -> list[str]:
    lines = [unasked_line(each, _as_answer) for each in result.unasked]
    if lines and result.kind == "week":
        return [*lines, "Such an answer stands once it is given to `lifepath campaign defend`."]
    if lines:
        lines.append(
            "To choose otherwise, run `lifepath campaign undo`, and then `lifepath law "
            f"{result.kind}` again with that --answer and --seed {result.seed}."
        )
    return lines


def show(
    result: api.LawResult,
    packs: list[Pack],
    patrol: bool,
    remarks: list[str],
    out: Output,
    told: bool = False,
) -> None:
    """`told` means that the story is on the screen already."""
    resisted = result.encounter is not None and result.encounter.resisted
    officers = api.patrol(result, packs) if patrol or resisted else []
    if out.form == "json":
        text = as_json(msgspec.to_builtins(result) | ({"patrol": officers} if officers else {}))
    elif told and (out.form == "pdf" or not out.path):
        text = "\n" + law_text.upshot(result)
    else:
        text = law_text.report(result, api.laws(packs), whole=out.form == "history")
    if officers and out.form != "json":
        text += "\n".join(["", "The police", *law_text.patrol_lines(officers), ""])
    say(*result.notes, err=True)
    write_text([text], None if out.form == "pdf" else out.path, out.force)
    say(*remarks, *_left_open(result), err=True)
    if out.form == "pdf" and out.path:
        with writing(out.path, overwrite=out.force) as file:
            file.write(api.verdict(result, packs, paper=out.paper))
        say_written(f"the verdict to {out.path}")
