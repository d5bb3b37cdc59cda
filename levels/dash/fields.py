"""Picks a few keys out of very many records, several times quicker than `keys_of` on each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_LETTERS_AT_ONCE = 1 << 18  # few enough to stay in the processor's cache, and to let the window's thread in between
_LONGEST_KEY = 3


class Field(NamedTuple):
    """One key's values, in the records that have it."""

    key: str
    numbers: NDArray[np.intp]  # positions in the list of records
    values: list[str]


def fields_in(records: list[str], keys: Sequence[str]) -> Iterator[Field]:
    """Yields each key once for every batch of records. A record that repeats a key is listed each time, in order."""
    lengths = np.fromiter(map(len, records), np.intp, len(records)) + 1  # with the comma that will follow each
    batches = np.cumsum(lengths) // _LETTERS_AT_ONCE
    firsts = np.flatnonzero(np.diff(batches, prepend=-1)).tolist()
    for first, end in pairwise([*firsts, len(records)]):
        for field in _fields_in_batch(records[first:end], lengths[first:end], keys):
            yield field._replace(numbers=field.numbers + first)


def _fields_in_batch(records: list[str], lengths: NDArray[np.intp], keys: Sequence[str]) -> Iterator[Field]:
    """A word is what stands between two commas. In each record, the words are a key and its value by turns."""
    text = ",".join(records) + ","
    letters = np.frombuffer(text.encode("ascii", "replace"), np.uint8)  # one byte for each character
    word_ends = np.flatnonzero(letters == ord(","))
    word_starts = np.concatenate([[0], word_ends[:-1] + 1])

    first_words = word_starts.searchsorted(np.cumsum(lengths) - lengths)
    pair_counts = np.diff(first_words, append=len(word_starts)) // 2
    owners = np.repeat(np.arange(len(records)), pair_counts)
    earlier_pairs = np.cumsum(pair_counts) - pair_counts
    key_words = first_words[owners] + 2 * (np.arange(len(owners)) - earlier_pairs[owners])

    codes = _codes(letters, word_starts[key_words], word_ends[key_words])
    for key in keys:
        pairs = np.flatnonzero(codes == _code(key))
        value_words = key_words[pairs] + 1
        spans = zip(word_starts[value_words].tolist(), word_ends[value_words].tolist(), strict=True)
        yield Field(key, owners[pairs], [text[start:end] for start, end in spans])


def _code(key: str) -> int:
    """A key as one number: its length, followed by its letters."""
    assert len(key) <= _LONGEST_KEY
    return int.from_bytes(bytes([len(key)]) + key.encode().ljust(_LONGEST_KEY, b"\0"))


def _codes(letters: NDArray[np.uint8], starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.int64]:
    """The `_code` of each word."""
    lengths = ends - starts
    codes = lengths.astype(np.int64)
    for place in range(_LONGEST_KEY):
        codes = codes << 8 | letters.take(starts + place, mode="clip") * (place < lengths)
    return codes
