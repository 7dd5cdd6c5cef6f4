"""The features of five logistic models, which `scripts/fit_entries.py` fits and scores.

They give the chance that a title can head an entry, that a sentence can open it, and that another can follow;
and that an article retells an earlier one's main fact, or is about the same matter.
"""

import json
import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache, cached_property, lru_cache
from math import exp, log, log1p, sqrt
from pathlib import Path

import numpy as np

from graphsum.claims.judgement import Judgement
from graphsum.claims.reading import claim_of, is_chinese
from graphsum.model.briefs import WORDS
from graphsum.model.dates import instant
from graphsum.model.documents import Article
from graphsum.text.characters import HAN, lazy_pattern
from graphsum.text.prose import Kind
from graphsum.text.sentences import Sentences

WEIGHTS = Path(__file__).with_name("entries.json")
WORD = "~"
"""It starts the name of each feature that is a word, a character or a part of speech."""
Features = dict[str, float]
Terms = dict[str, float]
"""Each with its rarity."""

_LEADS, _OPENING, _FURTHEST = 10, 3, 12
_LONGEST, _SHORTEST_TITLE, _READ_CHARS = 90, 10, 500
_USUALLY_STATED = 0.6
"""Of an article with no title to speak of, what each sentence is taken to have of it."""
_DAYS = ("weekday", "day")
_NO_LETTER = lazy_pattern(r"\W+")
_TOKEN = lazy_pattern(r"[^\W\d]+|\d+|[^\w\s]")
_CLAUSE = lazy_pattern(r"[，：！？:;]|, | (?=[^ -~])")
_QUOTE = lazy_pattern('["“”「」]')
_GAP = lazy_pattern(rf"[{HAN}] +[{HAN}].* |[|｜_]")
_FORMS = {
    "unfinished": lazy_pattern(r"[^.。!！?？\s\"”’')）][\s\"”’')）]*$"),
    "asks": lazy_pattern(r"[?？]"),
    "exclaims": lazy_pattern(r"[!！]"),
    "has a figure": lazy_pattern(r"\d"),
    "opens on a quotation": lazy_pattern(r"^[\"“‘'`]"),
    "opens in lower case": lazy_pattern(r"^[a-z]"),
    "is an item of a list": lazy_pattern(r"^(?:\d{1,2}[.．、](?!\d)|[一二三四五六七八九][、是])"),
    "names a day": lazy_pattern(r"day\b|\d[日号]|[今昨][日天晚]"),
    "opens on a day": lazy_pattern(r"^\D{0,12}\d{1,4}[年月日]"),
}


@cache
def weights() -> dict[str, Features]:
    found: dict[str, Features] = json.loads(WEIGHTS.read_text("utf-8"))
    return found


def chance(model: str, features: Features) -> float:
    own = weights()[model]
    return 1 / (1 + exp(-sum([own[name] * value for name, value in features.items() if name in own])))


@lru_cache(maxsize=2**12)
def terms_of(text: str) -> Terms:
    """Chinese is cut into words in more ways than one, so its terms are characters and their pairs."""
    found: Terms = {}
    for word in claim_of(text[:_READ_CHARS]).words:
        if is_chinese(word.text):
            pairs = map(str.__add__, word.text, word.text[1:])
            found |= dict.fromkeys([*word.text, *pairs], word.weight / (2 * len(word.text) - 1))
        else:
            found[word.term[:6]] = word.weight
    return found | {str(amount.value): 0.7 for amount in claim_of(text[:_READ_CHARS]).amounts}


@lru_cache(maxsize=2**12)
def names_of(text: str) -> Terms:
    claim = claim_of(text[:_READ_CHARS])
    names = " ".join(claim.words[place].text + " " + claim.words[place].term for place in claim.names)
    return {term: weight for term, weight in terms_of(text).items() if term in names}


def share(terms: Terms, *among: Terms) -> float:
    """How much of the terms' weight the others have between them."""
    others = _together(among)
    held = sum([weight for term, weight in terms.items() if term in others])
    return held / (sum(terms.values()) + 0.1)


def without(terms: Terms, *others: Terms) -> Terms:
    held = _together(others)
    return {term: weight for term, weight in terms.items() if term not in held}


def _together(several: Sequence[Terms]) -> Container[str]:
    return several[0] if len(several) == 1 else set[str]().union(*several)


@lru_cache(maxsize=2**12)
def wording(text: str) -> Features:
    """Its form and its words. Commentary and gossip show in their particles, adverbs and idioms."""
    text, tags = text[:_READ_CHARS], Counter[str]()
    if is_chinese(text):
        import rjieba

        words, parts = zip(*rjieba.tag(text), strict=True)
        tags.update(parts)
        bag = {*words, *text, f"^{text[0]}", f"^{parts[0]}", f"{parts[-2:][0]}$"}
    else:
        words = tuple(_TOKEN.findall(text.lower())) or ("",)
        bag = set(words)
    bag |= {f"^{words[0]}", f"{words[-2:][0]}$"}
    found: Features = {name: float(bool(form.search(text))) for name, form in _FORMS.items()}
    found |= {"base": 1, "Chinese": bool(tags), "open quotation": len(_QUOTE.findall(text)) % 2}
    found |= {f"{WORD}{word}": 3 / sqrt(len(bag) + 5) for word in sorted(bag)}
    return found | {f"{WORD}/{tag}": 3 * sqrt(count / len(words)) for tag, count in tags.items()}


class Page:
    """An article's prose under its title. Rows are those of the `Sentences`."""

    def __init__(self, sentences: Sentences, index: int, article: Article) -> None:
        self.sentences, self.texts = sentences, sentences.texts
        self.title, self.date = article.title or "", article.date
        start, stop = sentences.offsets[index : index + 2]
        self.rows: list[int] = (start + np.flatnonzero(sentences.kinds[start:stop] < Kind.FRAGMENT)).tolist()
        self._run_on = rf"{re.escape(self.title[-_SHORTEST_TITLE:])}(?<=[{HAN}])[{HAN}]"
        self.is_titled = sum(terms_of(self.title).values()) > 1.2

    def is_poor(self, row: int) -> bool:
        """It breaks off as an excerpt does, runs on, is a line of the page, or is the title over again."""
        text = self.texts[row]
        letters, own = _NO_LETTER.sub("", self.title), _NO_LETTER.sub("", text)
        is_long = len(letters.encode()) > 2 * _SHORTEST_TITLE and len(own) >= _SHORTEST_TITLE
        return (
            text.endswith(("...", "…", "…]", "--"))
            or int(self.sentences.facts["words"][row]) > _LONGEST
            or bool(not text.isascii() and _GAP.search(text))
            or (is_long and (own.startswith(letters) or own in letters))
            or (is_long and own[:_SHORTEST_TITLE] in letters and bool(re.search(self._run_on, text)))
        )

    @cached_property
    def is_short(self) -> bool:
        """A whole item that an entry could hold, and no excerpt that breaks off."""
        is_cut = any(self.texts[row].rstrip('"”]').endswith(("...", "…")) for row in self.rows[-1:])
        return not is_cut and int(self.sentences.facts["words"][self.rows].sum()) <= WORDS

    @cached_property
    def openers(self) -> list[int]:
        return [row for row in self.rows[: 2 * _LEADS] if not self.is_poor(row)][:_LEADS]

    @cached_property
    def leads(self) -> dict[int, float]:
        """The chance of each of its first sentences to open an entry well."""
        return {row: chance("lead", self.as_lead(row)) for row in self.openers}

    @cached_property
    def lead(self) -> int | None:
        return max(self.leads, key=self.leads.__getitem__, default=None)

    @cached_property
    def headline(self) -> float:
        """The chance that its title states a happening plainly."""
        return chance("headline", self.as_headline()) if self.is_titled else 1.0

    @cached_property
    def opening(self) -> Terms:
        texts = [
            self.title,
            *(self.texts[row] for row in (*self.openers[:_OPENING], self.lead) if row is not None),
        ]
        return {term: weight for text in texts for term, weight in terms_of(text).items()}

    @cached_property
    def days(self) -> set[tuple[str, str]]:
        """The weekdays and days of the month in its lead, or else in the first sentence that has any."""
        rows = [row for row in (self.lead, *self.openers[:_OPENING]) if row is not None]
        times = (claim_of(self.texts[row][:_READ_CHARS]).times for row in rows)
        return next(filter(None, ({each for each in own if each[0] in _DAYS} for own in times)), set())

    @cached_property
    def stated(self) -> dict[int, float]:
        """How much of the title each of its first sentences has."""
        title = terms_of(self.title)
        return {
            row: share(title, terms_of(self.texts[row])) if self.is_titled else _USUALLY_STATED
            for row in self.openers
        }

    def as_headline(self) -> Features:
        title, opening = self.title, " ".join(self.texts[row] for row in self.openers[:2])
        return (
            wording(title)
            | {f"{WORD}in text {name[1:]}": v for name, v in wording(opening).items() if name[0] == WORD}
            | {f"text {name}": float(bool(form.search(opening))) for name, form in _FORMS.items()}
            | {
                "stated": max(self.stated.values(), default=_USUALLY_STATED),
                "stated first": next(iter(self.stated.values()), _USUALLY_STATED),
                "has a lead": max(self.leads.values(), default=0.5),
                "clauses": min(title.count("，") + title.count(","), 3),
                "long": max(log1p(len(claim_of(title).words)) - 2.3, 0),
                "short": max(1.8 - log1p(len(claim_of(title).words)), 0),
            }
        )

    def as_lead(self, row: int) -> Features:
        text, stated, place = self.texts[row], self.stated[row], self.openers.index(row)
        title, before = terms_of(self.title), self.openers[:place]
        names = names_of(self.title) if self.is_titled and not self.title.istitle() else {}
        is_zh, following = is_chinese(text), self.texts[row + 1] if row + 1 in self.stated else ""
        parts = [terms_of(part) for part in _CLAUSE.split(self.title) if self.is_titled and len(part) > 5]
        clauses = [share(part, terms_of(text)) for part in parts]
        own = {
            "states the title": sqrt(stated),
            "states less than another": stated - max(self.stated.values()),
            "first": place == 0,
            "place": log1p(place),
            "alone": log(self.sentences.chances.alone[row] + 0.05),
        }
        return (
            self._own(row)
            | own
            | {f"{name}, in Chinese": value * is_zh for name, value in own.items()}
            | {
                "lacks the title's figure": any(t[0].isdigit() for t in without(title, terms_of(text))),
                "the least stated clause": min(clauses, default=stated),
                "the most stated clause": max(clauses, default=stated),
                "the next states more": self.stated.get(row + 1, 0) > stated,
                "the next completes it": share(without(title, terms_of(text)), terms_of(following)),
                "stated before": max((self.stated[other] for other in before), default=0),
                "lacks the title's names": (1 - share(names, terms_of(text))) * bool(names),
                "states the title's deed": share(without(title, names), terms_of(text))
                if self.is_titled
                else _USUALLY_STATED,
                "given before": share(terms_of(text), *(terms_of(self.texts[other]) for other in before)),
            }
        )

    def as_sequel(self, row: int, shown: Sequence[int]) -> Features:
        """After the sentences that are shown, of which the first is the lead."""
        terms, title = terms_of(self.texts[row]), terms_of(self.title)
        said = [terms_of(self.texts[other]) for other in shown]
        before = [other for other in self.rows if other < row]
        skipped = [other for other in before if other not in shown]
        is_next = bool(before) and before[-1] in shown
        chances, new = self.sentences.chances, without(terms, title, *said)
        unsaid = sum(new.values()) - sum(without(new, *(terms_of(self.texts[o]) for o in skipped)).values())
        retold = max(share(each, terms) for each in said)
        return self._own(row) | {
            "next": is_next,
            "second": is_next and len(shown) == 1,
            "distance": log1p(min(sum(other > shown[0] for other in before), _FURTHEST)),
            "shown": len(shown) - 1,
            "new names": min(sum(without(names_of(self.texts[row]), title, *said).values()), 2)
            * (not is_next),
            "new figure": any(term[0].isdigit() for term in new),
            "leans on a gap": chances.leans[row] * (not is_next),
            "needs context after a gap": chances.context[row] * bool(skipped),
            "takes up a gap": min(unsaid, 2),
            "new": log1p(sum(new.values())),
            "new share": 1 - share(terms, title, *said),
            "mostly said": max(share(terms, title, *said) - 0.4, 0),
            "retells": retold,
            "retells much": max(retold - 0.35, 0),
            "on the point": min(sum(terms.values()) - sum(new.values()), 1.5),
            "retells the title": share({t: w for t, w in title.items() if t in said[0]}, terms),
            "completes the title": share(without(title, *said), terms),
        }

    def completes(self, row: int, shown: Sequence[int]) -> bool:
        """It has most of what the title says and the shown sentences lack, and that is no small part."""
        title = terms_of(self.title)
        rest = without(title, *(terms_of(self.texts[other]) for other in shown))
        return self.is_titled and share(title, rest) > 0.35 and share(rest, terms_of(self.texts[row])) > 0.5

    def beside(self, other: "Page", judgement: Judgement) -> Features:
        """How its title and lead stand to those of another article, given the judgement of the two leads."""
        assert self.lead is not None and other.lead is not None
        new, old = self.texts[self.lead], other.texts[other.lead]
        ours, theirs = terms_of(new), terms_of(old)
        title, their_title = terms_of(self.title) or ours, terms_of(other.title) or theirs
        names, their_names = names_of(new), names_of(old)
        days = abs(instant(self.date) - instant(other.date)).days if self.date and other.date else 1
        figures = {amount.value for amount in claim_of(new).amounts if not amount.is_time}
        their_figures = {amount.value for amount in claim_of(f"{old} {other.title}").amounts}
        shares = {
            "title in theirs": share(title, other.opening),
            "title in ours": share(their_title, self.opening),
            "titles": share(title, their_title),
            "lead in theirs": share(ours, other.opening),
            "lead in ours": share(theirs, self.opening),
            "deed in theirs": share(without(title, names), other.opening),
            "deed in ours": share(without(their_title, their_names), self.opening),
            "openings": share(self.opening, other.opening),
            "names in theirs": share(names, other.opening),
            "names in ours": share(their_names, self.opening),
        }
        return {name: 3 * sqrt(value) for name, value in shares.items()} | {
            "base": 1,
            "Chinese": is_chinese(new),
            "a name in common": min(sum(w for t, w in names.items() if t in other.opening), 2),
            "days apart": log1p(max(days - 1, 0)),
            "a day apart": days < 2,
            "days apart, in Chinese": log1p(max(days - 1, 0)) * is_chinese(new),
            "retells": 2 * judgement.retells,
            "unrelated": 2 * judgement.unrelated,
            "another step": judgement.is_another_step,
            "the same deed": min(share(without(title, names, their_names), their_title), 0.5),
            "no deed in common": shares["deed in theirs"] + shares["deed in ours"] < 0.2,
            "untold in the lead": log1p(sum(without(ours, other.opening).values())),
            "the same": 2 * judgement.same,
            "a figure in common": bool(figures & their_figures),
            "a figure dropped": any(term[0].isdigit() for term in without(theirs, self.opening)),
            "untold in the title": len(without(title, other.opening)) / (len(title) + 1),
            "short leads": 10 / (len(ours) + 1),
            "the same day": bool(self.days & other.days),
            "another day": bool(self.days and other.days and not self.days & other.days),
            "another figure": bool(figures - their_figures),
            "looked ahead": other.sentences.chances.preview[other.lead]
            - self.sentences.chances.preview[self.lead],
            "headline": self.headline,
        }

    def _own(self, row: int) -> Features:
        chances, kind = self.sentences.chances, self.sentences.kinds[row]
        words = int(self.sentences.facts["words"][row])
        return wording(self.texts[row]) | {
            "leans": chances.leans[row],
            "needs context": chances.context[row],
            "residue": chances.residue[row],
            "awkward": kind == Kind.AWKWARD,
            "short": max(2.8 - log1p(words), 0),
            "long": max(log1p(words) - 3.7, 0),
        }
