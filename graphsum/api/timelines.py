"""`evaluate_timeline`: scores a timeline against references, without a store."""

from typing import Any

from graphsum.model.errors import InputError, OptionError, worded_for_caller
from graphsum.model.timelines import TimelineEvaluation


@worded_for_caller()
def evaluate_timeline(timeline: Any, *references: Any, topic: str | None = None) -> TimelineEvaluation:
    """The F of a timeline's dates, and its aligned ROUGE.

    Each timeline is a `Timeline`, a JSON or JSON Lines file, a mapping from date to text, or a list of days.
    `topic` chooses in a file that has the references of several.
    """
    from graphsum.evaluation.timeline_references import read_timelines
    from graphsum.evaluation.timelines import score_timeline

    if not references:
        raise OptionError("name the reference timelines to score it against")
    own = read_timelines(timeline, topic)
    if len(own) != 1:
        raise InputError(f"one timeline is scored at a time, and that holds {len(own)}")
    theirs = [days for source in references for days in read_timelines(source, topic) if days]
    if not theirs:
        raise InputError("the references have no day")
    return score_timeline(own[0], theirs)
