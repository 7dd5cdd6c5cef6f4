"""The sentences of the candidate articles, and which of a question's words stand in and around each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from graphsum.model.arrays import Bools, Floats, Ints
from graphsum.model.documents import Article
from graphsum.retrieval.candidates import Candidates
from graphsum.retrieval.matching import LOOSE, Matcher, Places, find_words
from graphsum.retrieval.namesakes import full_names, has_namesake
from graphsum.retrieval.nearness import in_talk, nearness, presence
from graphsum.retrieval.speakers import named_speakers
from graphsum.text.languages import PAIRED
from graphsum.text.prose import Kind
from graphsum.text.questions import Question
from graphsum.text.sentences import Sentences
from graphsum.text.tokens import Tokens, tokenise
from graphsum.text.weights import Background, profiles_of
from graphsum.text.words import Segmenter
from graphsum.translation.dictionary import Dictionary

_NAME_WEIGHT = 1.3
# What an article has of a word that only other reports of its event have in their headline or lead.
_BORROWED = 0.8
_LEAD_SENTENCES = 2
_NEARLY = 0.75
# Likeness rises from this cosine over this span, to a little less than the word itself.
_UNLIKE, _SPAN, _AT_BEST = 0.15, 0.6, 0.9
_POSITION, _LEAD_BONUS, _WORDLESS = 0.1, 1.5, 0.3


class Passages:
    """Rows are the sentences of all the articles. Arrays by word follow the question's words."""

    def __init__(
        self,
        question: Question,
        articles: Sequence[Article],
        found: Candidates,
        groups: Mapping[int, tuple[int, int]],
        translations: Mapping[int, str],
        dictionary: Dictionary,
    ) -> None:
        """`groups` has the event and story of placed documents. `translations` go by sentence id."""
        self.question, self.articles, self.dictionary = question, articles, dictionary
        self.store_size, self.is_known = found.store_size, found.is_known
        # The second word of a name says little that the first did not.
        sizes = Counter(asked.name for asked in question.words)
        self.weights = found.rarity * [
            a.weight * (1 if a.name is None else _NAME_WEIGHT / sizes[a.name] ** 0.5) for a in question.words
        ]
        self.shares: Floats = self.weights / self.weights.sum()
        self.is_telling = np.array([not asked.is_framing for asked in question.words], bool)
        self.is_name = np.array([asked.name is not None for asked in question.words], bool)
        self.is_foreign = np.array([a.lang in PAIRED and a.lang != question.lang for a in articles])
        self.sentences = read = Sentences.of(articles, Segmenter())
        self.offsets, self.owners, self.texts, self.kinds = read.offsets, read.owners, read.texts, read.kinds
        self.size = len(self.owners)
        self.positions = np.arange(self.size) - self.offsets[self.owners]
        parts = [part for article in articles for part in article.parts]
        self.is_spoken: Bools = np.array([part.speaker is not None for part in parts])
        self.events, self.stories = np.array([groups.get(a.id, (-a.id, -a.id)) for a in articles]).T

        self.terms: Ints = np.bincount(read.tokens.content()[0], minlength=self.size)
        matcher = Matcher(read.tokens, read.langs)
        self.places = [matcher.places(asked, loosely=True) for asked in question.words]
        self.vectors, self.cosines = matcher.vectors, matcher.cosines(question)
        """By word of the articles; and by word of the question and that."""
        is_foreign = self.is_foreign.repeat(np.diff(read.word_offsets))
        self.places = matcher.with_near_words(question, self.places, self.cosines, is_foreign)
        if len(words := np.flatnonzero(is_foreign & ~read.tokens.vocabulary.is_stop)):
            self.places = matcher.with_meanings(question, self.places, words, dictionary)
        self._drop_namesakes()
        self.held = matcher.by_text(self.places)
        self.in_titles = find_words(question, read.titles, read.langs)
        for own, asked in zip(self.in_titles, question.words, strict=True):
            if asked.word.isdigit():
                own[[(article.date or "")[:4] == asked.word for article in articles]] = 1
        ids = (id_ for article in articles for id_ in article.sentence_ids)
        self._also_match({row: translations[id_] for row, id_ in enumerate(ids) if id_ in translations})
        self.is_by_named, self.is_naming = named_speakers(question, [part.speaker for part in parts])
        self.held[self.is_naming] = np.maximum(self.held[self.is_naming], self.is_by_named)

        self.before: Floats = np.roll(self.held, 1, axis=1) * (self.positions > 0)

        self.in_articles: Floats = np.maximum(self.best_of_articles(self.held), self.in_titles)
        in_leads = np.maximum(self.best_of_articles(self.held * self.is_lead), self.in_titles)
        is_same_event = self.events[:, None] == self.events
        borrowed = _BORROWED * (in_leads[:, :, None] * is_same_event).max(axis=1)
        self.in_headings: Floats = np.maximum(in_leads, borrowed)
        """By word and article: whether it is what the article, or its event, is about."""
        self._in_context = np.maximum(self.in_titles, borrowed * (in_leads == 0))
        self.near = presence(self.held, self._in_context, self.owners)

    @cached_property
    def alike(self) -> Floats:
        """By word and sentence, from 0 to 1: the word itself, or how like it the nearest in meaning is."""
        return self._likeness(self.sentences.tokens, self.held, self.is_foreign[self.owners])

    @cached_property
    def alike_in_headings(self) -> Floats:
        """The same by word and article, for its title and lead."""
        in_leads = self.best_of_articles(self.alike * self.is_lead)
        return np.maximum(in_leads, self._likeness(self.sentences.titles, self.in_headings, self.is_foreign))

    def _likeness(self, tokens: Tokens, held: Floats, is_foreign: Bools) -> Floats:
        best, is_filled = np.zeros(held.shape), tokens.lengths > 0
        if is_filled.any():
            cosines = self.cosines[:, tokens.word_ids]
            best[:, is_filled] = np.maximum.reduceat(cosines, tokens.offsets[:-1][is_filled], axis=1)
        likeness = _AT_BEST * ((best - _UNLIKE) / _SPAN).clip(0, 1)
        alike: Floats = np.maximum(held, likeness * (is_foreign | ~self.is_name[:, None]))
        return alike

    def article_of(self, row: int) -> Article:
        return self.articles[int(self.owners[row])]

    def id_of(self, row: int) -> int:
        return self.article_of(row).sentence_ids[int(self.positions[row])]

    def with_title(self, row: int) -> str:
        title = self.article_of(row).title
        return f"{title}: {self.texts[row]}" if title else self.texts[row]

    @cached_property
    def is_lead(self) -> Bools:
        is_prose = self.kinds < Kind.FRAGMENT
        before = is_prose.cumsum() - is_prose
        is_lead: Bools = before - before[self.offsets[self.owners]] < _LEAD_SENTENCES
        return is_lead

    @cached_property
    def background(self) -> Background:
        """Terms weigh by how rare they are among these articles, which takes no pass over the store."""
        return Background.count(profiles_of(self.sentences), self.size)

    def lacks_every_name(self, row: int) -> bool:
        """Whether a short question names someone, and the row's article has none of those it names."""
        names, owner = np.array([asked.name or 0 for asked in self.question.words]), self.owners[row]
        rarest = [
            np.where(names == name, self.weights, 0).argmax() for name in np.unique(names[self.is_name])
        ]
        # Across languages, a name may be there in a spelling that the dictionary lacks.
        is_telling = bool(rarest) and self.question.is_short and not self.is_foreign[owner]
        return is_telling and not (self.in_articles + self.in_headings)[rarest, owner].any()

    def is_talk(self, row: int) -> bool:
        """Whether it is in a transcript, where no one sentence answers."""
        return bool(in_talk(self.offsets, self.is_spoken)[self.owners[row]])

    def relevance(self) -> Floats:
        """Per sentence, to a summary. With no word of the question, all are alike."""
        # Loose matches help the ranker, which has learnt their worth. Here they would only blur the subject.
        held = self.held * ((self.held > LOOSE) | self.is_foreign[self.owners])
        near = nearness(self.question, self.articles, held, self._in_context, self.weights, self.terms)
        relevance: Floats = (near if near.any() else 1) / (1 + self.positions * ~self.is_spoken) ** _POSITION
        if self.question.is_short and len(self.articles) > 1 and (held[self.is_telling] * relevance).any():
            # Out of its article, a sentence must show by itself what it has to do with the question.
            own = self.shares @ held
            # And its article must have about as much of the question as any.
            whole = self.shares @ self.in_articles
            relevance *= (whole >= _NEARLY * whole.max())[self.owners]
            relevance *= (_WORDLESS + own) ** 2 * np.where(self.is_lead, _LEAD_BONUS, 1)
        return relevance

    def best_of_articles(self, by_row: Floats) -> Floats:
        best: Floats = np.maximum.reduceat(by_row, self.offsets[:-1], axis=-1)
        return best

    def _drop_namesakes(self) -> None:
        rows = self.sentences.tokens.rows
        for name in full_names(self.question):
            words = [self.question.words[at].word for at in name]
            for owner in np.unique(self.owners[rows[self.places[name[-1]].tokens]]).tolist():
                article = self.articles[owner]
                if has_namesake([article.title or "", *article.sentences], words):
                    for at in name:
                        tokens, strengths = self.places[at]
                        is_kept = self.owners[rows[tokens]] != owner
                        self.places[at] = Places(tokens[is_kept], strengths[is_kept])

    def _also_match(self, by_row: Mapping[int, str]) -> None:
        rows, texts = list(by_row), list(by_row.values())
        if rows:
            tokens = tokenise(texts, ["en"] * len(texts), Segmenter())
            self.held[:, rows] = np.maximum(self.held[:, rows], find_words(self.question, tokens, ["en"]))
