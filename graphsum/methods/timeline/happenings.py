"""Which sentences tell the same happening, and so which happenings are a story's turns."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from graphsum.methods.timeline.candidates import Candidates, places_in_runs
from graphsum.methods.timeline.developments import cue_hashes
from graphsum.methods.timeline.evidence import NEWS_DAYS, Evidence, rarities_of, unit_vectors
from graphsum.methods.timeline.models import Features, chances_of, logits_of
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, changes, number_keys

# These bound the work.
_FINALISTS, _OF_A_DAY, _WORTH_JUDGING = 240, 10, 0.04
_ALIKE, _YEAR = 0.35, 365.25
_HAN = range(0x4E00, 0xA000)


class Pairs:
    """Each of some ties beside each of some others. Only those with something in common are judged."""

    def __init__(self, evidence: Evidence, ties: Ints, others: Ints) -> None:
        self.evidence, self.ties, self.others = evidence, ties, others
        self.rows, self.other_rows = evidence.rows[ties], evidence.rows[others]
        self.cosines = _products(evidence.vectors[self.rows], evidence.vectors[self.other_rows])
        self.cells = np.nonzero(self.cosines >= _WORTH_JUDGING)

    @cached_property
    def chances(self) -> Floats:
        """By tie and other, that they tell one happening."""
        chances = np.zeros(self.cosines.shape)
        chances[self.cells] = chances_of(logits_of("pairs", self.features()))
        return chances

    def features(self) -> Features:
        """Per cell. None depends on which of the two comes first."""
        evidence, (own, theirs) = self.evidence, self.cells
        ties = np.array([self.ties[own], self.others[theirs]])
        rows, days = evidence.rows[ties], evidence.days[ties]
        owners, is_named, gaps = evidence.owners[rows], evidence.is_named[ties], np.abs(days[0] - days[1])
        articles, other_articles = evidence.owners[self.rows], evidence.owners[self.other_rows]

        def of_rows(vectors: Sparse) -> Floats:
            return _products(vectors[self.rows], vectors[self.other_rows])[self.cells]

        def of_articles(vectors: Sparse) -> Floats:
            return _products(vectors[articles], vectors[other_articles])[self.cells]

        def overlap(terms: Sparse, left: Ints, right: Ints, is_counted: Bools) -> tuple[Floats, Floats]:
            """How many such terms both have, and how many each has alone."""
            lefts, rights = csr_array(terms[left] * is_counted), csr_array(terms[right] * is_counted)
            shared = _products(lefts, rights)[self.cells]
            return shared, np.array([lefts.sum(axis=1)[own], rights.sum(axis=1)[theirs]]) - shared

        def later(values: Floats | Bools) -> Floats:
            return np.where(gaps == 0, values.mean(axis=0), np.where(days[0] > days[1], *values))

        terms, titles = evidence.terms, evidence.title_vectors
        held = np.array(
            [
                _products(evidence.facts[self.rows].power(2), terms[self.other_rows])[self.cells],
                _products(terms[self.rows], evidence.facts[self.other_rows].power(2))[self.cells],
            ]
        )
        in_titles = np.array(
            [
                _products(evidence.facts[self.rows], titles[other_articles])[self.cells],
                _products(titles[articles], evidence.facts[self.other_rows])[self.cells],
            ]
        )
        is_deed = np.isin(evidence.hashes, cue_hashes()["outcome"] + cue_hashes()["step"])
        shared, unshared = overlap(terms, self.rows, self.other_rows, evidence.is_figure)
        deeds, other_deeds = overlap(terms, self.rows, self.other_rows, is_deed)
        words, other_words = overlap(terms, self.rows, self.other_rows, evidence.is_common)
        headed, other_headed = overlap(evidence.in_titles, articles, other_articles, is_deed)
        characters = _characters([evidence.texts[row] for row in (*self.rows, *self.other_rows)])
        of_characters = _products(characters[: len(self.rows)], characters[len(self.rows) :])[self.cells]
        is_chinese, is_lead = (evidence.langs[rows] == "zh").all(axis=0), evidence.is_lead[rows]
        busy = _busy(evidence, days)
        years, cosines, facts = (
            gaps / _YEAR,
            self.cosines[self.cells],
            of_rows(evidence.facts),
        )
        return {
            "cosine": cosines,
            "root_of_cosine": np.sqrt(cosines),
            "facts": facts,
            "root_of_facts": np.sqrt(facts),
            "characters": np.where(is_chinese, of_characters, cosines),
            "most_held": held.max(axis=0),
            "least_held": held.min(axis=0),
            "later_held": later(held),
            "shared_terms": np.log1p(of_rows(terms)),
            "fewest_terms": np.log1p(np.diff(terms.indptr)[rows].min(axis=0)),
            "shared_figures": shared.clip(max=3),
            "other_figures": unshared.min(axis=0).clip(max=2),
            "later_figures": later(unshared).clip(max=2),
            "shared_deeds": deeds.clip(max=3),
            "other_deeds": other_deeds.min(axis=0).clip(max=2),
            "later_deeds": later(other_deeds).clip(max=2),
            "shared_words": np.sqrt(words / (words + other_words.min(axis=0) + 1)),
            "deeds_in_titles": headed.clip(max=2),
            "other_deeds_in_titles": other_headed.min(axis=0).clip(max=1),
            "articles": np.full(len(gaps), np.log1p(min(evidence.is_about.sum(), 75))),
            "titles": of_articles(titles),
            "openings": of_articles(evidence.openings),
            "most_in_title": in_titles.max(axis=0),
            "least_in_title": in_titles.min(axis=0),
            "in_own_titles": evidence.in_title[rows].min(axis=0).clip(max=0.6),
            "later_in_own_title": later(evidence.in_title[rows]).clip(max=0.6),
            "on_subject": evidence.on_subject[rows].min(axis=0),
            "same_article": owners[0] == owners[1],
            "leads": is_lead.sum(axis=0),
            "later_leads": later(is_lead),
            "chinese": is_chinese,
            "same_day": gaps == 0,
            "next_day": gaps == 1,
            "gap": np.log1p(gaps.clip(max=100)),
            "same_date": (gaps > NEWS_DAYS) & (np.abs(years - years.round()) * _YEAR < 1.5),
            "named": is_named.sum(axis=0),
            "later_named": later(is_named),
            "same_named_day": (gaps == 0) & is_named.all(axis=0),
            "other_named_days": (gaps > 0) & is_named.all(axis=0),
            "several_days": (np.bincount(evidence.rows)[rows] > 1).sum(axis=0),
            "look_back": (evidence.delays[ties] > NEWS_DAYS).sum(axis=0),
            "sentences_of_days": np.log1p(busy.min(axis=0).clip(max=100)),
            "busier_day": np.log1p(busy.max(axis=0).clip(max=100)),
            "later_busy": np.log1p(later(busy).clip(max=100)),
        }


class Finalists(NamedTuple):
    """The likeliest of the candidates, each seen beside the others."""

    places: Ints
    """Among the candidates."""
    same: Floats
    """For each two, the chance that they tell one happening."""
    features: Features


def find_finalists(evidence: Evidence, candidates: Candidates) -> Finalists:
    """A busy day must not crowd out the others."""
    logits, days = candidates.logits, evidence.days[candidates.ties]
    order = np.lexsort((-logits, days))
    ranks = places_in_runs(days[order])
    order, ranks = order[ranks < _OF_A_DAY], ranks[ranks < _OF_A_DAY]
    places = np.sort(order[np.argsort(np.log1p(ranks) - logits[order], kind="stable")[:_FINALISTS]])
    ties = candidates.ties[places]
    same = Pairs(evidence, ties, ties).chances
    features = {name: values[places] for name, values in candidates.features.items()}
    features |= _beside_others(evidence, ties, logits[places], same) | _of_retellings(evidence, ties)
    return Finalists(places, same, features)


def _beside_others(evidence: Evidence, ties: Ints, logits: Floats, same: Floats) -> Features:
    """A happening belongs to the day on which its best reports put it, and matters if many tell it."""
    owners, days, chances = evidence.owners[evidence.rows[ties]], evidence.days[ties], chances_of(logits)
    others = same * (owners[:, None] != owners)
    waits, reports = days[:, None] - days, others * chances
    here, earlier, later = ((reports * when).sum(axis=1) for when in (waits == 0, waits > 0, waits < 0))
    named, is_in_print = reports * evidence.is_named[ties], evidence.published[owners] < days[:, None]
    support = np.log1p((others * (waits >= -NEWS_DAYS) * (waits <= 0)).sum(axis=1))
    return {
        "logit": logits,
        "against_the_best": logits - logits.max(),
        "reports_of_the_day": np.log1p(here),
        "reports_of_earlier_days": np.log1p(earlier),
        "reports_of_later_days": np.log1p(later),
        "share_of_its_day": (here + chances) / (here + chances + earlier + later),
        "named_for_the_day": np.log1p((named * (waits == 0)).sum(axis=1)),
        "named_for_another_day": np.log1p((named * (waits != 0)).sum(axis=1)),
        "best_of_an_earlier_day": (reports * (waits > 0)).max(axis=1),
        "best_of_the_day_before": (reports * (waits == 1)).max(axis=1),
        "in_print_before": (others * is_in_print).max(axis=1),
        "best_of_the_day": (reports * (waits == 0)).max(axis=1),
        "support": support,
        "support_against_the_best": support - support.max(),
        "better_on_the_day": ((1 - same) * (waits == 0) * chances).max(axis=1),
    }


def _of_retellings(evidence: Evidence, ties: Ints) -> Features:
    """By cosines with all the articles, and with their titles."""
    rows, days = evidence.rows[ties], evidence.days[ties]
    relevant = np.flatnonzero(evidence.is_relevant)
    owners = evidence.owners[relevant]
    starts = np.flatnonzero(changes(owners))
    articles = owners[starts]
    cosines = _products(evidence.facts[rows], evidence.facts[relevant])
    is_other = articles != evidence.owners[rows, None]
    nearest = np.maximum.reduceat(cosines, starts, axis=1) * is_other
    titled = _products(evidence.facts[rows], evidence.title_vectors[articles])
    waits = evidence.published[articles] - days[:, None]
    retold, stated = ((cosine / _ALIKE - 0.4).clip(0, 1) for cosine in (nearest, titled))
    at_once = (waits >= 0) & (waits <= NEWS_DAYS)
    return {
        "told_before": (nearest * (waits < 0)).max(axis=1),
        "told_earlier_that_day": (nearest * (waits == 0) * (articles < evidence.owners[rows, None])).max(
            axis=1
        ),
        "retold_before": np.log1p((retold * (waits < 0)).sum(axis=1)),
        "retold_at_once": np.log1p((retold * at_once).sum(axis=1)),
        "retold_later": np.log1p((retold * (waits > NEWS_DAYS)).sum(axis=1)),
        "retold_by_share": np.sqrt((retold * (waits >= 0)).sum(axis=1) / ((waits >= 0).sum(axis=1) + 2)),
        "headlines_before": np.log1p((stated * (waits < 0)).sum(axis=1)),
        "headlines_at_once": np.log1p((stated * at_once).sum(axis=1)),
    }


def _products(left: Sparse, right: Sparse) -> Floats:
    products: Floats = (left @ right.T).toarray()
    return products


def _busy(evidence: Evidence, days: Ints) -> Floats:
    """How many of the story's sentences have each day."""
    told = np.sort(evidence.days[evidence.is_relevant[evidence.rows]])
    return 1.0 * (told.searchsorted(days, "right") - told.searchsorted(days))


def _characters(texts: list[str]) -> Sparse:
    """Unit vectors of Chinese characters, by which 批捕 is like 批准逮捕."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), "<u4")
    is_han = (codes >= _HAN.start) & (codes < _HAN.stop)
    rows = np.arange(len(texts)).repeat(list(map(len, texts)))[is_han]
    known, columns = number_keys(codes[is_han])
    held = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(texts), len(known) + 1))
    held.data[:] = 1
    return unit_vectors(held, rarities_of(held))
