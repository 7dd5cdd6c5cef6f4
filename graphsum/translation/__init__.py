"""Chinese translations of English sentences: aligned from a supplied text, or made by a model."""

from graphsum.translation.alignment import AlignedSentence, align
from graphsum.translation.translator import DEFAULT_MODEL, Translator, make_translator

__all__ = ["DEFAULT_MODEL", "AlignedSentence", "Translator", "align", "make_translator"]
