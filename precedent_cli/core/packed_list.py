"""A list for very many plain values, such as the operations of a whole store, in a small part of the memory."""

import marshal
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")

_BYTES_PER_PACK = 100_000


class PackedList(Generic[Item]):
    """Holds dicts, lists, text and numbers, compressed. It only grows, and each pass over it gives fresh copies."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._packs: list[bytes] = []
        self._loose: list[bytes] = []
        self._loose_bytes = 0
        self._length = 0
        self.extend(items)

    def append(self, item: Item) -> None:
        plain_value: Any = item
        self._loose.append(marshal.dumps(plain_value))
        self._loose_bytes += len(self._loose[-1])
        self._length += 1
        if self._loose_bytes >= _BYTES_PER_PACK:
            self._packs.append(zlib.compress(marshal.dumps(self._loose), 1))
            self._loose = []
            self._loose_bytes = 0

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            self.append(item)

    def __iter__(self) -> Iterator[Item]:
        for pack in self._packs:
            yield from map(marshal.loads, marshal.loads(zlib.decompress(pack)))
        yield from map(marshal.loads, self._loose)

    def __len__(self) -> int:
        return self._length

    def __contains__(self, wanted: object) -> bool:
        return any(item == wanted for item in self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PackedList | list) and list(self) == list(other)
