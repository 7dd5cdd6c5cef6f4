"""The page's names for dates, stories, articles and sentences."""

from collections.abc import Sequence

from graphsum.escaping import web_link
from graphsum.report.contents import Article, Story
from graphsum.report.markup import LONGEST_TEXT, Content, Html, clipped, tag
from graphsum.text.languages import LANGUAGES

# Not the locale's, so that a run gives the same page everywhere.
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_LABEL_WORDS = 5
_LONGEST_TITLE = 200


def written_in(lang: str, element: str, text: str, **attributes: str | None) -> Html:
    """Users' words. The filter box searches the elements that have a language, and so not the page's own."""
    return tag(element, clipped(text), lang=lang, **attributes)


def date_range(dates: Sequence[str]) -> Html | None:
    """From the first to the last, with a shared month and year said once: 15–17 Sep 2025."""
    if not dates:
        return None
    first, last = _date_parts(dates[0]), _date_parts(dates[-1])
    if first == last:
        return tag("time", " ".join(first), datetime=dates[0][:10])
    if len(first) == len(last):
        for index in range(1, len(first)):
            if first[index:] == last[index:]:
                first = first[:index]
                break
    dash = "–" if len(first) == 1 else " – "
    return tag("time", " ".join(first), dash, " ".join(last), datetime=dates[0][:10])


def story_labels(story: Story, words: int = _LABEL_WORDS) -> list[tuple[str, str]]:
    """A language and a label, for each language that the story has keywords in."""
    labels = [
        (lang, _label(keywords[:words], LANGUAGES[lang].list_separator))
        for lang, keywords in sorted(story.head.keywords.items())
        if keywords
    ]
    return labels or [(story.articles[0].member.lang, title_of(story.articles[0]))]


def title_of(article: Article) -> str:
    return clipped(article.member.title or article.member.name, _LONGEST_TITLE)


def date_of(article: Article) -> Html | None:
    return date_range([article.member.date] if article.member.date else [])


def address_of(article: Article) -> Html | None:
    """A link to the article on the web, named after its site."""
    link = web_link(article.member.url)
    if link is None or len(link) > LONGEST_TEXT:
        return None
    # What stands before an @ is a user's name, however much it looks like a site's.
    site = link.split("/")[2].split("?")[0].split("#")[0].rpartition("@")[2]
    return tag("a.site", clipped(site.removeprefix("www."), 60), href=link, rel="noreferrer")


def facts(*items: Content) -> Html:
    return tag("p.facts", ([tag("span", item), " "] for item in items if item))


def story_anchor(story: Story) -> str:
    return f"cluster-{story.head.cluster}"


def article_anchor(article: Article) -> str:
    return f"document-{article.member.document_id}"


def sentence_anchor(sentence_id: int) -> str:
    return f"sentence-{sentence_id}"


def _label(keywords: Sequence[str], separator: str) -> str:
    first, *others = (clipped(word, 40) for word in keywords)
    return separator.join([first.capitalize() if first.islower() else first, *others])


def _date_parts(date: str) -> list[str]:
    """The day, month and year, as far as the date has them."""
    year, *rest = date[:10].split("-")
    return [*(day.lstrip("0") for day in rest[1:]), *(_MONTHS[int(month) - 1] for month in rest[:1]), year]
