import csv
import io
import json

import pytest

from graphsum import NotFoundError, OptionError, Store
from graphsum.model.answers import LEAST_CONFIDENCE, SURE_CONFIDENCE
from graphsum.text.questions import read_question
from tests.support import EXAMPLES

TOLL = "How many people died in the ferry fire?"


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    path = tmp_path_factory.mktemp("ask") / "news.db"
    Store(path).ingest(EXAMPLES, jobs=1)
    return Store(path, read_only=True)


def test_a_figure_comes_first_and_is_the_latest(news):
    answer = news.ask(TOLL)
    assert answer.kind == "figure"
    assert "31" in answer.sentences[0].text
    assert "14" not in answer.text


def test_a_date_filter_gives_the_figure_as_it_stood(news):
    assert "14" in news.ask(TOLL, until="2025-11-03").sentences[0].text


@pytest.mark.parametrize(
    ("question", "kind", "wanted"),
    [
        ("Who was arrested over the Solveig Star?", "name", "Piet Hallam"),
        ("When did the barge strike the bridge?", "date", "March 4"),
        ("How many passengers was the Solveig Star carrying?", "figure", "312"),
        ("渡轮火灾死了多少人？", "figure", "31"),
    ],
)
def test_the_sentence_with_the_fact_is_first(news, question, kind, wanted):
    answer = news.ask(question)
    assert (answer.kind, wanted in answer.sentences[0].text) == (kind, True)


def test_every_sentence_on_a_bare_name_is_about_its_bearer(news):
    answer = news.ask("Norlund Lines")
    assert answer.kind == "subject"
    assert len(answer.sentences) > 1
    assert all("Norlund" in sentence.text for sentence in answer.sentences)


def test_an_answer_is_cited_verbatim_within_its_budget_and_without_repeats(news):
    answer = news.ask("Describe what happened in the ferry fire.", words=90)
    assert 40 < len(answer.text.split()) <= 90
    assert len({sentence.text for sentence in answer.sentences}) == len(answer.sentences)
    for sentence in answer.sentences:
        [(text,)] = news.sql("SELECT text FROM documents WHERE name = ?", [sentence.document])
        assert text[sentence.start : sentence.end] == sentence.text
        assert sentence.document.startswith("ferry-fire/")


def test_the_parts_of_each_score_add_up(news):
    for reason in news.ask("What damaged the bridge?").reasons:
        support = reason.support
        parts = support.base, support.within_document, support.cross_document, support.cross_language
        assert sum(parts) == pytest.approx(reason.score)


def test_a_question_finds_what_only_the_other_language_has(news):
    answer = news.ask("Were the Chinese tourists rescued?")
    told = [*answer.sentences, *(s for other in answer.other_languages for s in other.sentences)]
    assert any("中国游客" in sentence.text for sentence in told)


@pytest.mark.parametrize(
    "question",
    [
        "How do I boil an egg?",
        "How many people died in the Palu tsunami?",
        "Angela Merkel",
        "Please tell me more.",
        "???",
        "怎么做红烧肉？",
        '" OR NEAR( \0 \ud800',
    ],
    ids=ascii,
)
def test_it_says_so_where_the_store_holds_no_answer(news, question):
    answer = news.ask(question)
    assert not answer
    assert answer.note


def test_a_named_speaker_is_heard_first(store):
    turns = [
        "Ana: The budget for the roof is far too small to cover the new tiles.",
        "Ben: I think the budget for the roof is generous and should be cut by half.",
        "Ana: We can talk about the garden fence at the next meeting instead.",
        "Ben: The garden fence was painted only last spring by the neighbours.",
    ]
    store.add([{"id": "meeting", "text": "\n".join(turns * 2)}])
    answer = store.ask("What did Ben say about the roof?", document="meeting", sentences=1)
    assert [(s.speaker, "roof" in s.text) for s in answer.sentences] == [("Ben", True)]


def test_a_story_narrows_the_answer_and_nothing_is_written(examples):
    examples.track()
    [story] = [story.id for story in examples.stories(topic="ferry-fire", limit=1)]
    before = examples.path.read_bytes()
    answer = examples.ask("What did the ferry carry?", story=story)
    assert {sentence.document.split("/")[0] for sentence in answer.sentences} == {"ferry-fire"}
    assert examples.path.read_bytes() == before


def test_an_earlier_version_of_a_document_does_not_answer(store):
    for toll in (14, 31):
        store.add([{"id": "a", "text": f"The ferry fire killed {toll} people."}], on_conflict="replace")
    assert store.ask(TOLL).text == "The ferry fire killed 31 people."


def test_wrong_usage(news):
    for question in ("", " ", None, "ferry " * 200):
        with pytest.raises(OptionError):
            news.ask(question)
    for scope in ({"story": 99}, {"document": "nowhere"}):
        with pytest.raises(NotFoundError):
            news.ask(TOLL, **scope)


def test_the_command_prints_each_format(news, cli):
    def printed(question, *more):
        done = cli("ask", question, "--db", news.path, *more)
        assert done.returncode == 0
        return done.stdout

    assert "rises to 31 (2025-11-04, " in printed(TOLL) and "Tuesday =" not in printed(TOLL)
    assert "is pick 1, because it has the figure" in printed(TOLL, "--explain", "--format", "markdown")
    [line] = printed(TOLL, "--format", "jsonl").splitlines()
    assert json.loads(line)["text"] == news.ask(TOLL).text
    assert "31" in next(csv.DictReader(io.StringIO(printed(TOLL, "--format", "csv"))))["text"]
    assert printed("Why do cats purr?").startswith("No answer was found")
    assert printed("Why do cats purr?", "--format", "jsonl") == ""


def dated(*texts):
    return [{"date": f"2024-03-{day:02}", "text": text} for day, text in enumerate(texts, 1)]


@pytest.mark.parametrize(
    ("last", "wanted"),
    [
        ("The Orla flood killed 40 people in the valley, a late dispatch said.", "65"),
        ("Officials revised the Orla flood's toll down, and now say that it killed 40 people.", "revised"),
    ],
)
def test_an_old_figure_that_comes_again_is_the_latest_only_as_a_correction(store, last, wanted):
    store.add(dated("The Orla flood killed 40 people.", "The Orla flood's death toll rose to 65.", last))
    assert wanted in store.ask("How many people died in the Orla flood?").sentences[0].text


def test_a_namesake_is_no_answer(store):
    store.add(dated("Mayor Linda Jackson told Michael Biase that her father died on Monday."))
    assert not store.ask("When did Michael Jackson die?")


def test_a_price_is_that_of_the_deed_asked_about(store):
    store.add(
        dated(
            "Norlund bought Tarrow Ferries for $16 million, the company said.",
            "Kessel sued Norlund and Tarrow Ferries for $90 million. It wants them to pay at once.",
        )
    )
    assert "$16" in store.ask("How much did Norlund pay for Tarrow Ferries?").sentences[0].text


def test_the_framing_words_of_a_query_do_not_lead_a_run(store):
    sentences = [
        "Describe and discuss the main information, the chairman told the committee.",
        "Members spent the morning on other business in the hall.",
        "The roof of the village school leaks whenever it rains.",
    ]
    store.add([{"id": "minutes", "sentences": sentences}])
    store.rank(query="Describe and discuss the main information on the roof.", sentences=1)
    assert store.show()[0].text == sentences[2]


def test_confidence_decides_between_an_answer_the_closest_passages_and_none(news, cli):
    sure, unsure, none = map(
        news.ask, (TOLL, "How many volunteers helped the whales?", "Who won the Tour de France?")
    )
    assert sure.confidence >= SURE_CONFIDENCE > unsure.confidence >= LEAST_CONFIDENCE > none.confidence
    assert [(bool(a), a.is_tentative) for a in (sure, unsure, none)] == [
        (True, False),
        (True, True),
        (False, False),
    ]
    assert cli("ask", unsure.question, "--db", news.path).stdout.startswith("No sure answer was found.")


def test_a_short_question_gets_a_short_answer_and_a_broad_one_a_summary(news):
    assert len(news.ask("How many passengers was the Solveig Star carrying?").sentences) <= 2
    assert len(news.ask("What happened to the Solveig Star?").sentences) >= 3


def test_the_note_blames_the_filters_only_where_they_hide_an_answer(news):
    assert "filters leave out" in news.ask(TOLL, topic="whale-rescue").note
    assert "filters leave out" not in news.ask("Why do cats purr?", topic="whale-rescue").note


def test_why_gets_the_next_sentence_and_a_pronoun_its_bearer(store):
    store.add(
        [
            "The council closed the Elm Street library on Monday. Its roof had begun to leak.",
            "Mara Lind is the harbour master. She banned jet skis from the inner basin in May.",
        ]
    )
    assert "roof" in store.ask("Why did the council close the Elm Street library?").text
    first, second = store.ask("When were jet skis banned from the inner basin?").sentences
    assert (first.text[:10], second.text[:4]) == ("She banned", "Mara")


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("How many sailors were rescued from the freighter?", "Nine"),
        ("Which physician was abducted?", "Hallam"),
        ("驾驶员被罚了多少钱？", "500"),
    ],
)
def test_a_question_in_other_words_than_the_article_finds_it(store, question, wanted):
    store.add(
        [
            "A cargo ship sank off Orla on Monday. Nine seamen were saved by helicopter.",
            "Gunmen kidnapped a doctor, Ruth Hallam, in Kessel on Friday. Police have closed the roads.",
            "The Orla book fair drew crowds. Workers put up 12 tents.",
            "一辆货车昨天在云岭超速行驶。司机被罚款500元。",
        ]
    )
    assert wanted in store.ask(question).sentences[0].text


def test_a_name_of_like_meaning_is_another_name(store):
    store.add(["Floods killed 40 people in Zambia on Monday."])
    assert not store.ask("How many people did floods kill in Kenya?")


def test_a_title_leads_to_its_article(store):
    store.add({"title": "Orla dam opens", "text": "The structure cost $40 million. It took six years."})
    assert "$40" in store.ask("How much did the Orla dam cost?").sentences[0].text


def test_the_price_or_the_death_of_someone_else_in_the_same_article_is_no_answer(store):
    store.add(
        [
            "Analysts foresaw the Tarrow deal after Norlund bought Kessel Lines for $90 million. "
            "Norlund is buying Tarrow for $4 a share. The purchase of Tarrow is worth $16 million.",
            {
                "title": "Ilse Varga sacks harbour chief",
                "text": "Ilse Varga has dismissed the harbour chief. In the wreck of 2019, 12 sailors died.",
            },
        ]
    )
    assert "$16" in store.ask("How much did Norlund pay for Tarrow?").sentences[0].text
    assert not store.ask("When did Ilse Varga die?")
    store.add(["Ruth Hallam, a critic of the Varga council, was found dead on Monday."])
    assert not store.ask("When did Ilse Varga die?")


def test_the_toll_of_an_earlier_happening_answers_only_a_question_on_that(news):
    assert "26" in news.ask("How many whales died at Tern Bay?").sentences[0].text
    assert "112" in news.ask("How many whales died at Tern Bay in 1998?").sentences[0].text


def test_what_a_thing_did_cost_is_not_what_it_was_to_cost(news):
    assert "$13.6" in news.ask("How much did the bridge repair cost in the end?").sentences[0].text


def test_a_plan_does_not_say_when_something_else_happened(store):
    store.add(["The Orla paper mill will shut in June. The mill opened in 1911."])
    assert "June" not in store.ask("In what year was the Orla paper mill founded?").text


def test_why_gets_a_stated_cause_from_another_article(news):
    answer = news.ask("Why did the barge hit the bridge?")
    assert "faulty radar" in answer.text
    assert "minor injuries" not in answer.text


@pytest.mark.parametrize(
    ("question", "deed"),
    [
        ("Who made the stolen violin?", "made"),
        ("Where was the stolen violin found?", "found"),
        ("Where did the ferry fire begin?", "begin"),
        ("Why did the barge hit the bridge?", "hit"),
    ],
)
def test_the_deed_is_the_verb_of_the_question(question, deed):
    read = read_question(question)
    assert read.words[read.deed].word == deed


def test_a_typed_space_parts_the_words_of_a_chinese_query():
    assert [asked.word for asked in read_question("新冠 白肺").words] == ["新冠", "白肺"]
