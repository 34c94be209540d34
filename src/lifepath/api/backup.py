"""A campaign as the bytes of its file."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from lifepath.api.campaign import Campaign
from lifepath.api.saved import Download
from lifepath.campaign.store import drawn_after
from lifepath.campaign.table import without_links
from lifepath.errors import CampaignFileError
from lifepath.files import reading

_MEDIA_TYPE = "application/vnd.sqlite3"


def backup(campaign: Campaign) -> bytes:
    return without_links(campaign._store.contents())


def names() -> Iterator[str]:
    """What today's first backup is called, and then each later one."""
    stem = time.strftime("campaign-%Y-%m-%d")
    yield f"{stem}.sqlite"
    yield from (f"{stem}-{number}.sqlite" for number in count(2))


def download(campaign: Campaign) -> Download:
    return Download(next(names()), _MEDIA_TYPE, backup(campaign))


def download_kept(path: Path) -> Download:
    """A campaign that a restore replaced, byte for byte, since it may be damaged."""
    with reading(path) as file:
        return Download(path.name, _MEDIA_TYPE, file.read())


def restored(campaign: Campaign) -> int:
    """A number that each restore changes. It is 0 while the file cannot be read."""
    try:
        return campaign._store.restored()
    except CampaignFileError:
        return 0


@contextmanager
def resting_on(restore: int | None) -> Iterator[None]:
    """Every change is out of date, unless the campaign is still as `restored` then gave it."""
    token = drawn_after.set(restore)
    try:
        yield
    finally:
        drawn_after.reset(token)


@contextmanager
def refusing(campaign: Campaign, why: str) -> Iterator[None]:
    """If there is a reason, every change fails with it."""
    campaign._store.refusal = why
    try:
        yield
    finally:
        campaign._store.refusal = ""
