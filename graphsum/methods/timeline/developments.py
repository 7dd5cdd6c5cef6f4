"""Whether a sentence tells a development of its day, by what it and its article hold.

Reactions, comment, background, other stories' news and retellings under a later day are no developments.
"""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files

import numpy as np
from scipy.sparse import csr_array

from graphsum.entities.tagger import find_names
from graphsum.methods.timeline.evidence import NEWS_DAYS, UNDATED, Evidence
from graphsum.methods.timeline.models import Features
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, owners_of, sums
from graphsum.model.entities import KINDS, PERSON
from graphsum.text.characters import lazy_pattern
from graphsum.text.dates.roles import Role
from graphsum.text.tokens import term_hash
from graphsum.text.words import term_of

# Few of the stories that the weights are fitted on have more articles, so no more are counted.
_MANY = 75
_WEEK, _MONTH, _YEAR = 7, 30, 365.25
_NEAREST, _MOST_COMPARED, _ALIKE = 3, 300, 0.2
_IN_THE_TITLE, _SHORTEST_TITLE = 0.12, 8
_IN_TEXT = {
    # A headline or a label has run into the text, or a word is lost.
    "broken": lazy_pattern(r"^[a-z]+ [A-Z]|^\d[.、]|, (?:[A-Z]\.){2}$|\b(?:the|of|into)[,.]|[|\n]"),
    "run_together": lazy_pattern(r"[一-鿿”][ _|]+[一-鿿“-]|[#【】]|\.\.\.|更新至"),
    "date_run_in": lazy_pattern(r"^[^，。\d]{8,}[^\W\d于在间至到自从是年了的报闻网社息]\d+[年月日]"),
    "opens_on_a_date": lazy_pattern(r"^(?:当地时间|北京时间)?\d+[年月日]"),
    "has_a_year": lazy_pattern(r"(?<!\d)(?:19|20)\d\d(?!\d)|[去今同]年"),
    "has_a_month": lazy_pattern(r"\d月(?![\d ])|\d年(?![\d ])"),
    "lately": lazy_pattern(r"\b(?:recently|last (?:week|month|year))\b|近[日期]|日前|最近|这[几两]天"),
    "goes_back": lazy_pattern(r"\b(?:had|ago|since)\b|此前|曾|早在|当时"),
    "points_back": lazy_pattern(r"[该此本][案事]|对此|^(?:The|A|An) [a-z]+ (?:said|also)\b"),
    "only_announces": lazy_pattern(r"(?:进展|动态|消息|关注|热议|热搜|发酵|回应|声明|通报|采访)[。！]$"),
    "exclaims": lazy_pattern(r"[!！?？]"),
    "perfect": lazy_pattern(r"\bha(?:s|ve) (?:been|\w+ed)\b|已"),
    "is_analysis": lazy_pattern(r"\b(?:analysts|traders|dealers) (?:said|say)\b|网友|专家"),
}
# It points to earlier text, announces or withholds news, marks an anniversary or update, has lost a word,
# or has a headline run in.
_FAULT = lazy_pattern(
    r"[上前]述|\baforementioned\b|^(?:不过|但是|而且?|另|于|此外|对此)|(?:进展|动态|消息|发表谈话|专访|采访)[。！]$"
    r"|年前?的今天|更新至|\b(?:the|of|into), |\b(?:no|declined(?: to)?) (?:immediate )?comment\b"
    r"|^[^，。]{8,}(?<![根依数证占])据[^，。]{2,25}(?:报道|通报|消息)"
)
# The present perfect takes no past date, so a date after it belongs to another clause.
_PERFECT = lazy_pattern(r"\bha(?:s|ve) (?:been|\w+ed)\b")
# A date after this is that of a plan, even if the article came out later.
_PLAN = lazy_pattern(r"将[于在会]|按照?计划")
# It has no name and no figure.
_PLAIN = lazy_pattern(r"[A-Z][^A-Z\d]*")
_IN_TITLE = {
    "title_exclaims": lazy_pattern(r"[!！]"),
    "title_asks": lazy_pattern(r"[?？]|TALKING POINT|\bSEEN\b"),
    "title_reports_words": lazy_pattern(r"(?i)\b(?:says?|sees?|comment)\b|称|回应|发声|："),
}


def are_faulty(evidence: Evidence, ties: Ints, features: Features) -> Bools:
    """Faults that are too rare to be fitted, and that no entry may have."""
    has_no_news = features["named"] + features["outcome"] + features["step"] == 0
    # An article's day is that of what it is headed by, and not of its background.
    is_background = (features["lead"] == 0) & (features["in_own_title"] < _IN_THE_TITLE)
    faults: Bools = (is_background & ~names_its_day(evidence, ties)) | (features["date_run_in"] > 0)
    for place, (tie, row) in enumerate(zip(ties, evidence.rows[ties], strict=True)):
        text, article = evidence.texts[row], evidence.articles[evidence.owners[row]]
        faults[place] |= bool(
            _FAULT.search(text)
            or (_PERFECT if evidence.delays[tie] > NEWS_DAYS else _PLAN).search(text, 0, evidence.starts[tie])
            or (has_no_news[place] and _PLAIN.fullmatch(text))
            or (article.lang == "zh" and _runs_on_from(article.title or "", text))
        )
    return faults


def _runs_on_from(title: str, text: str) -> bool:
    """Whether the text starts with the title, or with its last part, and goes on without a stop."""
    shared = title[title.find(text[:_SHORTEST_TITLE]) :]
    return len(shared) >= _SHORTEST_TITLE and text.startswith(shared) and text[len(shared) :][:1].isalnum()


def names_its_day(evidence: Evidence, ties: Ints) -> Bools:
    """Whether the sentence says that it happened then, and not only that it was reported."""
    named: Bools = evidence.is_named[ties] & (evidence.roles[ties] != Role.DATELINE)
    return named


def are_namesakes(evidence: Evidence, ties: Ints, chances: Floats) -> Bools:
    """Whether it tells of another bearer of a surname in the query, and its article never of the main one."""
    rows, found = evidence.rows[ties], np.zeros(len(ties), bool)
    texts = [
        evidence.texts[row] * any(name in evidence.texts[row] for name in evidence.names) for row in rows
    ]
    bearers: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, start, stop, kind in find_names(texts, ["en"] * len(texts)) if any(texts) else ():
        *given, surname = texts[place][start:stop].split()
        if KINDS[kind] == PERSON and given and surname in evidence.names:
            bearers[surname][given[0]].append(place)
    weights = chances * evidence.about[evidence.owners[rows]]
    for own in bearers.values():
        _, main = max((weights[places].sum(), given) for given, places in own.items())
        # Tom may be Thomas.
        for place in (place for given in own if given[0] != main[0] for place in own[given]):
            article = evidence.articles[evidence.owners[rows[place]]]
            found[place] |= not any(main in sentence for sentence in article.sentences)
    return found


def development_features(evidence: Evidence, ties: Ints) -> Features:
    rows = evidence.rows[ties]
    centre = evidence.openings.T @ evidence.is_core
    centre /= np.linalg.norm(centre) + 1e-9
    features = {
        **_of_the_sentence(evidence, rows),
        **_of_the_article(evidence, rows, _against_highest(evidence.openings @ centre)),
        **_of_the_subject(evidence, rows),
        **_of_the_cues(evidence, rows),
        **_of_the_day(evidence, ties),
        **_of_the_terms(evidence, ties),
        "central": _against_highest(evidence.vectors @ centre)[rows],
    }
    return {name: np.zeros(len(rows)) + values for name, values in features.items()}


def _of_the_sentence(evidence: Evidence, rows: Ints) -> dict[str, Floats | Bools]:
    chances, texts = evidence.chances, [evidence.texts[row] for row in rows]
    words = np.bincount(evidence.tokens.content()[0], minlength=len(evidence.texts))
    return {
        "chinese": evidence.langs[rows] == "zh",
        "alone": np.log(chances.alone[rows] + 0.02),
        "leans": chances.leans[rows],
        "context": chances.context[rows],
        "residue": chances.residue[rows],
        "preview": chances.preview[rows],
        "first_sentence": evidence.places[rows] == 0,
        "lead": evidence.is_lead[rows],
        "lacks_a_name": evidence.lacks_a_name[rows],
        "wholly_on_subject": evidence.on_subject[rows] > 0.7,
        "in_own_title": evidence.in_title[rows].clip(max=0.6),
        "stutters": 1 - np.diff(evidence.terms.indptr)[rows] / words[rows].clip(1),
        **{name: np.array([bool(cue.search(text)) for text in texts]) for name, cue in _IN_TEXT.items()},
    }


def _of_the_article(evidence: Evidence, rows: Ints, typical: Floats) -> dict[str, Floats | Bools]:
    """Whether it is on the story, and whether its date can be believed."""
    owners, published, count = evidence.owners[rows], evidence.published, len(evidence.articles)
    own, places = np.unique(owners, return_inverse=True)
    others = np.flatnonzero(evidence.is_about)
    others = others[:: 1 + len(others) // _MOST_COMPARED]
    cosines = (evidence.openings[own] @ evidence.openings[others].T).toarray() * (own[:, None] != others)
    waits, alike = published[own, None] - published[others], (cosines - _ALIKE).clip(0)
    by_tie = evidence.owners[evidence.rows]
    titles = [evidence.articles[owner].title or "" for owner in own]
    of_articles = {
        "akin": np.sort(cosines * evidence.is_core[others], axis=1)[:, -_NEAREST:].sum(axis=1),
        "alike_at_the_time": np.log1p(5 * (alike * (np.abs(waits) <= NEWS_DAYS)).sum(axis=1)),
        "alike_before": np.log1p(5 * (alike * (waits > NEWS_DAYS)).sum(axis=1)),
        "alike_long_before": np.log1p(5 * (alike * (waits > _MONTH)).sum(axis=1)),
        "alike_long_after": np.log1p(5 * (alike * (waits < -_MONTH)).sum(axis=1)),
        "published_around": np.log1p((np.abs(waits) <= _WEEK).sum(axis=1).clip(max=_MANY)),
        "tells_of_later_days": np.log1p(sums(by_tie, evidence.delays < -_MONTH, count)[own]),
        "looks_back": np.log1p(sums(by_tie, evidence.delays > _WEEK, count)[own].clip(max=10)),
        "names_its_day": sums(by_tie, evidence.is_named & (np.abs(evidence.delays) <= 1), count)[own] > 0,
        **{name: np.array([bool(cue.search(title)) for title in titles]) for name, cue in _IN_TITLE.items()},
    }
    return {
        **{name: values[places] for name, values in of_articles.items()},
        "title_on_subject": evidence.title_on_subject[owners],
        "lead_under_the_subject": evidence.title_on_subject[owners] * evidence.is_lead[rows],
        "opening_on_subject": evidence.about[owners],
        "core_article": evidence.is_core[owners],
        "whole_subject": evidence.anywhere[owners] > 0.99,
        "lone_mention": ~evidence.is_about[owners],
        "typical_lead": typical[owners] * evidence.is_lead[rows],
        "typical_article": typical[owners],
    }


def _of_the_subject(evidence: Evidence, rows: Ints) -> dict[str, Floats | Bools]:
    """Not every strike in Brazil is the bank strike. The surest articles are headed by the whole subject."""
    owners, weights, count = evidence.owners[rows], evidence.weights, len(evidence.texts)
    in_rows, in_titles = evidence.held[:, :count].T, evidence.held[:, count:].T
    in_heads = (evidence.by_article(np.flatnonzero(evidence.is_lead)) @ in_rows + in_titles) > 0
    in_all = evidence.by_article(np.arange(count)) @ np.column_stack([in_rows, np.ones(count)])
    headed = (in_heads + in_titles / 2) @ weights
    sure = np.flatnonzero(headed >= 0.8 * headed.max())
    centre = evidence.openings[sure].sum(axis=0)
    is_sure = np.isin(np.arange(len(headed)), sure)
    nearness = (evidence.openings @ centre - is_sure) / (np.linalg.norm(centre) + 1e-9)
    waits = np.abs(
        evidence.published[owners, None] - evidence.published[sure[:: 1 + len(sure) // _MOST_COMPARED]]
    )
    is_held = (in_rows[rows] + in_titles[owners]) > 0
    names, others = weights * evidence.is_name, weights * ~evidence.is_name
    return {
        "head_on_subject": in_heads[owners] @ weights,
        "with_its_title": is_held @ weights,
        "names_lacking": ~is_held @ names / (names.sum() + 1e-9),
        "words_lacking": ~is_held @ others / (others.sum() + 1e-9),
        "title_lacks_names": (1 - in_titles[owners]) @ names / (names.sum() + 1e-9),
        "dwells_on_subject": (in_all[:, :-1] @ weights / (in_all[:, -1] + 1))[owners],
        "sure_article": is_sure[owners],
        "near_the_sure": nearness[owners],
        "wait_for_the_sure": np.log1p(waits.min(axis=1).clip(max=_YEAR)),
        "share_of_the_sure": (waits <= _MONTH).mean(axis=1),
    }


def _of_the_cues(evidence: Evidence, rows: Ints) -> Features:
    features = {}
    for name, hashes in cue_hashes().items():
        for where, texts, own in (
            ("", evidence.tokens, rows),
            ("title_", evidence.titles, evidence.owners[rows]),
        ):
            is_cue = np.isin(texts.vocabulary.hashes, hashes)[texts.word_ids]
            features[where + name] = sums(texts.rows, is_cue, len(texts.lengths))[own]
    return features


@cache
def cue_hashes() -> dict[str, list[int]]:
    classes = tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8"))
    return {name: [term_hash(term_of(word)) for word in words.split()] for name, words in classes.items()}


def _of_the_day(evidence: Evidence, ties: Ints) -> dict[str, Floats | Bools]:
    """How the sentence comes by it, and where it lies in the story."""
    rows, days, delays = evidence.rows[ties], evidence.days[ties], evidence.delays[ties]
    is_dated = evidence.published != UNDATED
    news, core = (
        np.sort(evidence.published[own & is_dated]) for own in (evidence.is_about, evidence.is_core)
    )
    before, after = news.searchsorted(days), len(news) - news.searchsorted(days + 1, "right")
    padded = np.concatenate([[-UNDATED], news, [2 * UNDATED]])
    is_past = evidence.is_named & (evidence.delays >= 0)
    earliest, latest = np.full(len(evidence.texts), UNDATED), np.zeros(len(evidence.texts), int)
    np.minimum.at(earliest, evidence.rows[is_past], evidence.days[is_past])
    np.maximum.at(latest, evidence.rows[is_past], evidence.days[is_past])
    told, busy = np.unique(
        evidence.days[evidence.is_main & evidence.is_relevant[evidence.rows]], return_counts=True
    )
    own, places = np.unique(days, return_inverse=True)
    years = np.abs(own[:, None] - told) / _YEAR
    elsewhen = (busy * ((years > 0.5) & (np.abs(years - years.round()) * _YEAR < 2))).max(axis=1)
    return {
        "chinese_named": evidence.is_named[ties] & (evidence.langs[rows] == "zh"),
        "named_in_opening": evidence.is_named[ties] & (evidence.places[rows] < 2),
        "day_of_a_report": np.isin(evidence.roles[ties], [Role.REPORT, Role.DATELINE]),
        "day_in_a_clause": evidence.roles[ties] >= Role.CLAUSE,
        "named_late": np.log1p(evidence.starts[ties] / 20),
        "delay": np.log1p(delays.clip(max=_YEAR)) / 3,
        "names_the_days_before": (earliest[rows] < days) & (earliest[rows] >= days - _WEEK),
        "names_an_older_day": earliest[rows] < days - _WEEK,
        "names_a_later_day": latest[rows] > days,
        # An anniversary, or a misdated page.
        "busier_in_another_year": np.log1p(elsewhen / busy[told.searchsorted(own)]).clip(max=2)[places],
        "articles": np.log1p(np.array(min(len(news), _MANY))) / 4,
        "articles_of_day": np.log1p((len(news) - before - after).clip(max=_MANY / 5)) / 2,
        "share_before": before / (len(news) + 1),
        "opens_story": before <= len(news) // 20,
        "closes_story": after == 0,
        "before_the_core": np.log1p((core.min(initial=UNDATED) - days).clip(0, 10 * _YEAR) / _WEEK)
        / 2
        * (len(core) > 0),
        "after_the_core": np.log1p((days - core.max(initial=0)).clip(0, _YEAR) / _WEEK) / 2 * (len(core) > 0),
        "after_a_gap": np.log1p((days - padded[before]).clip(max=_YEAR) / _WEEK) / 2 * (before > 0),
    }


def _of_the_terms(evidence: Evidence, ties: Ints) -> Features:
    """A turn brings words into the story and its headlines, which then stay."""
    shares = csr_array(evidence.vectors[evidence.rows[ties]].power(2))
    items = owners_of(shares.indptr)
    days, published = evidence.days[ties][items], np.sort(evidence.published)

    def counts(holders: Sparse, last: Ints) -> Ints:
        """For each term of a tie: how many articles have it before its day, and from then to the last."""
        keys = np.sort(owners_of(holders.indptr) * 2 * UNDATED + evidence.published[holders.indices])
        bounds = np.array([0 * days, days, last + 1]) + shares.indices.astype(int) * 2 * UNDATED
        counted: Ints = np.diff(keys.searchsorted(bounds), axis=0)
        return counted

    def total(values: Floats | Bools) -> Floats:
        return sums(items, shares.data * values, len(ties))

    before, since = counts(evidence.holders, 0 * days + UNDATED)
    earlier = published.searchsorted(days)
    gains = (since - 1).clip(0) / (len(published) - earlier + 1) - before / (earlier + 1)
    titles = csr_array((evidence.title_vectors * evidence.is_about[:, None]).T > 0)
    headed, heading = counts(titles, days + NEWS_DAYS)
    return {
        "lasting_terms": 3 * total(gains.clip(0)),
        "fading_terms": 3 * total((-gains).clip(0)),
        "lone_terms": total(before + since <= 1),
        "new_terms": total(before == 0),
        "in_headlines": total(np.log1p(heading)),
        "new_in_headlines": 3 * total(np.log1p(heading / (1 + headed))),
        "old_in_headlines": total(np.log1p(headed / (1 + heading))),
    }


def _against_highest(values: Floats) -> Floats:
    return values / (float(values.max(initial=0)) + 0.03)
