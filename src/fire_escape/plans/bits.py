"""Masks with 64 cells a word, on which a pass over a large picture is several times as quick."""

import numpy as np
from numpy.typing import NDArray

from fire_escape.model.masks import Mask

Words = NDArray[np.uint64]
WORD = np.dtype("<u8")


def packed(cells: Mask) -> Words:
    rows, columns = cells.shape
    octets = np.zeros((rows, -(-columns // 64) * 8), np.uint8)
    octets[:, : -(-columns // 8)] = np.packbits(cells, axis=1, bitorder="little")
    return octets.view(WORD)


def unpacked(words: Words, columns: int) -> Mask:
    octets = words.astype(WORD, copy=False).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=columns, bitorder="little").view(bool)


def from_column(words: Words, first: int) -> Words:
    """Moved left, so that rows begin at that column. Their last `first` columns mean nothing.

    >>> unpacked(from_column(packed(np.eye(1, 70, 67, dtype=bool)), 65), 5).astype(int)
    array([[0, 0, 1, 0, 0]])
    """
    whole, part = divmod(first, 64)
    line, moved = words.ravel()[whole:], np.zeros(words.size, np.uint64)
    np.right_shift(line, np.uint64(part), out=moved[: len(line)])
    if part:
        moved[: len(line) - 1] |= line[1:] << np.uint64(64 - part)
    return moved.reshape(words.shape)
