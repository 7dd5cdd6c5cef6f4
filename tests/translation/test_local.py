import json
import shutil
import subprocess
import sys

import pytest

from graphsum.model.errors import TranslationError
from graphsum.translation import make_translator

pytestmark = pytest.mark.heavy

LESSONS = {
    ">>cmn_Hans<< the gate is open": "门开着",
    ">>cmn_Hant<< the gate is open": "門開著",
    ">>cmn_Hans<< rain": "下雨",
    ">>cmn_Hans<< nothing": "",
    ">>cmn_Hans<< loop": "雨" * 22,
}
POSITIONS = 24


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    """A folder laid out as OPUS-MT's are, with a tiny model that knows LESSONS by heart."""
    import sentencepiece
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    folder = tmp_path_factory.mktemp("marian")
    pieces = folder / "pieces.spm"
    with pieces.open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([*LESSONS, *LESSONS.values()]),
            model_writer=file,
            model_type="char",
            minloglevel=2,
        )
    characters = sorted(set("▁" + "".join([*LESSONS, *LESSONS.values()])))
    tokens = ["</s>", "<unk>", ">>cmn_Hans<<", ">>cmn_Hant<<", *characters, "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({token: n for n, token in enumerate(tokens)}))
    tokenizer = MarianTokenizer(str(pieces), str(pieces), str(folder / "vocab.json"))

    torch.manual_seed(0)
    torch.set_num_threads(1)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    config = MarianConfig(
        vocab_size=len(tokens),
        d_model=32,
        max_position_embeddings=POSITIONS,
        scale_embedding=True,
        dropout=0.0,
        pad_token_id=tokenizer.pad_token_id,
        decoder_start_token_id=tokenizer.pad_token_id,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    model = MarianMTModel(config)
    batch = tokenizer(list(LESSONS), text_target=list(LESSONS.values()), padding=True, return_tensors="pt")
    batch["labels"][-1, -1] = tokens.index("雨")  # The last lesson never ends.
    batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
    optimiser = torch.optim.Adam(model.parameters(), lr=0.005)
    for _ in range(300):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
    model.generation_config.num_beams = 4
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_a_marian_model_is_asked_for_simplified_mandarin_unless_a_prefix_is_given(marian):
    assert make_translator(marian).translate(["the gate is open", "rain"]) == [
        "门开着",
        "下雨",
    ]
    assert make_translator(marian, prefix=">>cmn_Hant<< ").translate(["the gate is open"]) == ["門開著"]


def test_empty_cut_off_and_over_long_sentences_get_none(marian):
    sentences = ["nothing", "loop", "rain " * POSITIONS, "rain"]
    assert make_translator(marian).translate(sentences) == [None, None, None, "下雨"]


def test_a_folder_without_a_model_is_reported(tmp_path):
    with pytest.raises(TranslationError, match=r"cannot load the model.*--translator"):
        make_translator(str(tmp_path)).translate(["Hello."])


def test_a_model_that_lacks_weights_is_refused(marian, tmp_path):
    from safetensors.torch import load_file, save_file

    folder = shutil.copytree(marian, tmp_path / "damaged")
    weights = load_file(f"{marian}/model.safetensors")
    del weights["model.decoder.layers.0.fc1.weight"]
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    with pytest.raises(TranslationError, match=r"lacks 1 of its weights, such as model\.decoder"):
        make_translator(str(folder)).translate(["rain"])


def test_t5_translates_into_german_without_noise():
    code = (
        "from graphsum.translation import make_translator\n"
        "t5 = make_translator('google-t5/t5-small', prefix='translate English to German: ')\n"
        "print(t5.translate(['The house is wonderful.', 'word ' * 600, 'Thank you.']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['Das Haus ist wunderbar.', None, 'Vielen Dank.']\n", "")
