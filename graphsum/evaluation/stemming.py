"""Porter's stemmer (1980) as ROUGE-1.5.5 applies it.

No packaged stemmer agrees with that script, which may remove three endings in step 4 where Porter removes
one: it joins `environmental` with `environment`, and `professional` with `profession`.
"""

from functools import lru_cache

_SHORTEST_STEMMED = 4

# In each table a suffix comes before any shorter one that it ends with.
_STEP_2 = {
    "ational": "ate", "fulness": "ful", "iveness": "ive", "ization": "ize", "ousness": "ous",
    "biliti": "ble", "tional": "tion", "alism": "al", "aliti": "al", "ation": "ate", "entli": "ent",
    "iviti": "ive", "ousli": "ous", "alli": "al", "anci": "ance", "ator": "ate", "enci": "ence",
    "izer": "ize", "logi": "log", "bli": "ble", "eli": "e",
}  # fmt: skip
_STEP_3 = {"alize": "al", "ative": "", "icate": "ic", "iciti": "ic", "ical": "ic", "ness": "", "ful": ""}
_STEP_4 = dict.fromkeys((
    "ement", "able", "ance", "ence", "ible", "ant", "ate", "ism", "iti", "ive", "ize", "ous",
    "al", "er", "ic", "ou",
), "")  # fmt: skip

# Common irregular forms, which no suffix rule leads back to their base.
# Each group is a base, then its forms. Forms of three letters or fewer are never stemmed, so are left out.
_IRREGULAR = """
arise arose arisen, be been were, bear bore borne born, beat beaten, become became, begin began begun,
bend bent, bind bound, bite bitten, bleed bled, blow blew blown, break broke broken, breed bred,
bring brought, build built, burn burnt, buy bought, catch caught, choose chose chosen, cling clung,
come came, creep crept, deal dealt, do done, draw drew drawn, drink drank drunk, drive drove driven,
eat eaten, fall fallen, feel felt, fight fought, find found, flee fled, fly flew flown,
forbid forbade forbidden, foresee foresaw foreseen, forget forgot forgotten, forgive forgave forgiven,
freeze froze frozen, get gotten, give gave given, go went gone, grow grew grown, hang hung, hear heard,
hide hidden, hold held, keep kept, know knew known, lay laid, learn learnt, leave left, lend lent,
lie lain lying, lose lost, make made, mean meant, mislead misled, mistake mistook mistaken,
overcome overcame, oversee oversaw overseen, overtake overtook overtaken, overthrow overthrew overthrown,
pay paid, prove proven, rebuild rebuilt, repay repaid, ride rode ridden, ring rang rung, rise rose risen,
say said, see seen, seek sought, sell sold, send sent, shake shook shaken, shine shone, shoot shot,
show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, slay slew slain, sleep slept, slide slid,
speak spoke spoken, speed sped, spend spent, spin spun, spring sprang sprung, stand stood,
steal stole stolen, stick stuck, sting stung, strike struck, swear swore sworn, sweep swept,
swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, think thought,
throw threw thrown, undergo underwent undergone, understand understood, undertake undertook undertaken,
uphold upheld, wake woke woken, wear wore worn, weep wept, withdraw withdrew withdrawn,
withhold withheld, write wrote written, die died dying, tie tied tying, try tried,

analysis analyses, calf calves, child children, crisis crises, criterion criteria, foot feet, goose geese,
half halves, knife knives, life lives, mouse mice, phenomenon phenomena, shelf shelves, thief thieves,
tooth teeth, wife wives, wolf wolves,

bad worse worst, big bigger biggest, good better best
"""
_BASE_FORMS = {form: base for base, *forms in map(str.split, _IRREGULAR.split(",")) for form in forms}


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a lower-case word."""
    if len(word) < _SHORTEST_STEMMED:
        return word
    if word in _BASE_FORMS:
        # ROUGE-1.5.5 takes such bases from WordNet, and does not stem them further.
        return _BASE_FORMS[word]
    word = _without_inflection(word)
    word = _replace_suffix(word, _STEP_2, least_measure=1)
    word = _replace_suffix(word, _STEP_3, least_measure=1)
    return _tidy_ending(_without_derivation(word))


def _shape(word: str) -> str:
    """The word as consonants `c` and vowels `v`; a `y` is a vowel after a consonant."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short_syllable(word: str) -> bool:
    shape = _shape(word)
    return shape.endswith("cvc") and shape.count("v") == 1 and word[-1] not in "wxy"


def _replace_suffix(word: str, replacements: dict[str, str], least_measure: int) -> str:
    for suffix, replacement in replacements.items():
        if word.endswith(suffix):
            base = word.removesuffix(suffix)
            return base + replacement if _measure(base) >= least_measure else word
    return word


def _without_inflection(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif not word.endswith("ss"):
        word = word.removesuffix("s")

    if word.endswith("eed"):
        word = _replace_suffix(word, {"eed": "ee"}, least_measure=1)
    elif word.endswith(("ed", "ing")):
        base = word[:-2] if word.endswith("ed") else word[:-3]
        if "v" in _shape(base):
            word = _restore_spelling(base)

    return word[:-1] + "i" if word.endswith("y") and "v" in _shape(word[:-1]) else word


def _restore_spelling(base: str) -> str:
    """Undo what adding -ed or -ing did: `hop(p)ed`, `hop(e)d`."""
    if base.endswith(("at", "bl", "iz")) or _is_short_syllable(base):
        return base + "e"
    if base.endswith(base[-1] * 2) and base[-1] not in "aeiouylsz":
        return base[:-1]
    return base


def _without_derivation(word: str) -> str:
    word = _replace_suffix(word, _STEP_4, least_measure=2)
    word = _replace_suffix(word, {"ment": ""}, least_measure=2)
    last = "ion" if word.endswith(("sion", "tion")) else "ent"
    return _replace_suffix(word, {last: ""}, least_measure=2)


def _tidy_ending(word: str) -> str:
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short_syllable(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word
