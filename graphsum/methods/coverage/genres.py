"""Whether an article is written like news, like a paper or report, or is speech; and what matters in each."""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.model.arrays import Bools, Floats, Ints
from graphsum.model.documents import Article
from graphsum.text.cues import cue
from graphsum.text.languages import WordClass


class Genre(IntEnum):
    NEWS = 0
    """And any other text that shows no sign of being one of the others."""
    PAPER = 1
    TALK = 2


_SPOKEN_SHARE, _FEWEST_SPOKEN = 0.025, 4
_SHORTEST_PAPER = 12
_OWN_SUMMARY = re.compile(r"(?i)[\W\d]*(?:abstract|(?:executive )?summary|key findings|摘\s*要|内容提要)\W*$")
_PAPER_SECTION = re.compile(
    r"(?i)\b(?:introduction|background|method(?:s|ology)?|results|findings|discussion|conclusions?"
    r"|recommendations)\b|引言|方法|结果|结论|建议"
)
_SELF_MENTIONS = (
    "his paper",
    "his study",
    " et al",
    "e propose",
    "e present",
    "e show ",
    "ur results",
    "本文",
)
_FEWEST_SELF_MENTIONS = 3


def find_genres(cluster: Cluster) -> Ints:
    """Per article."""
    tokens = cluster.original.tokens
    bounds = tokens.offsets[cluster.offsets]
    is_spoken = tokens.vocabulary.classes[tokens.word_ids] & WordClass.SPOKEN.value
    spoken = np.diff(is_spoken.nonzero()[0].searchsorted(bounds))
    is_talk = (spoken >= np.maximum(_SPOKEN_SHARE * np.diff(bounds), _FEWEST_SPOKEN)).tolist()
    return np.array(
        [Genre.TALK if talk else _genre(a) for a, talk in zip(cluster.articles, is_talk, strict=True)]
    )


def _genre(article: Article) -> Genre:
    if 2 * sum(part.speaker is not None or part.time is not None for part in article.parts) > len(
        article.parts
    ):
        return Genre.TALK
    if len(article.sentences) < _SHORTEST_PAPER:
        return Genre.NEWS
    sections = {part.section for part in article.parts if part.section}
    if sum(bool(_OWN_SUMMARY.match(name) or _PAPER_SECTION.search(name)) for name in sections) > 1:
        return Genre.PAPER
    text = " ".join(article.sentences)
    return Genre.PAPER if sum(map(text.count, _SELF_MENTIONS)) >= _FEWEST_SELF_MENTIONS else Genre.NEWS


def in_own_summary(article: Article) -> Bools:
    """Which sentences stand in an abstract or an executive summary."""
    names = {name for name in {part.section for part in article.parts} if name and _OWN_SUMMARY.match(name)}
    return np.array([part.section in names for part in article.parts])


def with_cue(name: str, sentences: Sequence[str], among: Bools) -> Floats:
    """1 for each sentence that has it, and 0 for the rest."""
    found, rows = np.zeros(len(sentences)), np.flatnonzero(among).tolist()
    found[rows] = [cue(name).search(sentences[row]) is not None for row in rows]
    return found
