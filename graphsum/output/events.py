"""Events and stories as lines."""

from collections.abc import Iterable
from dataclasses import asdict

from graphsum.model.events import Tracking
from graphsum.model.messages import counted
from graphsum.output.tables import as_json, table_lines


def tracking_lines(tracking: Tracking, format_: str) -> Iterable[str]:
    fields = asdict(tracking)
    if format_ in ("json", "jsonl"):
        return [as_json(fields, indented=format_ == "json")]
    if format_ != "text":
        return table_lines(list(fields), [list(fields.values())], format_)
    if not tracking.documents:
        return ["every document has its event already"]
    return [
        f"placed {counted(tracking.documents, 'document')}; "
        f"events: {tracking.new_events:,} new, {tracking.updated_events:,} updated; "
        f"stories: {tracking.new_stories:,} new, {tracking.updated_stories:,} updated"
    ]
