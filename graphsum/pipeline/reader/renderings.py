"""One rendering of a name or a word in Chinese or in English, or none where it would be a guess."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from graphsum.claims.reading import rarities
from graphsum.model.briefs import Gloss
from graphsum.model.entities import ORGANISATION, PERSON, PLACE
from graphsum.text import cedict
from graphsum.text.characters import has_han, normalise
from graphsum.translation.dictionary import Dictionary, parse_glossary, romanised
from graphsum.translation.names import SPELLING_CHARACTERS

_LONGEST_MEANING, _LONGEST_SPELT, _FEW_WORDS = 3, 3, 3
_ENDINGS = *product(("s", "es", "d", "ed", "ing"), [""]), ("ies", "y"), ("ied", "y"), ("ing", "e")


def gloss_of_name(dictionary: Dictionary, name: str, kind: str) -> str | None:
    """A Chinese person or place that the dictionary lacks is given in pinyin."""
    if not has_han(name):
        return _chinese(dictionary, name, is_name=True)
    name = normalise(name)
    own = parse_glossary(dictionary.glossary).entries.get(name)
    # A place may be listed without its ending, such as 岛 or 县.
    meanings = cedict.glosses(name) or (cedict.glosses(name[:-1]) if kind == PLACE and name[2:] else ())
    if own or meanings:
        return next(iter(own or (meaning for meaning in meanings if meaning[0].isupper())), None)
    # The pinyin of a foreign name is not that name.
    is_chinese = sum(character in SPELLING_CHARACTERS for character in name) < len(name)
    spelt = romanised(name) if is_chinese and kind != ORGANISATION and len(name) <= _LONGEST_SPELT else []
    return next(iter(reversed(spelt) if kind == PERSON else spelt), None)


def gloss_of_keywords(dictionary: Dictionary, headline: str, names: str) -> Iterator[Gloss]:
    """Without the words of `names`, since a part of a name does not mean what it would by itself."""
    in_names = names.casefold() if has_han(headline) else names.casefold().split()
    # Unless most words have a capital, a later one that has is taken for a name.
    later = headline.split()[1:]
    is_cased = 2 * sum(word.islower() for word in later) > len(later)
    words = [
        word
        for word in dict.fromkeys(reading.word for reading in dictionary.read(headline))
        if word.casefold() not in in_names
        and not (
            is_cased and word[0].isupper() and not headline.startswith(word) and word not in _news_words()
        )
    ]
    while words:
        # "Prime minister" is one word in Chinese.
        pair = " ".join(words[:2])
        for phrase in dict.fromkeys([pair, words[0]] if pair.isascii() and pair in headline else words[:1]):
            if text := _gloss_of_word(dictionary, phrase):
                yield Gloss(text, phrase)
                break
        del words[: 2 if phrase != words[0] else 1]


def _gloss_of_word(dictionary: Dictionary, word: str) -> str | None:
    """Its first meaning. A figure needs none, and one character alone has too many."""
    if len(word) < 2 or any(map(str.isdigit, word)):
        return None
    if not has_han(word):
        return _chinese(dictionary, word, is_name=False)
    meanings = parse_glossary(dictionary.glossary).entries.get(word) or cedict.glosses(word)
    return next((meaning for meaning in meanings[:2] if len(meaning.split()) <= _LONGEST_MEANING), None)


@lru_cache(maxsize=2**14)
def _chinese(dictionary: Dictionary, english: str, *, is_name: bool) -> str | None:
    """The glossary's word, else the usual one in news, else one whose own first meaning this is.

    Of several, it takes the commonest in the news. If none is common, a single keyword gets none.
    """
    forms = [english, english.title()] if is_name else _base_forms(english.lower())
    usual = next((_news_words()[form] for form in (english, *forms) if form in _news_words()), None)
    words = dictionary.to_chinese(english) if usual is None or dictionary.glossary else []
    if words and words[0] in parse_glossary(dictionary.glossary).entries:
        return words[0]
    if usual is not None:
        return usual or None
    fitting = [
        word
        for word in words
        if len(word) > 1
        and cedict.is_standard(word)
        and set(forms).intersection(cedict.glosses(word)[: 1 + is_name])
    ]
    if common := [word for word in fitting if word in rarities()]:
        return min(common, key=rarities().__getitem__)
    if is_name or " " in english:
        return max(fitting, key=cedict.uses, default=None)
    return fitting[0] if len(fitting) == 1 and len(words) <= _FEW_WORDS else None


def _base_forms(word: str) -> list[str]:
    """The word, then what it may be an inflection of."""
    stems = [word.removesuffix(ending) + own for ending, own in _ENDINGS if word.endswith(ending)]
    return [word, *stems, *(stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:])]


@cache
def _news_words() -> dict[str, str]:
    """The Chinese for common words of headlines. It is empty where the sense depends on the context."""
    lines = files(__package__).joinpath("news_words.tsv").read_text("utf-8").splitlines()
    return {word: chinese for chinese, *words in (line.split("\t") for line in lines) for word in words}
