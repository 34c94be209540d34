"""Keeping the words that a batch has over and over."""

from typing import Final, final

from mypy_extensions import i64


@final
class Slot:
    """Where a run of keys leads. Its text is None until one is kept there."""

    def __init__(self) -> None:
        self.text: str | None = None
        self.further: dict[object, Slot] | None = None

    def at(self, key: object) -> "Slot":
        further = self.further
        if further is None:
            further = self.further = {}
        slot = further.get(key)
        if slot is None:
            slot = further[key] = Slot()
        return slot


@final
class Memo:
    """Texts by a run of keys, which is quicker than by a tuple. When full, it starts again."""

    def __init__(self, most: i64) -> None:
        self.start = Slot()
        self._most: Final = most
        self._kept: i64 = 0

    def keep(self, slot: Slot, text: str) -> str:
        slot.text = text
        self._kept += 1
        if self._kept > self._most:
            self.start, self._kept = Slot(), 0
        return text
