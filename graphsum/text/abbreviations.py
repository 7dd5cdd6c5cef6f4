"""What the words around a full stop say about it. All but the sentence openers are in lower case."""

from graphsum.text.stopwords import ENGLISH_STOP_WORDS

_BEFORE_NAME = """
    mr mrs ms mx messrs mme mlle dr drs prof profs rev revd fr msgr hon pres gov govs sen sens rep reps amb
    atty supt insp det gen lt lieut col maj capt cmdr cdr adm brig sgt cpl pvt pfc spc mt e.g i.e cf viz vs v
"""
_BEFORE_NUMBER = """
    no nos fig figs eq eqs vol vols p pp ch chap sec sect art para pt op ref ext tel ver rs prop mar sat sun
"""
_ANYWHERE = """
    inc corp co cos ltd bros assn dept univ inst intl natl govt mfg pty bhd cie jr sr esq ph.d phd st ste ft
    ave blvd rd hwy apt bldg etc al approx appt est esp incl misc asst avg ca ed eds
    chas geo jas thos wm mfrs mgr
    jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri
    oz lb lbs sq yd yr yrs hr hrs min mins
    ariz calif colo conn fla ga kan kans ky md mich minn mo mont neb nev okla tenn va vt wis wyo w.va ont
"""
# Also ordinary words, unless capitalised.
_CAPITALISED = "ala ark del ill ind la mass miss ore pa penn tex wash wed"
_OPENERS = """
    According Asked Earlier Later Last Meanwhile Officials Analysts Police Please Thanks Thank Today Yesterday
    One Two Once Mr Mrs Ms Dr
"""

BEFORE_NAME = frozenset(_BEFORE_NAME.split())
BEFORE_NUMBER = frozenset(_BEFORE_NUMBER.split())
ABBREVIATIONS = frozenset(_ANYWHERE.split())
CAPITALISED_ABBREVIATIONS = frozenset(_CAPITALISED.split())
# Capitalised only at the start of a sentence, so they show that an abbreviation has also ended one.
SENTENCE_OPENERS = frozenset(map(str.capitalize, ENGLISH_STOP_WORDS)).union(_OPENERS.split()) - {
    "May",
    "Will",
    "Under",
    "Mine",
}
