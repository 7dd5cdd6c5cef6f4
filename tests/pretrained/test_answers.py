"""`ask --models`, with the real models."""

TEXTS = {
    "closure": "The Orla paper mill will shut in June. Its owner blamed the price of timber. "
    "Some 340 jobs will go. The mill opened in 1911.",
    "tea": "云岭茶园上周遭遇霜冻。全县约4万亩茶树受害。当地农民正在修剪枝条。",
    "fair": "The Orla book fair drew crowds. Workers put up 12 tents.",
}


def test_the_models_make_a_reworded_answer_surer_and_still_give_none_for_what_is_not_there(store, models):
    store.add({"id": name, "text": text} for name, text in TEXTS.items())
    question = "When does the Orla paper mill stop production?"
    plain, helped = store.ask(question), store.ask(question, models=True)
    assert "June" in helped.sentences[0].text
    assert helped.confidence > plain.confidence
    assert not store.ask("Who won the Orla marathon?", models=True)


def test_the_encoder_reads_the_other_language_and_its_vectors_are_kept(store, models):
    store.add({"id": "tea", "text": TEXTS["tea"]})
    answer = store.ask("What are the local farmers doing to the branches?", models=True)
    assert "修剪" in answer.sentences[0].text
    assert (answer.sentences[0].id,) in store.sql("SELECT sentence_id FROM sentence_vectors").rows
