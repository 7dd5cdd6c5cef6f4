"""Summary-level longest common subsequences, plain and weighted (Lin, "ROUGE", 2004).

Where several subsequences are equally good the choice affects the score, so ties break as in ROUGE-1.5.5.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import chain, pairwise
from operator import or_

Tokens = tuple[str, ...]

# Two marks that equal no token, nor each other.
_REFERENCE_GAP = " "
_CANDIDATE_GAP = ""


def union_lcs(reference: Sequence[Tokens], candidate: Sequence[Tokens], exponent: float) -> float:
    """The weight of the reference tokens that lie on a best subsequence with some candidate sentence.

    A run of `k` neighbouring tokens weighs `k ** exponent`. A candidate token is credited once at most.
    """
    unspent = Counter(chain.from_iterable(candidate))
    alignments = [_alignment(tuple(reference), sentence, exponent) for sentence in candidate]
    total = 0.0
    for sentence, *parts in zip(reference, *alignments, strict=True):
        matched = reduce(or_, parts, 0)
        run = 0
        for position, token in enumerate(sentence):
            # As in ROUGE-1.5.5, a spent token neither ends a weighted run nor banks it.
            if matched >> position & 1 and unspent[token]:
                unspent[token] -= 1
                run += 1
                if exponent == 1 or not matched >> (position + 1) & 1:
                    total += run**exponent
                    run = 0
    return total


@lru_cache(maxsize=1 << 15)  # extractive runs over one corpus pick many of the same sentences
def _alignment(reference: tuple[Tokens, ...], candidate: Tokens, exponent: float) -> tuple[int, ...]:
    """For each reference sentence, a bit for each position on its best subsequence with the candidate."""
    if exponent == 1:
        return tuple(_longest_subsequence(sentence, candidate) for sentence in reference)
    # Without a common pair of neighbours every run has length 1, and the weights change nothing.
    neighbours = set(pairwise(candidate))
    return tuple(
        plain
        if neighbours.isdisjoint(pairwise(sentence))
        else _weighted_subsequence(sentence, candidate, exponent)
        for sentence, plain in zip(reference, _alignment(reference, candidate, 1), strict=True)
    )


def _weighted_subsequence(reference: Tokens, candidate: Tokens, exponent: float) -> int:
    shared = set(reference).intersection(candidate)
    positions, rows = _condense(reference, shared, _REFERENCE_GAP)
    _, columns = _condense(candidate, shared, _CANDIDATE_GAP)
    return sum(1 << positions[row] for row in _heaviest_subsequence(rows, columns, exponent))


@lru_cache(maxsize=1024)
def _position_bits(tokens: Tokens) -> dict[str, int]:
    bits: dict[str, int] = {}
    for position, token in enumerate(tokens):
        bits[token] = bits.get(token, 0) | 1 << position
    return bits


def _longest_subsequence(reference: Tokens, candidate: Tokens) -> int:
    """A bit for each reference position on a longest common subsequence.

    A column of the usual table is one integer, with a bit set in each row where the length does not grow.
    """
    matches = list(map(_position_bits(reference).get, candidate))
    flat = -1
    stops = []
    for match in matches:
        if match:
            gained = flat & match
            flat = (flat + gained) | (flat - gained)
            stops.append(~flat | match)
        else:
            stops.append(~flat)

    # Walking back, climb each column to its first match or growth, then move one column left.
    matched = 0
    open_rows = (1 << len(reference)) - 1
    for match, stop in zip(reversed(matches), reversed(stops), strict=True):
        row = (stop & open_rows).bit_length()
        if not row:
            break
        if match and match >> (row - 1) & 1:
            row -= 1
            matched |= 1 << row
        open_rows = (1 << row) - 1
    return matched


def _condense(tokens: Tokens, shared: set[str], gap: str) -> tuple[list[int], list[str]]:
    """Shrink each stretch of unshared tokens to one gap: the alignment is the same, its table far smaller."""
    positions, kept = [], []
    in_gap = True
    for position, token in enumerate(tokens):
        if token in shared:
            in_gap = False
        elif in_gap:
            continue
        else:
            in_gap = True
        positions.append(position)
        kept.append(gap if in_gap else token)
    return positions, kept


def _heaviest_subsequence(rows: list[str], columns: list[str], exponent: float) -> list[int]:
    """The rows on the heaviest common subsequence."""
    table = [[0.0] * (len(columns) + 1)]
    runs: dict[int, int] = {}
    for token in rows:
        above, runs_above = table[-1], runs
        best, weights, runs = 0.0, [0.0], {}
        for column, other in enumerate(columns):
            if token == other:
                run = runs_above.get(column, 0)
                runs[column + 1] = run + 1
                best = above[column] + (run + 1) ** exponent - run**exponent
            elif above[column + 1] > best:
                best = above[column + 1]
            weights.append(best)
        table.append(weights)

    matched = []
    row, column = len(rows), len(columns)
    while row and column:
        if rows[row - 1] == columns[column - 1]:
            row, column = row - 1, column - 1
            matched.append(row)
        elif table[row - 1][column] >= table[row][column - 1]:
            row -= 1
        else:
            column -= 1
    return matched
