"""An article's text, with its picks marked and the other sentences shaded by score."""

from collections.abc import Iterator, Mapping, Sequence

from graphsum.documents import SUPPLIED
from graphsum.messages import counted
from graphsum.report import labels
from graphsum.report.contents import Article, Line, Sentence
from graphsum.report.markup import Content, Html, tag
from graphsum.text.joining import separator_after

SHADES = 4


def article_section(article: Article, numbers: Mapping[int, int]) -> Html:
    """`numbers` gives the number of each of the story's articles, by document id."""
    member = article.member
    original = numbers.get(member.copy_of or 0)
    heading = tag(
        "header",
        tag("h3", number_badge(article), labels.written_in(member.lang, "span", labels.title_of(article))),
        labels.facts(
            labels.date_of(article),
            labels.address_of(article),
            labels.written_in("en", "span", member.name) if member.title else None,
            f"{article.picks:,} of {counted(member.sentences, 'sentence')} picked",
            None
            if member.copy_of is None
            else f"a copy of {f'article {original}' if original else 'another'}",
            None if article.passes else "outside the filters, but cited",
            _translators(article),
        ),
    )
    return tag("article", heading, _body(article), id=labels.article_anchor(article))


def number_badge(article: Article) -> Html:
    return tag("span.number", str(article.number))


def _translators(article: Article) -> Html | None:
    names = {line.translation.translator or "" for line in article.lines if line.translation}
    machines = ", ".join(sorted(names - {SUPPLIED}))
    return tag("span.caution", f"Machine translation by {machines}") if machines else None


def _body(article: Article) -> Iterator[Html]:
    shades = _shades([line for line in article.lines if not line.pick])

    def sentence(line: Line, side: Sentence) -> Content:
        element = "mark" if line.pick else f"span.shade-{shades.get(side.id, 0)}"
        anchor, hint = labels.sentence_anchor(side.id), _hint(line, side)
        return labels.written_in(side.lang, element, side.text, id=anchor, title=hint)

    expected = 0
    for block in _blocks(article.lines):
        yield from _gap(block[0].position - expected)
        expected = block[-1].position + 1
        if block[0].translation:
            yield tag("div.pair", (tag("p", sentence(block[0], side)) for side in block[0].sides))
        else:
            yield tag("p", ([sentence(s, s.original), separator_after(s.original.text)] for s in block))
    yield from _gap(article.member.sentences - expected)


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    """Paragraphs. A translated sentence has a row to itself, to stay level with its translation."""
    blocks: list[list[Line]] = []
    for line in lines:
        follows = blocks and blocks[-1][-1].position + 1 == line.position
        if follows and not line.starts_paragraph and not line.translation:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _gap(sentences: int) -> Iterator[Html]:
    if sentences:
        yield tag("p.gap", f"{counted(sentences, 'sentence')} left out")


def _shades(lines: Sequence[Line]) -> dict[int, int]:
    """By sentence id: from 0 for the lowest score in a language, to `SHADES` for the highest."""
    shades: dict[int, int] = {}
    for lang in ("en", "zh"):
        sides = (side for line in lines for side in line.sides if side.lang == lang)
        scores = {side.id: side.score for side in sides if side.score is not None}
        low, high = min(scores.values(), default=0), max(scores.values(), default=0)
        if high > low:
            shades |= {id_: round(SHADES * (score - low) / (high - low)) for id_, score in scores.items()}
    return shades


def _hint(line: Line, side: Sentence) -> str:
    pick = f"pick {line.pick}, " if line.pick else ""
    score = "" if side.score is None else f"score {side.score:.3g}, rank {side.rank}, "
    return f"{pick}{score}id {side.id}"
