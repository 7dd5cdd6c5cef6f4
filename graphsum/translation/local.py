"""Translation by a sequence-to-sequence model on this machine, through transformers."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from graphsum.model.errors import OptionError, TranslationError
from graphsum.text.languages.detection import detect_language
from graphsum.translation.translator import Translator

# OPUS-MT models with several target languages are told which one by a first token.
TARGET_TOKENS = {"zh": ">>cmn_Hans<<", "en": ">>eng<<"}
# The most tokens in or out; a model that states a lower limit gets that.
TOKEN_LIMIT = 512


@contextmanager
def _quiet_libraries() -> Iterator[None]:
    """Importing transformers resets its loggers' levels, so all logging is held back instead."""
    disabled = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(disabled)


@dataclass(frozen=True)
class LocalTranslator(Translator):
    source: str
    prefix: str | None

    @classmethod
    def of(cls, model: str, batch_size: int, to: str, prefix: str | None) -> Self:
        """`model` is a folder if there is one of that name, else a name on the Hugging Face hub."""
        name = source = model
        if Path(model).is_dir():
            folder = Path(model).resolve()
            name, source = folder.name, str(folder)
        if name == "supplied":
            raise OptionError(
                "'supplied' marks translations that came with a document; rename the model's folder"
            )
        # Another prefix makes another translation, so it must not be served from this model's cache.
        return cls(name if prefix is None else f"{name}@{prefix.strip()}", batch_size, to, source, prefix)

    @_quiet_libraries()
    def _translate_batch(self, sentences: list[str]) -> list[str | None]:
        tokenizer, model = _load(self.source)
        prefix = _default_prefix(tokenizer, TARGET_TOKENS[self.to]) if self.prefix is None else self.prefix
        limit = min(
            TOKEN_LIMIT,
            tokenizer.model_max_length,
            getattr(model.config, "max_position_embeddings", TOKEN_LIMIT),
        )
        encoded = {sentence: tokenizer(prefix + sentence)["input_ids"] for sentence in sentences}
        fitting = {sentence: tokens for sentence, tokens in encoded.items() if len(tokens) <= limit}
        if not fitting:
            return [None] * len(sentences)

        inputs = tokenizer.pad({"input_ids": list(fitting.values())}, return_tensors="pt")
        # Ends a model that loops. No end mark is forced at that point, so that a cut-off shows.
        allowed = min(limit - 1, 3 * max(map(len, fitting.values())) + 20)
        outputs = model.generate(
            **inputs,
            max_new_tokens=allowed,
            forced_eos_token_id=None,
            do_sample=False,
            num_return_sequences=1,
        )
        texts = {
            sentence: _whole_text(tokenizer, tokens[1:])
            for sentence, tokens in zip(fitting, outputs.tolist(), strict=True)
        }
        return [self._if_translated(texts.get(sentence), sentence) for sentence in sentences]

    def _if_translated(self, text: str | None, sentence: str) -> str | None:
        """A model for the other direction answers Chinese with Chinese."""
        if text is None or text == sentence or (self.to == "en" and detect_language(text) == "zh"):
            return None
        return text


def _default_prefix(tokenizer: Any, token: str) -> str:
    knows_token = tokenizer.convert_tokens_to_ids(token) not in (None, tokenizer.unk_token_id)
    return f"{token} " if knows_token else ""


def _whole_text(tokenizer: Any, tokens: list[int]) -> str | None:
    """The text, unless it is empty, unfinished or has a hole where the model lacked a character."""
    if tokenizer.eos_token_id not in tokens or tokenizer.unk_token_id in tokens:
        return None
    return tokenizer.decode(tokens, skip_special_tokens=True).strip() or None


@lru_cache(maxsize=1)
def _load(source: str) -> tuple[Any, Any]:
    try:
        import torch  # noqa: F401  (transformers imports without it, and fails later)
        import transformers

        transformers.logging.disable_progress_bar()
        model, loading = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            source, trust_remote_code=False, output_loading_info=True
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    except ImportError as error:
        raise TranslationError(
            f"a local model needs the translate extra ({_first_line(error)}): "
            'run pip install ".[translate]" in a clone of graphsum, or name a server with --endpoint'
        ) from error
    except Exception as error:  # The hub client and each file format have exception classes of their own.
        raise TranslationError(
            f"cannot load the model {source} ({_first_line(error)}); "
            "give --translator the hub name or folder of a sequence-to-sequence model"
        ) from error
    # transformers would fill these with random numbers.
    if missing := loading["missing_keys"]:
        raise TranslationError(
            f"the model {source} lacks {len(missing)} of its weights, such as {min(missing)}; "
            "download or save it again"
        )
    return tokenizer, model


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".")
