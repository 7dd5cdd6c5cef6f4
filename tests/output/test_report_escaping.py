import pytest

MARKUP = "</script></title></svg><img src=x onerror=alert(1)> \"'><b id=planted>&amp;"


def test_markup_in_any_field_is_shown_as_it_was_written(store, visit):
    sentences = [f"Ferries sail {MARKUP}.", "Ferries sail at dawn."]
    record = {"id": MARKUP, "title": MARKUP, "topic": MARKUP, "sentences": sentences, "lang": "en"}
    store.add([{**record, "translations": [f"渡轮起航{MARKUP}。", "渡轮清晨起航。"]}])
    store.rank(method="corank", clustering="given", query=f"ferries {MARKUP}")
    page = visit(store, topic=MARKUP)
    page.click("summary")
    page.fill("#filter", MARKUP)
    assert page.locator("img, #planted").count() == 0
    assert page.locator("script").count() == 1
    assert page.inner_text("h3 [lang]") == MARKUP
    assert page.locator("mark").first.inner_text() == sentences[0]
    assert page.inner_text(".masthead").count(MARKUP) == 2


def test_only_web_addresses_become_links(store, visit):
    urls = ["javascript:alert(1)", " JaVa\tScript:alert(1)", "data:text/html,x", "file:///x", "//example.org"]
    urls.append('https://bank.example@example.org/a"onclick="b')
    store.add([{"id": str(n), "text": f"Ferry {n} sails.", "url": url} for n, url in enumerate(urls)])
    store.rank(method="collab", clustering="one")
    link = visit(store).locator("article a:not([href^='#'])")
    assert link.get_attribute("href") == "https://bank.example@example.org/a%22onclick=%22b"
    assert link.text_content() == "example.org"


def test_the_policy_stops_a_script_that_is_not_the_pages_own(news, browser, tmp_path):
    path = tmp_path / "page.html"
    news.report(path)
    planted = path.read_text("utf-8").replace("<main>", "<main><script>window.planted = 1</script>")
    path.write_text(planted, "utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        assert page.evaluate("window.planted") is None
        assert page.is_visible("#filter")


@pytest.mark.parametrize("control", ["\x1b", "\u202e"])
def test_controls_cannot_disguise_text(store, tmp_path, control):
    store.add([{"title": f"Ferry{control}news", "sentences": [f"The ferry{control}sails."]}])
    store.rank(method="collab")
    store.report(tmp_path / "page.html")
    assert control not in (tmp_path / "page.html").read_text("utf-8")


def test_an_endless_word_neither_fills_nor_widens_the_page(store, visit):
    store.add([{"title": "w" * 50_000, "sentences": ["x" * 50_000, "The ferry sails."]}])
    store.rank(method="collab", sentences=2)
    page = visit(store, device={"viewport": {"width": 320, "height": 640}})
    page.click("summary")
    assert len(page.content()) < 50_000
    assert page.locator("mark").first.inner_text().endswith("[…]")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
