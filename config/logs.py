import logging
import re

_PRIVATE_LINK = re.compile(r"(/(?:l|join)/)[\w-]+")


class LinkHidingFormatter(logging.Formatter):
    """Whoever reads a private link can sign in with it, so none reaches a log, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE_LINK.sub(r"\1[hidden]", super().format(record))
