"""Odds: what becomes of many lives, alone or side by side."""

import msgspec
from starlette.responses import Response

from lifepath.analysis.odds.figures import Comparison, Odds
from lifepath.api import odds
from lifepath.api.options import rulebook
from lifepath.api.saved import Download
from lifepath.errors import LifepathError
from lifepath.rendering.reports.odds import odds_csv
from lifepath.text.naming import find
from lifepath.web import life_form, long_work, permalinks
from lifepath.web.jobs import UnfinishedError
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router

LIVES = 10_000
MOST_LIVES = 10_000_000  # for each group

_MEDIA = {"svg": "image/svg+xml", "png": "image/png", "csv": "text/csv", "json": "application/json"}

router = Router("/odds")


def figures(request: PageRequest) -> Odds | Comparison:
    system, ask = life_form.system_chosen(request), life_form.life_ask(request)
    by = "" if request.text("by") == "nothing" else request.text("by")
    count = request.number("count", 1, MOST_LIVES) or LIVES
    ask["seed"] = ask["seed"] or 0
    values = request.listed("values") + request.texts("value") if by else []
    if by == "career":
        values = request.listed("career") + values
        ask["career"] = request.listed("then")
        values = (
            values
            or odds.groupings(
                rulebook(system, **{k: v for k, v in ask.items() if k in odds.PLACE})
            )[by]
        )
    elif values and by == "homeworld":
        ask["sector"] = request.server.sector(request.text("sector"))
    elif by == "homeworld" and "world" not in request.server.manual(system, ask["packs"]).choices:
        raise LifepathError("List the worlds to compare, with commas between them.", "values")
    if values:
        by += f"={','.join(values)}"
    key = life_form.job_key("odds", system, by, count, ask=ask)
    try:
        return request.worked_out(key, long_work.figures, system, by, count, ask)
    except LifepathError as error:
        if request.text("values") and error.field in ("by", "world"):
            error.field = "values"
        raise


@router.get("")
def page(request: PageRequest) -> Response:
    if request.flag("go") and not request.text("seed"):
        return request.seeded("/odds", "#result")
    system, result, job = life_form.system_chosen(request), None, None
    try:
        result = figures(request) if request.text("seed") else None
    except LifepathError as error:
        request.error = error
    except UnfinishedError as unfinished:
        job = unfinished.job
    manual = life_form.manual_for(request, system)
    packs = request.usable_packs()
    return request.page(
        "odds.html",
        manual=manual,
        groupings=odds.groupings(rulebook(system, packs=packs)),
        result=result,
        compared=isinstance(result, Comparison),
        job=job,
        usual=LIVES,
        link=result and permalinks.to_odds(request, system),
    )


@router.get("/download")
def download(request: PageRequest) -> Response:
    form = find(request.text("format"), {each: each for each in _MEDIA}, "format", "format")
    result = figures(request)
    if request.text("wait"):
        return request.ready()
    if form == "csv":
        data = odds_csv(result).encode("utf-8-sig")
    elif form == "json":
        data = msgspec.json.encode(result)
    else:
        data = request.server.errands.run(odds.chart, result, form)
    return as_file(Download(f"odds.{form}", _MEDIA[form], data))


@router.post("/cancel")
def cancel(request: PageRequest) -> Response:
    return life_form.cancel(request, "/odds")
