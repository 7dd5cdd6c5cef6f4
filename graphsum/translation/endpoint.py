"""One request to an OpenAI-compatible chat endpoint, with its retries and faults."""

import logging
import os
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from time import sleep
from typing import Any, Self

import httpx

from graphsum.errors import OptionError, TranslationError

log = logging.getLogger("graphsum")

KEY_VARIABLE = "GRAPHSUM_API_KEY"
RETRY_WAITS = (1.0, 2.0, 4.0, 8.0, 16.0)
LONGEST_WAIT = 120.0

_PATH = "/chat/completions"
_LOOPBACK = re.compile(r"localhost|127\.\d+\.\d+\.\d+|::1")
_INVALID_REQUEST = (400, 422)
# How servers word a refusal that is about these sentences, so that others may still succeed.
_ABOUT_THE_TEXT = re.compile(
    r"context[ _](?:length|size|window)|too long|too many tokens|content[ _](?:filter|policy|management)"
    r"|inappropriate content",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    host: str
    timeout: float

    @classmethod
    def at(cls, address: str, timeout: float) -> Self:
        """`address` is a server, its API's base, or the full chat address. Errors never repeat it."""
        try:
            url = httpx.URL(address)
            usable = url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) <= 65535
        except (httpx.InvalidURL, UnicodeError):
            usable = False
        if not usable:
            raise OptionError(
                "--endpoint must be an http or https address, such as http://localhost:11434/v1"
            )
        if url.userinfo:
            raise OptionError(
                f"--endpoint must not hold a user name or password; put the key in {KEY_VARIABLE}"
            )
        base = url.path.rstrip("/")
        path = base if base.endswith(_PATH) else (base or "/v1") + _PATH
        return cls(str(url.copy_with(path=path)), url.host, timeout)

    def complete(self, model: str, messages: list[dict[str, str]], max_tokens: int) -> str | None:
        """The model's whole reply; None if it was cut off, or the server would not take this text."""
        request = {"model": model, "messages": messages}
        response = self._post(request | {"temperature": 0, "max_tokens": max_tokens})
        if response.status_code in _INVALID_REQUEST:
            # Reasoning models reject both settings, and a small context rejects the allowance.
            response = self._post(request)
        if response.is_success:
            return self._finished_reply(response)
        if response.status_code == 413 or (
            response.status_code in _INVALID_REQUEST and _ABOUT_THE_TEXT.search(response.text)
        ):
            return None
        raise TranslationError(self._refusal(response))

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        """The first response that waiting would not change."""
        headers = {"Authorization": f"Bearer {key}"} if (key := _key()) else {}
        for wait in (*RETRY_WAITS, None):
            asked = 0.0
            try:
                response = _client(self.host).post(self.url, json=body, headers=headers, timeout=self.timeout)
            except httpx.ReadTimeout:
                fault, cure = f"gave no answer in {self.timeout:g} s", "raise --timeout or lower --batch-size"
            except httpx.RequestError as error:
                fault = f"cannot be reached ({_quotable(str(error))})"
                cure = "check --endpoint and the server"
            else:
                if response.status_code not in (408, 429) and not response.is_server_error:
                    return response
                fault, cure = f"answers {_status(response)}", "try again later"
                asked = _retry_after(response)
            if asked > LONGEST_WAIT:
                fault, cure = f"asks for a wait of {asked:.0f} s", "try again then"
            if wait is None or asked > LONGEST_WAIT:
                break
            wait = max(wait, asked)
            log.warning("the endpoint at %s %s; trying again in %.0f s", self.host, fault, wait)
            sleep(wait)
        raise TranslationError(f"the endpoint at {self.host} {fault}; {cure}")

    def _finished_reply(self, response: httpx.Response) -> str | None:
        try:
            choices = response.json()["choices"]
            if not choices or choices[0].get("finish_reason") in (
                "length",
                "content_filter",
                "error",
                "abort",
            ):
                return None
            content = choices[0]["message"].get("content")
        except (ValueError, LookupError, TypeError, AttributeError):
            raise TranslationError(
                f"the endpoint at {self.host} answered with no chat completion ({_quotable(response.text)}); "
                "check --endpoint"
            ) from None
        return content if isinstance(content, str) else None

    def _refusal(self, response: httpx.Response) -> str:
        if response.status_code in (401, 403):
            # The body is left out: services quote part of the key in it.
            cure = f"check the key in {KEY_VARIABLE}" if _key() else f"put its key in {KEY_VARIABLE}"
            return f"the endpoint at {self.host} refused access (HTTP {response.status_code}); {cure}"
        cure = (
            "give --endpoint the final address"
            if response.is_redirect
            else "check --endpoint and --translator"
        )
        return f"the endpoint at {self.host} answered {_status(response)}; {cure}"


@cache
def _client(host: str) -> httpx.Client:
    # A proxy named in the environment must not carry text meant for this machine off it.
    return httpx.Client(trust_env=not _LOOPBACK.fullmatch(host))


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise TranslationError(f"{KEY_VARIABLE} holds a space or a character that no key has; set it again")
    return key


def _status(response: httpx.Response) -> str:
    said = _quotable(response.text)
    return f"HTTP {response.status_code} ({said})" if said else f"HTTP {response.status_code}"


def _quotable(text: str) -> str:
    """A server's words as one short printable line without the key."""
    if key := _key():
        # JSON may escape any punctuation in it.
        text = re.sub(r"\\?".join(map(re.escape, key)), "[key]", text)
    return " ".join("".join(c if c.isprintable() else " " for c in text[:1000]).split())[:200]


def _retry_after(response: httpx.Response) -> float:
    """The seconds that the server asks for, as a number or a date; 0 if it names none."""
    value = response.headers.get("Retry-After", "")
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except (TypeError, ValueError):
        return 0.0
