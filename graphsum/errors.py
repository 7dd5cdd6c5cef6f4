"""Expected failures. Each message is one line that names the cause and, where there is one, the cure."""


class GraphsumError(Exception):
    """The base of every expected failure."""


class OptionError(GraphsumError, ValueError):
    """An option is out of range, or contradicts another."""


class InputError(GraphsumError):
    """A path, file or text cannot be used."""


class NotFoundError(GraphsumError, LookupError):
    """The store does not hold what was asked for."""


class StoreError(GraphsumError):
    """The store cannot be opened, read or written."""


class StoreBusyError(StoreError):
    """Another process is writing to the store."""


class TranslationError(GraphsumError):
    """Translations are missing, or a translator failed."""


class WorkerError(GraphsumError):
    """The worker processes, or their scheduler, failed."""
