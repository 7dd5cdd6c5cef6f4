"""What tells the days that matter in a story: who names them, how, and how long afterwards."""

import numpy as np

from graphsum.methods.timeline.evidence import NEWS_DAYS, Evidence
from graphsum.model.arrays import Bools, Floats, Ints

_LONG_AFTER = 14


def day_features(evidence: Evidence, days: Ints) -> dict[str, Floats]:
    """For each of some rising days. Each is the logarithm of a count, against the story's highest."""
    rows, delays = evidence.rows, evidence.delays
    owners, named = evidence.owners[rows], evidence.is_named
    is_lead, is_on_subject = evidence.places[rows] < 2, evidence.on_subject[rows] > 0
    places = days.searchsorted(evidence.days).clip(max=len(days) - 1)
    is_counted = (days[places] == evidence.days) & evidence.is_relevant[rows]

    def articles(which: Bools) -> Ints:
        cells = np.unique((places * len(evidence.articles) + owners)[which & is_counted])
        return np.bincount(cells // len(evidence.articles), minlength=len(days))

    def published(days_on: int) -> Ints:
        sought = days + days_on
        return dated.searchsorted(sought, "right") - dated.searchsorted(sought)

    dated = np.sort(evidence.published[evidence.is_about])
    counts = {
        "sentences": np.bincount(places[named & is_counted], minlength=len(days)),
        "named": articles(named),
        "named_on_subject": articles(named & is_on_subject),
        "named_in_lead": articles(named & is_lead),
        "written": articles(evidence.is_written),
        "looked_back_on": articles(named & (delays > NEWS_DAYS)),
        "remembered": articles(named & (delays > _LONG_AFTER)),
        "awaited": articles(delays < 0),
        "news": articles(is_lead & is_on_subject & (delays >= 0) & (delays <= NEWS_DAYS)),
        "published": published(0),
        "published_next": published(1),
        "published_before": published(-1),
    }
    return {name: np.log1p(count) / np.log(2 + count.max()) for name, count in counts.items()}
