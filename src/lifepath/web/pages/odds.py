"""Odds: what becomes of many lives, alone or side by side."""

from typing import cast

import msgspec
from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifepath.api import odds
from lifepath.api.options import rulebook, seed_or_new
from lifepath.api.reports import odds_csv
from lifepath.api.saved import Download
from lifepath.api.text import find
from lifepath.errors import LifepathError
from lifepath.web import lives, tasks
from lifepath.web.jobs import UnfinishedError
from lifepath.web.request import Asked, PageRequest, as_file

LIVES = 10_000
MOST_LIVES = 10_000_000  # for each group

_MEDIA = {"svg": "image/svg+xml", "png": "image/png", "csv": "text/csv", "json": "application/json"}

router = APIRouter(prefix="/odds")


def figures(v: PageRequest) -> odds.Odds | odds.Comparison:
    system, ask, by = lives.system_chosen(v), lives.life_ask(v), v.text("by")
    by = "" if by == "nothing" else by
    count = v.number("count", 1, MOST_LIVES) or LIVES
    ask["seed"] = ask["seed"] or 0
    values = v.listed("values") + v.texts("value") if by else []
    if values and by == "homeworld":
        ask["sector"] = v.site.sector(v.text("sector"))
    elif by == "homeworld" and "world" not in v.site.manual(system, ask["packs"]).choices:
        raise LifepathError("List the worlds to compare, with commas between them.", "values")
    by += f"={','.join(values)}" * bool(values)
    key = lives.job_key("odds", system, by, count, ask=ask)
    try:
        found = v.site.jobs.result(key, tasks.figures, system, by, count, ask)
    except LifepathError as error:
        if v.text("values") and error.field in ("by", "world"):
            error.field = "values"
        raise
    return cast(odds.Odds | odds.Comparison, found)


@router.get("")
def page(v: Asked) -> Response:
    if v.flag("go") and not v.text("seed"):
        return RedirectResponse(v.link("/odds", "go", seed=seed_or_new(None)) + "#result", 303)
    system, result, job = lives.system_chosen(v), None, None
    try:
        result = figures(v) if v.text("seed") else None
    except LifepathError as error:
        v.error = error
    except UnfinishedError as unfinished:
        job = unfinished.job
    manual = lives.manual_for(v, system)
    packs = v.site.packs if v.error and v.error.field == "pack" else v.packs()
    return v.page(
        "odds.html",
        manual=manual,
        groupings=odds.groupings(rulebook(system, packs=packs)),
        result=result,
        compared=isinstance(result, odds.Comparison),
        job=job,
        usual=LIVES,
    )


@router.get("/download")
def download(v: Asked) -> Response:
    form = find(v.text("format"), {each: each for each in _MEDIA}, "format", "format")
    result = figures(v)
    if form == "csv":
        data = odds_csv(result).encode("utf-8-sig")
    elif form == "json":
        data = msgspec.json.encode(result)
    else:
        data = v.site.errands.run(odds.chart, result, form)
    return as_file(Download(f"odds.{form}", _MEDIA[form], data))


@router.post("/cancel")
def cancel(v: Asked) -> Response:
    return lives.cancel(v, "/odds")
