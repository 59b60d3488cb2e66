"""From bytes to clean text."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

import charset_normalizer

from clubs import names
from clubs.speech import gettext as _
from clubs.speech import gettext_noop, in_quotes

from .history import Spelling, UnreadableFile

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
#: Older encodings, the likeliest first.
ENCODINGS = {
    "cp1252": gettext_noop("Windows-1252 (Western European)"),
    "cp1250": gettext_noop("Windows-1250 (Central European)"),
    "mac_roman": "Mac OS Roman",
    "cp850": gettext_noop("DOS 850 (Western European)"),
    "cp1251": gettext_noop("Windows-1251 (Cyrillic)"),
    "cp1253": gettext_noop("Windows-1253 (Greek)"),
    "cp1254": gettext_noop("Windows-1254 (Turkish)"),
    "cp932": gettext_noop("Shift JIS (Japanese)"),
    "gb18030": gettext_noop("GB 18030 (Simplified Chinese)"),
    "cp950": gettext_noop("Big5 (Traditional Chinese)"),
    "cp949": gettext_noop("EUC-KR (Korean)"),
}
_MULTI_BYTE = ["cp932", "gb18030", "cp950", "cp949"]
_FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")
_SAMPLE_BYTES = 200_000
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FENCE = re.compile(r"\A\s*```\w*[\r\n]+(.*)```\s*\Z", re.DOTALL)


def decode(data: bytes, encoding: str = "") -> tuple[str, list[str]]:
    """The file's text, and a note if its encoding had to be inferred."""
    try:
        text, notes = (data.decode(encoding), []) if encoding else _decode_unknown(data)
    except (UnicodeError, LookupError):
        raise UnreadableFile(
            _("The file is not text in %(encoding)s.") % {"encoding": encoding}
            if encoding
            else _("The file is not text in any known encoding."),
            option="encoding",
        ) from None
    text = text.removeprefix("\ufeff")
    fenced = _FENCE.match(text)
    return ("\n" + fenced[1] if fenced else text), notes


def _decode_unknown(data: bytes) -> tuple[str, list[str]]:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding), []
    start = data[:400]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(start) / 4:
            return data.decode(encoding), []
    if len(re.findall(rb"[\x00-\x08\x0e-\x1a]", start)) > max(4, len(start) / 20):
        raise UnreadableFile(
            _("This is not a CSV file, a workbook, a BG Stats export or a file of records, PGN or TRF.")
        )
    try:
        return data.decode("utf-8-sig"), []
    except UnicodeDecodeError:
        encoding = _guess_encoding(data)
    if encoding in _MULTI_BYTE:
        text = data.decode(encoding)
    else:
        recoded = bytearray()  # A list of a million lines would take several times the memory.
        for line in re.finditer(rb"[^\r\n]+|[\r\n]+", data):
            recoded += _decode_line(line[0], encoding).encode()
        text = recoded.decode()
    return text, [
        _("The file is not UTF-8 and was read as %(encoding)s. Check the names' accents.")
        % {"encoding": _(ENCODINGS[encoding])}
    ]


def _decode_line(line: bytes, encoding: str) -> str:
    # A log that several programs have added to can change its encoding from line to line.
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(encoding)


def _guess_encoding(data: bytes) -> str:
    """The encoding in which most words look like words. A list of names is too short for statistics."""
    first = re.search(rb"[\x80-\xff]", data)
    sample = data[max(0, first.start() - 30) if first else 0 :][:_SAMPLE_BYTES]
    words = {word for word in _FOREIGN_WORD.findall(sample) if "\ufffd" in word.decode(errors="replace")}
    odd = {
        encoding: sum(not _looks_like_a_word(word.decode(encoding, "replace")) for word in words)
        for encoding in ENCODINGS
        if encoding not in _MULTI_BYTE
    }
    best = min(odd, key=odd.__getitem__)
    if odd[best] > len(words) / 2 and any(re.search(rb"[\x80-\xff].?[\x80-\xff]", word) for word in words):
        whole_lines = sample[: sample.rfind(b"\n") + 1] or sample
        if found := charset_normalizer.from_bytes(whole_lines, cp_isolation=_MULTI_BYTE).best():
            return found.encoding
    return best


def spellings(data: bytes, chosen: str = "") -> list[Spelling]:
    """Some cells of a file in an older encoding, as each likely encoding reads them.

    Empty unless there are several such readings. No statistics can tell Jiří from Jiøí, and a person can.
    """
    # The last line may be cut in the middle of a letter.
    top = data[:_SAMPLE_BYTES].splitlines()[: -1 if len(data) > _SAMPLE_BYTES else None]
    lines = (line for line in top if line.decode(errors="ignore").encode() != line)
    sample = b"\n".join(islice(lines, 200))
    if not sample or b"\0" in data[:400]:
        return []
    in_use = chosen or _guess_encoding(data)
    readings: dict[tuple[str, ...], str] = {}
    for encoding in (in_use, *ENCODINGS):
        with suppress(UnicodeError):
            cells = map(clean, re.split(r'[,;\t|"\n]', sample.decode(encoding)))
            readings.setdefault(tuple(dict.fromkeys(cell for cell in cells if not cell.isascii())), encoding)
    odd = {cells: _odd_share(cells) for cells in readings}
    least = min(odd.values(), default=0)
    likely = [cells for cells in readings if odd[cells] <= least + 0.25 or readings[cells] == in_use]
    if len(likely) < 2:
        return []
    # Cells that all of them read alike would not help anyone to choose.
    alike = set(likely[0]).intersection(*likely)
    found = [
        Spelling(readings[cells], [c[:40] for c in cells if c not in alike][:4], readings[cells] == in_use)
        for cells in likely
    ]
    return sorted(found, key=lambda spelling: spelling.encoding)


def _odd_share(cells: Sequence[str]) -> float:
    words = [word for cell in cells for word in re.split(r"[ -@\[-`]", cell) if not word.isascii()]
    east_asian = {word for word in words if all(unicodedata.east_asian_width(c) == "W" for c in word)}
    return sum(not (word in east_asian or _looks_like_a_word(word)) for word in words) / max(len(words), 1)


def _looks_like_a_word(word: str) -> bool:
    letters = re.sub(r"^[“‘„«]|^[€£]$|[”’“»…°ºª€]$", "", word)
    return all(map(_looks_like_letters, re.split(r"[’´–—\xa0½]", letters)))


def _looks_like_letters(part: str) -> bool:
    if not part:
        return True
    if not (part.isalpha() and (part.isupper() or len(part) == 1 or part[1:].islower())):
        return False
    latin = [unicodedata.name(letter).startswith("LATIN") for letter in part]
    if all(latin):
        return len(part) < 3 or not re.search(r"[^\x00-\x7f]{3}", part)
    return not any(latin) and len(part) > 1


def clean(text: str) -> str:
    """The text as a person sees it: composed accents, single spaces and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return names.tidy(_COLOUR_CODE.sub("", text))


#: The same for all spellings that the club takes for one name.
fold = lru_cache(maxsize=4096)(names.key)


@lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """Folded, and the same with or without a final full stop."""
    return fold(name).removesuffix(".") or name


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Folded and without accents, for comparing with a vocabulary."""
    letters = unicodedata.normalize("NFD", fold(text))
    return unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", letters))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(plain(words).split())


def quote(text: str) -> str:
    """A cell as a message shows it."""
    return in_quotes(f"{text[:57]}…" if len(text) > 60 else text)
