"""Files: sectors, house rules and party files, which are kept in the campaign."""

from pathlib import Path
from urllib.parse import urlencode

from starlette.responses import Response

from lifepath.analysis.party_file import example_parties
from lifepath.api.catalogue import systems
from lifepath.api.packs import copyable, new_pack
from lifepath.api.saved import Download
from lifepath.errors import LifepathError
from lifepath.files import decode
from lifepath.rendering.sheets.bundle import file_stem
from lifepath.text.naming import find
from lifepath.text.quantities import counted
from lifepath.web.file_checks import MOST_PROBLEMS, checked_pack, checked_party
from lifepath.web.forms import blaming
from lifepath.web.life_form import system_chosen
from lifepath.web.pages import pack_editor
from lifepath.web.request import PageRequest, as_file
from lifepath.web.routing import Router
from lifepath.web.server_state import Done
from lifepath.worlds.metadata import Metadata, is_metadata, parse_metadata
from lifepath.worlds.reading import parse_sector
from lifepath.worlds.sector import Sector

KINDS = {each: each for each in ("sector", "pack", "party")}

router = Router("/files")
router.routes += pack_editor.router.routes


def problems_in(sector: Sector) -> list[str]:
    problems = [f"{sector.source}, {each}" for each in sector.problems[:MOST_PROBLEMS]]
    if more := len(sector.problems) - len(problems):
        problems.append(f"There are problems in {counted(more, 'more row')}.")
    return problems


def _sector(_: PageRequest, name: str, data: bytes) -> Done:
    sector = parse_sector(data, name)
    lines = [f"Loaded {counted(len(sector.worlds), 'world')} from {name}.", *problems_in(sector)]
    return Done(f"/law/worlds?{urlencode({'sector': name})}", lines)


def _described(request: PageRequest, name: str, metadata: Metadata) -> str:
    """The loaded sector file that some metadata is of: by its file's name, or else its own."""
    loaded = request.server.names("sector")
    found = [each for each in loaded if Path(each).stem.casefold() == Path(name).stem.casefold()]
    if not found:
        called = {metadata.abbreviation, metadata.titles.get("")} - {""}
        sectors = {each: request.server.sector(each) for each in loaded}
        found = [n for n, s in sectors.items() if s and called & {s.name, s.worlds[0].sector}]
    if len(found) != 1:
        raise LifepathError(
            f"{name} is a sector's metadata, which has names and no worlds. Load the sector file "
            "first, and give the two one name, as in Reft.tab and Reft.xml."
        )
    return found[0]


def _keep_metadata(request: PageRequest, name: str, text: str) -> Done:
    """Its names are written into the stored sector file, so that they go wherever that does."""
    metadata, files = parse_metadata(text, name), request.campaign.files
    sector = _described(request, name, metadata)
    files.put("sector", sector, metadata.added_to(files.get("sector", sector)), overwrite=True)
    subsectors = counted(len(metadata.titles.keys() - {""}), "subsector")
    lines = [f"{name} names {subsectors} of {sector}."]
    return Done(f"/law/worlds?{urlencode({'sector': sector})}", lines)


def keep(request: PageRequest, kind: str) -> Done:
    """Check an upload, and store it."""
    with blaming("file"):
        if not (upload := request.upload("file")):
            raise LifepathError("Choose a file.")
        name, data = upload
        if kind == "sector" and is_metadata(text := decode(data)):
            return _keep_metadata(request, name, text)
        check = {"sector": _sector, "party": checked_party, "pack": checked_pack}[kind]
        done = check(request, name, data)
        files = request.campaign.files
        differs = name in request.server.names(kind) and files.get(kind, name) != data
        if differs and not request.flag("replace"):
            raise LifepathError(f"Another file is called {name}. Tick “Replace”, or rename this.")
        files.put(kind, name, data, overwrite=True)
    return done


def _models() -> dict[str, str]:
    """The entries that a new one is usually copied from: each one's place, and its label."""
    books = copyable()
    return {
        f"{system.name}/{section}/{name}": f"{kind}: {name}"
        for system in systems(chapters=True)
        for section, kind in system.house_rules.models.items()
        for name in books[system.name][section]
    }


@router.get("")
def page(request: PageRequest) -> Response:
    files, examples = request.campaign.files.list(), list(example_parties())
    return request.page("files.html", files=files, examples=examples, models=_models())


@router.get("/new")
def start_pack(request: PageRequest) -> Response:
    """A pack that copies one entry, perhaps under a new name."""
    try:
        place = find(request.text("model"), {each: each for each in _models()}, "entry", "model")
        text = new_pack(*place.split("/"), new_name=request.text("new_name"))
    except LifepathError as error:
        request.error, error.field = error, error.field or "new_name"
        return page(request)
    stem = file_stem(request.text("new_name") or place.rpartition("/")[2])
    if request.flag("edit"):
        return pack_editor.draft(request, f"{stem}.toml", text)
    return as_file(Download(f"{stem}.toml", "application/octet-stream", text.encode()))


@router.get("/setting")
def start_setting(request: PageRequest) -> Response:
    """A pack of one subsector's worlds."""
    subsector = request.text("subsector")
    try:
        sector = request.server.sector(request.text("sector"))
        text = new_pack(system_chosen(request), sector=sector, subsector=subsector)
    except LifepathError as error:
        request.error = error
        return page(request)
    name = f"{file_stem(f'subsector {subsector}')}.toml"
    return as_file(Download(name, "application/octet-stream", text.encode()))


@router.post("")
def upload(request: PageRequest) -> Response:
    return request.act(
        lambda: keep(request, find(request.text("form"), KINDS, "kind")), lambda: page(request)
    )


@router.post("/delete")
def delete(request: PageRequest) -> Response:
    def change() -> Done:
        request.server.table.check_removable(request.text("kind"), request.raw("name"))
        request.campaign.files.delete(request.text("kind"), request.raw("name"))
        return Done("/files", [f"Removed {request.text('name')}."])

    return request.act(change, lambda: page(request))


@router.get("/download")
def download(request: PageRequest) -> Response:
    """A stored file, an example party, or a pack that copies a system's tables."""
    kind, name = request.text("kind"), request.raw("name")
    if kind == "tables":
        name, data = f"{name}-house-rules.toml", new_pack(name).encode()
    elif kind == "party" and name in example_parties():
        name, data = f"{name}.toml", request.server.party(name)
    else:
        data = request.campaign.files.get(kind, name)
    return as_file(Download(name, "application/octet-stream", data))
