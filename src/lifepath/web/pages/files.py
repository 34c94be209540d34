"""Files: sectors, house rules and party files, which are kept in the campaign."""

from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import Response

from lifepath.analysis.party import parse_party
from lifepath.api.packs import check_packs, new_pack
from lifepath.api.party import example_parties
from lifepath.api.saved import Download
from lifepath.api.worlds import parse_sector
from lifepath.errors import LifepathError, TableError
from lifepath.naming import find
from lifepath.sheets.statblock import counted
from lifepath.web.forms import blaming
from lifepath.web.site import Done
from lifepath.web.visit import Asked, Visit, as_file

KINDS = {each: each for each in ("sector", "pack", "party")}
MOST_PROBLEMS = 10

router = APIRouter(prefix="/files")


def _checked(v: Visit, kind: str, name: str, data: bytes) -> list[str]:
    if kind == "sector":
        sector = parse_sector(data, name)
        problems = [f"{name}, {each}" for each in sector.problems[:MOST_PROBLEMS]]
        if more := len(sector.problems) - len(problems):
            problems.append(f"There are problems in {counted(more, 'more row')}.")
        return [f"Loaded {counted(len(sector.worlds), 'world')} from {name}.", *problems]
    if kind == "party":
        if name in example_parties():
            raise LifepathError(f"A built-in party is called {name}. Rename the file.")
        return [f"{parse_party(data, name).name} is ready to roll."]
    if faults := v.site.errands.run(check_packs, *v.site.packs, (name, data)).faults:
        raise TableError(faults[:MOST_PROBLEMS])
    return [f"{name} passed its checks. Tick it under House rules on any form."]


def keep(v: Visit, kind: str, place: str) -> Done:
    """Check an upload, and store it."""
    with blaming("file"):
        if not (upload := v.upload("file")):
            raise LifepathError("Choose a file.")
        name, data = upload
        lines = _checked(v, kind, name, data)
        files = v.campaign.files
        if name in v.site.names(kind) and files.get(kind, name) != data and not v.flag("replace"):
            raise LifepathError(f"Another file is called {name}. Tick “Replace”, or rename this.")
        files.put(kind, name, data, overwrite=True)
    return Done(f"{place}?{urlencode({'sector': name})}" if kind == "sector" else place, lines)


@router.get("")
def page(v: Asked) -> Response:
    return v.page("files.html", files=v.campaign.files.list(), examples=list(example_parties()))


@router.post("")
def upload(v: Asked) -> Response:
    return v.act(lambda: keep(v, find(v.text("form"), KINDS, "kind"), "/files"), lambda: page(v))


@router.post("/delete")
def delete(v: Asked) -> Response:
    def change() -> Done:
        v.campaign.files.delete(v.text("kind"), v.raw("name"))
        return Done("/files", [f"Removed {v.text('name')}."])

    return v.act(change, lambda: page(v))


@router.get("/download")
def download(v: Asked) -> Response:
    """A stored file, an example party, or a pack that copies a system's tables."""
    kind, name = v.text("kind"), v.raw("name")
    if kind == "tables":
        name, data = f"{name}-house-rules.toml", new_pack(name).encode()
    elif kind == "party" and name in example_parties():
        name, data = f"{name}.toml", v.site.party(name)
    else:
        data = v.campaign.files.get(kind, name)
    return as_file(Download(name, "application/octet-stream", data))
