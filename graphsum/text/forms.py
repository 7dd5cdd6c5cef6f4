"""The forms of an English word that no stemmer joins, such as won and win, or French and France."""

from graphsum.text.words import term_of

# Each group goes under its first.
_FORMS = """
    say said, tell told, win won, lose lost, find found, take took taken, give gave given, make made,
    hold held, leave left, meet met, pay paid, buy bought, sell sold, send sent, build built, shoot shot,
    fall fell fallen, rise rose risen, begin began begun, become became, see saw seen, go went gone,
    come came, write wrote written, speak spoke spoken, think thought, know knew known, feel felt,
    bring brought, lead led, catch caught, fight fought, flee fled, fly flew flown, sink sank sunk,
    strike struck, steal stole stolen, break broke broken, drive drove driven, grow grew grown, spend spent,
    run ran, hear heard, choose chose chosen, die died dies dying dead death, injure injury, child children,
    woman women, man men, person people, earthquake quake, spokesperson spokesman spokeswoman, center centre,
    defense defence, labor labour, program programme, kilometer kilometre km, US USA America American,
    UK Britain British, China Chinese, France French, Germany German, Japan Japanese, Korea Korean,
    Russia Russian, Ukraine Ukrainian, India Indian, Israel Israeli, Iran Iranian, Iraq Iraqi, Syria Syrian,
    Turkey Turkish, Italy Italian, Spain Spanish, Europe European, Africa African, Asia Asian,
    Canada Canadian, Australia Australian, Mexico Mexican, Brazil Brazilian, Pakistan Pakistani,
    Egypt Egyptian, Palestine Palestinian, Afghanistan Afghan, Indonesia Indonesian, Taiwan Taiwanese,
    Vietnam Vietnamese, Ireland Irish, Scotland Scottish, Wales Welsh, Greece Greek, Sweden Swedish,
    Thailand Thai, Netherlands Dutch, Switzerland Swiss, Denmark Danish, north northern, south southern,
    east eastern, west western, president presidential, economy economic, parliament parliamentary
"""
_GROUPS = {term_of(form): group.split() for group in _FORMS.split(",") for form in group.split()}
BASE_OF = {term: term_of(group[0]) for term, group in _GROUPS.items()}


def forms_of(word: str) -> list[str]:
    """The group of a word or its stem, if it has one."""
    return _GROUPS.get(term_of(word)) or _GROUPS.get(word, [])
