"""Keeps the catalogues in `config/locale` in step with the source. It needs no gettext tools.

python -m scripts.catalogues            update the .po files, and list what is untranslated
python -m scripts.catalogues --compile  write the .mo files
python -m scripts.catalogues --check    fail unless every catalogue is complete, sound and compiled
"""

import argparse
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from scripts.messages import ROOT, marked_messages

LOCALES = ROOT / "config" / "locale"

_PERCENT = re.compile(r"%(?:\(\w+\))?[-+#0-9.]*[a-z%]|%")
_BRACES = re.compile(r"\{\w*\}|[{}]")
_MARKUP = re.compile(r'</?\w[^>]*>|&#?\w+;|[<>"]')
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
_HEADER = "# Made by a language model, and not yet checked by native speakers. See docs/languages.md."
_NEEDLESS_HEADER = re.compile(
    r'^"(Project-Id|Report-|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.M
)


def po_path(locale: Path) -> Path:
    return locale / "LC_MESSAGES" / "django.po"


def read(locale: Path) -> Catalog:
    path = po_path(locale)
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), locale.name, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Of a message or its translation: one, or one for each plural form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def entries(catalogue: Catalog) -> dict[tuple[str, tuple[str, ...]], Message]:
    return {(each.context or "", forms(each.id)): each for each in catalogue if each.id}


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def updated(old: Catalog, marked: Catalog) -> Catalog:
    """Every marked message and no other, with the translations that are already there."""
    new = Catalog(
        old.locale, header_comment=_HEADER, creation_date=_UNDATED, revision_date=_UNDATED, fuzzy=False
    )
    known = entries(old)
    for key, message in entries(marked).items():
        entry = new[message.id] = message.clone()
        entry.string = ("",) * new.num_plurals if message.pluralizable else ""
        if before := known.get(key):
            entry.string, entry.user_comments = before.string, before.user_comments
        entry.flags = {"fuzzy"} if before and before.fuzzy else set()
    return new


def as_po(catalogue: Catalog) -> str:
    file = io.BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False)
    return _NEEDLESS_HEADER.sub("", file.getvalue().decode()).rstrip() + "\n"


def as_mo(catalogue: Catalog) -> bytes:
    whole = Catalog(catalogue.locale, creation_date=_UNDATED, revision_date=_UNDATED)
    for message in filter(is_translated, entries(catalogue).values()):
        whole[message.id] = message
    file = io.BytesIO()
    write_mo(file, whole)
    return file.getvalue()


def faults(message: Message) -> Iterator[str]:
    """What would break a page, or lose a part of the sentence. Only a singular may leave a number out."""
    english, translated = forms(message.id), forms(message.string)
    for index, text in enumerate(translated):
        is_singular = index == 0 and len(translated) > 1
        source = english[0] if is_singular else english[-1]
        patterns = [_BRACES, _PERCENT] if any("%" in each for each in english) else [_BRACES]
        for pattern in patterns:
            found, needed = set(pattern.findall(text)) - {"%%"}, set(pattern.findall(source)) - {"%%"}
            if unknown := found - set(pattern.findall(" ".join(english))):
                yield f"has {' '.join(sorted(unknown))}, which the English lacks"
            if lost := needed - found:
                yield f"lacks {' '.join(sorted(lost))}"
        # A template trusts a translation, and may put it inside an attribute's quotes.
        if Counter(_MARKUP.findall(text)) != Counter(_MARKUP.findall(source)):
            yield "has other HTML tags, entities or straight quotes than the English"


def problems(locale: Path, marked: Catalog) -> Iterator[str]:
    catalogue = read(locale)
    present, wanted = entries(catalogue), entries(marked)
    for key in wanted:
        if key not in present or not is_translated(present[key]):
            yield f"missing: {key[1][0]!r}"
        else:
            yield from (f"{fault}: {key[1][0]!r}" for fault in faults(present[key]))
    yield from (f"stale: {key[1][0]!r}" for key in present if key not in wanted)
    compiled = po_path(locale).with_suffix(".mo")
    if not compiled.exists() or compiled.read_bytes() != as_mo(catalogue):
        yield "django.mo is out of date: run with --compile"


def main(arguments: list[str], source: Path = ROOT, locales: Path = LOCALES) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--compile", action="store_true")
    choice.add_argument("--check", action="store_true")
    options = parser.parse_args(arguments)
    marked = Catalog() if options.compile else marked_messages(source)
    found = []
    for locale in sorted(path for path in locales.iterdir() if path.is_dir()):
        if options.compile:
            po_path(locale).with_suffix(".mo").write_bytes(as_mo(read(locale)))
            continue
        if not options.check:
            text = as_po(updated(read(locale), marked))
            po_path(locale).parent.mkdir(exist_ok=True)
            po_path(locale).write_text(text, encoding="utf-8", newline="\n")
        found += [f"{locale.name}: {problem}" for problem in problems(locale, marked)]
    for line in found:
        print(line)
    return 1 if found and options.check else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
