"""Between English and Chinese: a dictionary, aligning a supplied translation, and translators."""

from typing import Annotated, TypedDict, Unpack

from graphsum.model.errors import OptionError
from graphsum.model.options import declared, number, settle, text, whole
from graphsum.translation.translator import Translator

DEFAULT_MODELS = {"zh": "Helsinki-NLP/opus-mt-en-zh", "en": "Helsinki-NLP/opus-mt-zh-en"}
"""By the language that they translate into."""


@declared
class TranslatorArguments(TypedDict, total=False):
    endpoint: Annotated[
        str | None,
        text("Translate through this OpenAI-compatible API; key: $GRAPHSUM_API_KEY.", "URL", blank=True),
    ]
    batch_size: Annotated[int | None, whole("Sentences to translate at once.", default=16)]
    timeout: Annotated[
        float | None,
        number(
            "How long to wait for the endpoint's reply.", 0, 2**31, above=True, metavar="SECONDS", default=120
        ),
    ]
    prefix: Annotated[str | None, text("Put before each sentence for a local model.", blank=True)]


def make_translator(model: str | None, to: str = "zh", **options: Unpack[TranslatorArguments]) -> Translator:
    """A chat model at `endpoint` if one is named, else a local model. Loads and contacts nothing."""
    given = settle(TranslatorArguments, options)
    if given.endpoint is None:
        from graphsum.translation.local import LocalTranslator

        if options.get("timeout") is not None:
            raise OptionError("--timeout applies only with --endpoint")
        return LocalTranslator.of(model or DEFAULT_MODELS[to], given.batch_size, to, given.prefix)

    from graphsum.translation.chat import ChatTranslator
    from graphsum.translation.endpoint import Endpoint

    if model is None:
        raise OptionError("--endpoint needs --translator, the name of a model that it serves")
    if given.prefix is not None:
        raise OptionError("--prefix applies only to a local model, not with --endpoint")
    server = Endpoint.at(given.endpoint, model, given.timeout)
    return ChatTranslator(f"{model}@{server.host}", given.batch_size, to, server)
