"""A pseudo-language: every marked message in Greek letters, so that whatever stays Latin was never marked.

It passes for Greek, in which Django words its own messages and dates, and writes a decimal comma.
"""

import re
import string

from babel.messages import Catalog

from scripts import catalogues
from scripts.messages import marked_messages

CODE = "el"

_GREEK = "αβψδεφγηιξκλμνοπθρστυωςχύζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_KEPT = re.compile(r"(%(?:\(\w+\))?[-+#0-9.]*[a-z%]|\{\w*\}|<[^>]*>|&\w+;)")
_DATE_FORMAT = re.compile(r"[DjFMY]( [DjFMY])+")


def disguised(text):
    if _DATE_FORMAT.fullmatch(text):
        return text
    return "".join(part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(_KEPT.split(text)))


def write_catalogue(folder):
    catalogue = Catalog(CODE)
    for message in catalogues.entries(marked_messages()).values():
        forms = tuple(map(disguised, catalogues.forms(message.id)))
        catalogue.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
    path = catalogues.po_path(folder / CODE).with_suffix(".mo")
    path.parent.mkdir(parents=True)
    path.write_bytes(catalogues.as_mo(catalogue))
