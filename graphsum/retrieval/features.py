"""What the ranker knows of a question and of each sentence on its shortlist."""

import re

import numpy as np

from graphsum.model.arrays import Floats, Ints
from graphsum.model.dates import instant
from graphsum.retrieval.candidates import rarity_of
from graphsum.retrieval.matching import LOOSE
from graphsum.retrieval.passages import Passages
from graphsum.retrieval.proximity import Grid, Named, share_of
from graphsum.retrieval.word_vectors import unit, vector_of
from graphsum.text.characters import has_han, normalise
from graphsum.text.languages import WordClass
from graphsum.text.prose import Kind

CAUSE = re.compile(
    r"\b(?:because|due to|owing to|since(?! (?:\d|last|then|(?-i:[A-Z])))|reasons?|caus\w+|result\w*|in order"
    r"|so that|thanks to|blam\w+|citing|cited|prompt\w+|response to|to (?:avoid|prevent|protest))\b"
    r"|因|由于|为了|导致|所以|缘故|以致",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(?:[Hh]e|[Ss]he|[Ii]ts?|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir|This|These)\b|[他她它其该这此]"
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def rough_features(p: Passages) -> dict[str, Floats]:
    """Quick enough for every sentence of the candidate articles."""
    shares, tokens, heading = p.shares, p.sentences.tokens, p.alike_in_headings[:, p.owners]
    is_figure = tokens.vocabulary.classes[tokens.word_ids] & WordClass.FIGURE.value > 0
    has_figure = np.bincount(tokens.rows, is_figure, p.size) > 0
    return {
        "own": shares @ p.held,
        "alike": shares @ p.alike,
        "passage": shares @ p.near,
        "with_before": shares @ np.maximum(p.held, p.before),
        "with_heading": shares @ np.maximum(p.alike, heading),
        "article": (shares @ p.in_articles)[p.owners],
        "position": np.log1p(p.positions),
        "is_scrap": 1.0 * (p.kinds >= Kind.FRAGMENT),
        "has_figure": 1.0 * has_figure * (p.question.kind in ("figure", "date")),
    }


def features_of(passages: Passages, rows: Ints) -> dict[str, Floats]:
    """By name, a value for each row."""
    grid = Grid(passages, rows)
    groups = _of_question(passages), _of_words(passages, rows), _of_sentence(passages, rows)
    named = (
        *groups,
        _of_meaning(passages, rows),
        _of_wording(passages, rows),
        grid.of_order(),
        grid.of_answer(),
        grid.of_likeness(),
    )
    zeros = np.zeros(len(rows))
    return {name: zeros + value for group in named for name, value in group}


def _of_question(p: Passages) -> Named:
    question = p.question
    for kind in ("figure", "date", "name", "place", "reason"):
        yield f"asks_{kind}", question.kind == kind
    yield "question_words", np.log1p(len(question.words))
    yield "question_rarity", np.log1p(p.weights.sum()) - np.log(rarity_of(p.store_size + 200, np.zeros(1)))
    yield "question_names", p.shares @ p.is_name
    yield "question_unknown", p.shares @ (1 - p.is_known)
    yield "question_deed", question.deed is not None
    yield "question_chinese", question.lang == "zh"
    yield "question_personal", question.is_personal


def _of_words(p: Passages, rows: Ints) -> Named:
    """How much of the question stands where, and how far that is behind the best on the list."""
    owners, own, shares = p.owners[rows], p.held[:, rows], p.shares
    following = (rows + 1).clip(max=p.size - 1)
    after = p.held[:, following] * (p.positions[following] > p.positions[rows])
    before, heading, article = p.before[:, rows], p.in_headings[:, owners], p.in_articles[:, owners]
    has_pronoun = np.array([_PRONOUN.search(p.texts[row]) is not None for row in rows])
    read = np.maximum.reduce([own, before, heading])
    mentions = np.add.reduceat(p.held, p.offsets[:-1], axis=1) + p.in_titles
    sizes = np.diff(p.offsets)
    so_far = (p.held > 0).cumsum(axis=1)
    so_far = so_far[:, rows] - (so_far - (p.held > 0))[:, p.offsets[owners]]
    views = {
        "with_earlier": np.maximum.reduce([own, heading, 0.8 * (so_far > 0) * article]),
        "own": own,
        "with_before": np.maximum(own, before),
        "with_after": np.maximum(own, after),
        "with_heading": np.maximum(own, heading),
        "with_referent": np.maximum(own, np.maximum(before, heading) * has_pronoun * p.is_name[:, None]),
        "passage": p.near[:, rows],
        "article": article,
        "bm25": (mentions / (mentions + 0.4 + 0.8 * sizes / sizes.mean()))[:, owners],
    }
    # A word that all of an article's sentences have tells none of them apart.
    inside = shares[:, None] * rarity_of(sizes[owners], mentions[:, owners].clip(max=sizes[owners]))
    compared = {name: shares @ view for name, view in views.items()} | {
        "own_rare": share_of(shares**2, own),
        "own_local": share_of(shares * rarity_of(p.size, p.held.sum(axis=1)), own),
        "own_in_article": (inside * own).sum(axis=0) / inside.sum(axis=0).clip(1e-9),
        "own_count": share_of(np.ones(len(shares)), own),
        "own_plain": share_of(shares * ~p.is_name, own),
        "article_rare": share_of(shares**2, article),
    }
    for name, values in compared.items():
        yield name, values
        yield f"{name}_behind", values.max() - values
    yield "own_exact", shares @ (own == 1)
    yield "own_loose", shares @ ((own > 0) & (own <= LOOSE))
    yield "own_first_mention", shares @ (own * (so_far == 1))
    yield "own_beyond_heading", shares @ (own * (1 - heading))
    yield "own_known", share_of(shares * p.is_known, own)
    yield "own_matched", np.log1p(own.sum(axis=0))
    yield "before", shares @ before
    yield "title", shares @ p.in_titles[:, owners]
    yield "heading", shares @ heading
    yield "has_pronoun", has_pronoun
    yield "article_rank", np.log1p(owners)
    yield "leads_best_article", p.is_lead[rows] * (compared["bm25"] / compared["bm25"].max().clip(1e-9)) ** 4
    # The ranker makes up for what the dictionary misses. Beside as good an article in the question's own
    # language, that would only favour the other one.
    is_foreign = p.is_foreign[owners]
    at_home = compared["article"][~is_foreign].max(initial=0)
    yield "needs_dictionary", is_foreign & (compared["article"] > at_home)
    is_same = owners[:, None] == owners
    yield "behind_in_article", (is_same * compared["own"]).max(axis=1) - compared["own"]
    yield "ahead_of_other_articles", compared["bm25"] - (~is_same * compared["bm25"]).max(axis=1)
    relative = (shares / shares.max())[:, None]
    for name, view in (("own", own), ("read", read), ("article", article)):
        yield f"{name}_worst_gap", (relative * (1 - view)).max(axis=0)
        yield f"{name}_name_gap", (relative * (1 - view) * p.is_name[:, None]).max(axis=0)
        yield f"{name}_plain_gap", (relative * (1 - view) * ~p.is_name[:, None]).max(axis=0)


def _of_meaning(p: Passages, rows: Ints) -> Named:
    """The same with words of like meaning. A question may reword anything but its names."""
    owners, shares, tokens = p.owners[rows], p.shares, p.sentences.tokens
    own, heading = p.alike[:, rows], p.alike_in_headings[:, owners]
    before = np.roll(p.alike, 1, axis=1)[:, rows] * (p.positions[rows] > 0)
    article = np.maximum(p.best_of_articles(p.alike)[:, owners], heading)
    read = np.maximum.reduce([own, 0.8 * before, 0.9 * heading, 0.6 * article])
    names, plain, even = shares * p.is_name, shares * ~p.is_name, np.sqrt(shares)
    asked = unit(even @ np.array([vector_of(word.word) for word in p.question.words]))
    sums = np.array(
        [p.vectors[tokens.word_ids[slice(*tokens.offsets[row : row + 2])]].sum(0) for row in rows]
    )
    starts = p.sentences.word_offsets[:-1]
    wholes = np.add.reduceat(np.vstack([p.vectors, 0 * asked]), starts)
    fits = p.best_of_articles(even @ np.maximum(p.alike, 0.7 * p.alike_in_headings[:, p.owners])) / even.sum()
    compared = {
        "alike_own": share_of(even, own),
        "alike_plain": share_of(plain, own),
        "alike_read": share_of(even, read),
        "alike_heading": share_of(even, heading),
        "alike_article": share_of(even, article),
        "alike_best_in_article": fits[owners],
        "alike_beyond_heading": even @ (own * (1 - heading)) / even.sum(),
        "names_own": share_of(names, own),
        "names_heading": share_of(names, heading),
        "names_article": share_of(names, article),
        "cosine_own": unit(sums) @ asked,
        "cosine_article": (unit(wholes) @ asked)[owners],
    }
    for name, values in compared.items():
        yield name, values
        yield f"{name}_behind", values.max() - values
    is_same = owners[:, None] == owners
    yield "alike_ahead_of_other_articles", fits[owners] - (~is_same * fits[owners]).max(axis=1)
    for name in ("alike_plain", "cosine_own"):
        yield f"{name}_behind_in_article", (is_same * compared[name]).max(axis=1) - compared[name]
    relative = (shares / shares.max())[:, None]
    for name, view in (("own", own), ("read", read), ("article", article)):
        yield f"alike_{name}_gap", (relative * (1 - view)).max(axis=0)
    yield "alike_lacking", np.log1p(((1 - read) ** 2 * p.is_telling[:, None]).sum(axis=0))
    yield "alike_deed", 0.6 if p.question.deed is None else own[p.question.deed]


def _of_sentence(p: Passages, rows: Ints) -> Named:
    articles = [p.article_of(row) for row in rows]
    yield "length", np.log1p(p.terms[rows])
    yield "position", np.log1p(p.positions[rows])
    yield "is_first", p.positions[rows] == 0
    yield "is_leaning", p.kinds[rows] == Kind.LEANING
    yield "is_awkward", p.kinds[rows] == Kind.AWKWARD
    yield "is_scrap", p.kinds[rows] >= Kind.FRAGMENT
    yield "is_question", np.array([p.texts[row].rstrip("\"”'").endswith(("?", "？")) for row in rows])
    names_day = np.array([p.id_of(row) in p.article_of(row).dates for row in rows])
    yield "gives_day", names_day * (p.question.kind == "date")
    yield "is_foreign", p.is_foreign[p.owners[rows]]
    moments = np.array([instant(article.date).timestamp() for article in articles])
    yield "recency", np.sign(moments[:, None] - moments).mean(axis=1)


def _of_wording(p: Passages, rows: Ints) -> Named:
    """From the text as written, with its stop words, endings and figures."""
    question, texts = p.question, [p.texts[row].lower() for row in rows]
    asked = normalise(question.text).lower()
    for name, size in (("short", 1 if has_han(asked) else 4), ("long", 2 if has_han(asked) else 9)):
        pieces = sorted({asked[at : at + size] for at in range(len(asked) - size + 1)})
        has = np.array([[piece in text for text in texts] for piece in pieces], float).reshape(-1, len(rows))
        shared = share_of(rarity_of(len(rows), has.sum(axis=1)), has)
        yield f"{name}_pieces", shared
        yield f"{name}_pieces_behind", shared.max() - shared
    gives_cause = np.array([CAUSE.search(text) is not None for text in texts])
    yield "gives_reason", gives_cause * (question.kind == "reason")
    following = (rows + 1).clip(max=p.size - 1)
    cause_follows = np.array([CAUSE.search(p.texts[row]) is not None for row in following])
    yield "lacks_reason", (question.kind == "reason") & ~gives_cause & ~cause_follows
    years = set(_YEAR.findall(asked))
    told = [set(_YEAR.findall(text)) for text in texts]
    yield "other_year", np.array([bool(years and own and not years & own) for own in told])
