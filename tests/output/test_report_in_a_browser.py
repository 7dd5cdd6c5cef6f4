"""The page in a real browser, as a reader uses it."""

import pypdfium2
import pytest

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
IS_UNCOVERED = """element => {
    const box = element.getClientRects()[0];
    return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === element;
}"""


def style(locator, name):
    return locator.first.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def test_each_story_has_a_label_dates_a_source_count_and_its_summary(news, visit):
    stories = visit(news).locator(".story").all()
    for story, summary in zip(stories, news.show(), strict=True):
        assert summary.cluster_keywords[1] in story.locator("h2").inner_text()
        assert f"{summary.cluster_size} source" in story.locator(".facts").first.inner_text()
        assert story.locator("time").first.inner_text().endswith("2025")
        assert story.locator(".summary [lang]").all_inner_texts() == [s.text for s in summary.sentences]
        assert not story.locator("article").first.is_visible()


@pytest.mark.parametrize("run", [1, 2])
def test_exactly_the_picked_sentences_are_marked(news, visit, run):
    marked = visit(news, run=run).locator("mark").evaluate_all("marks => marks.map(mark => mark.id)")
    assert sorted(marked) == sorted(f"sentence-{s.id}" for one in news.show(run=run) for s in one.sentences)


def test_a_run_per_document_leads_with_one_articles_summary_and_says_so(news, visit):
    story = visit(news, run=1).locator(".story").first
    summaries = [[s.text for s in summary.sentences] for summary in news.show(run=1, top=1)]
    assert story.locator(".summary [lang]").all_inner_texts() in summaries
    assert "most central article" in story.inner_text()


def test_a_higher_score_is_never_a_lighter_shade(news, visit):
    spans = visit(news).locator("article").first.locator("[class^=shade-]")
    shades = dict(spans.evaluate_all("spans => spans.map(span => [span.id, span.className])"))
    by_score = news.sql("SELECT 'sentence-' || sentence_id FROM latest_ranked_sentences ORDER BY score")
    ordered = [shades[anchor] for (anchor,) in by_score if anchor in shades]
    assert ordered == sorted(ordered)
    assert (ordered[0], ordered[-1]) == ("shade-0", "shade-4")


@pytest.mark.parametrize("device", [None, PHONE])
def test_a_summary_sentence_leads_to_its_place_and_back(news, visit, device):
    page = visit(news, device=device)
    sentence = news.show()[2].sentences[-1]
    link = page.locator(f".summary a[href='#sentence-{sentence.id}']")
    link.click()
    target = page.locator("mark:target:focus")
    assert target.inner_text() == sentence.text
    assert target.evaluate(IS_UNCOVERED)
    page.go_back()
    expect(link).to_be_in_viewport()


def test_an_address_with_a_sentence_opens_there(news, visit):
    page = visit(news, fragment=f"#sentence-{news.show()[3].sentences[0].id}")
    assert page.locator(":target").evaluate(IS_UNCOVERED)


def test_picks_only_hides_the_other_sentences(news, visit):
    page = visit(news)
    page.click("#open-all")
    page.check("#picked-only")
    assert page.locator("article [class^=shade-]:visible").count() == 0
    assert page.locator("mark:visible").count() == page.locator("mark").count()


def test_the_page_reads_and_opens_without_scripts(news, visit):
    page = visit(news, device={"java_script_enabled": False})
    assert not page.is_visible("#filter")
    page.locator(".story summary").first.click()
    assert page.locator("mark").first.is_visible()


def test_chinese_stands_beside_english_and_under_it_on_a_phone(whales, visit):
    sentence = whales.show()[0].sentences[0]
    wide, narrow = (visit(whales, device=device) for device in (None, PHONE))
    assert wide.locator(".summary .pair").first.locator("[lang]").all_inner_texts() == [
        sentence.original,
        sentence.text,
    ]
    english, chinese = (p.bounding_box() for p in wide.locator(".pair p").all()[:2])
    assert english["y"] == chinese["y"]
    english, chinese = (p.bounding_box() for p in narrow.locator(".pair p").all()[:2])
    assert english["x"] == chinese["x"]
    narrow.tap("summary")
    assert narrow.evaluate("document.documentElement.scrollWidth") == 320
    assert "Machine translation" not in wide.content()


def test_kinds_of_edge_differ_in_pattern_as_well_as_colour(whales, visit):
    page = visit(whales)
    kinds = ("within", "cross", "bridge")
    for name in ("stroke", "strokeDasharray"):
        drawn = [style(page.locator(f".graph .{kind}"), name) for kind in kinds]
        assert len(set(drawn)) == 3
        assert drawn == [style(page.locator(f".legend .{kind}"), name) for kind in kinds]


def test_a_mark_in_the_graph_shows_its_edges_and_leads_to_its_sentence(whales, visit):
    page = visit(whales)
    page.click("summary")
    node = page.locator("[data-node]:has(.picked)").first
    id_ = node.get_attribute("data-node")
    node.hover()
    assert page.locator(".traced").count() == page.locator(f"[data-ends~='{id_}']").count() > 0
    node.click()
    assert page.locator(":target").get_attribute("id") == f"sentence-{id_}"


def test_the_page_follows_a_dark_theme_but_prints_on_white(news, visit):
    page = visit(news, device={"color_scheme": "dark"})
    assert style(page.locator("body"), "backgroundColor") == "rgb(22, 25, 29)"
    page.emulate_media(media="print")
    assert style(page.locator("body"), "backgroundColor") == "rgb(255, 255, 255)"


def test_print_has_the_summaries_and_what_is_open_but_no_controls(news, visit):
    page = visit(news)
    page.locator(".story summary").first.click()
    printed = " ".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf()))
    assert "Nightjar" in printed
    assert "https://meridian-wire.example.org" in printed
    assert printed.count("sentences picked") == news.show()[0].cluster_size
    assert printed.count("<https://") >= 8
    assert "Picks only" not in printed
