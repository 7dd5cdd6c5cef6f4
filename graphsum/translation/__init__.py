"""Between English and Chinese: aligning a supplied translation, and making one with a model."""

import math

from graphsum.errors import OptionError
from graphsum.translation.translator import Translator

DEFAULT_MODEL = "Helsinki-NLP/opus-mt-en-zh"
DEFAULT_BATCH_SIZE = 16
DEFAULT_TIMEOUT = 120.0


def make_translator(
    model: str | None,
    endpoint: str | None,
    *,
    batch_size: int | None = None,
    timeout: float | None = None,
    prefix: str | None = None,
) -> Translator:
    """A chat model at `endpoint` if one is named, else a local model. Loads and contacts nothing."""
    if batch_size is None:
        batch_size = DEFAULT_BATCH_SIZE
    if batch_size < 1:
        raise OptionError(f"--batch-size must be at least 1, not {batch_size}")
    if model is not None and not model.strip():
        raise OptionError("--translator is empty; give a model's name or folder")

    if endpoint is None:
        from graphsum.translation.local import LocalTranslator

        if timeout is not None:
            raise OptionError("--timeout applies only with --endpoint")
        return LocalTranslator.of(model or DEFAULT_MODEL, batch_size, prefix)

    from graphsum.translation.chat import ChatTranslator
    from graphsum.translation.endpoint import Endpoint

    if model is None:
        raise OptionError("--endpoint needs --translator, the name of a model that it serves")
    if prefix is not None:
        raise OptionError("--prefix applies only to a local model, not with --endpoint")
    if timeout is None:
        timeout = DEFAULT_TIMEOUT
    if not 0 < timeout < math.inf:
        raise OptionError(f"--timeout must be a number of seconds above 0, not {timeout}")
    server = Endpoint.at(endpoint, model, timeout)
    return ChatTranslator(f"{model}@{server.host}", batch_size, server)
