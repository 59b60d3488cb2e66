import hashlib
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.utils.translation import gettext_lazy as _

from clubs import names
from clubs.receipts import digest
from transfer.imports.choices import YEARS, Choices
from transfer.imports.column_forms import ColumnsForm
from transfer.models import Upload
from transfer.readers import UnreadableFile, limits
from transfer.readers.description import Doubt, Role
from transfer.readers.text import ENCODINGS

_AUTOMATIC = [("", _("As the file shows"))]
_ACTIONS = [
    ("leave", _("Leave the match as it is")),
    ("correct", _("Correct the match")),
    ("add", _("Add it as another match")),
]


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=_(
            "A spreadsheet (CSV, xlsx, xls or ods), a BG Stats export, .gamut records, "
            "or chess as PGN or TRF."
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,  # The first cell may be empty.
        widget=forms.Textarea({"rows": 3, "wrap": "off", "spellcheck": "false"}),
        help_text=_("Copy the cells from your spreadsheet, with their headings. Up to 2 MB."),
    )

    def clean_file(self) -> UploadedFile | None:
        file: UploadedFile | None = self.cleaned_data["file"]
        try:
            limits.check_size(file.size or 0 if file else 0)  # before it is read into memory
        except UnreadableFile as error:
            raise forms.ValidationError(str(error)) from None
        return file

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(_("Choose a file or paste a table: one of the two."))
        self.cleaned_data["file"] = file or SimpleUploadedFile(str(_("A pasted table")), pasted.encode())


def _select(label: Any, *choices: tuple[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[*_AUTOMATIC, *choices], required=False)


def _name(offered: str, label: Any, placeholder: str = "", help_text: Any = "") -> forms.CharField:
    attributes = {"list": offered, "placeholder": placeholder, "aria-label": label, "autocomplete": "off"}
    widget = forms.TextInput(attributes)
    return forms.CharField(
        label=label, max_length=names.MAX_LENGTH, required=False, widget=widget, help_text=help_text
    )


class ChoicesForm(forms.Form):
    """The fixed choices, the columns, and a field for each name and changed row of the preview."""

    game = _name("games", _("Game"), help_text=_("For rows that name none."))
    date_order = _select(
        _("Dates such as 01/02/25"),
        ("dmy", _("Day, month, year")),
        ("mdy", _("Month, day, year")),
        ("ymd", _("Year, month, day")),
    )
    year = forms.IntegerField(
        label=_("Year"),
        min_value=YEARS[0],
        max_value=YEARS[-1],
        required=False,
        help_text=_("For dates such as 8 Jan. If they run over New Year, give the first."),
    )
    undated_on = forms.DateField(
        label=_("Date of undated rows"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    undated_above = forms.BooleanField(label=_("Or date them as the row above"), required=False)
    skip_bad = forms.BooleanField(label=_("Skip the rows that cannot be read"), required=False)
    scoring = _select(
        _("Which number wins"),
        ("highest", _("The highest score")),
        ("lowest", _("The lowest score")),
        ("places", _("The numbers are places")),
    )
    result_from = _select(
        _("If ranks and scores disagree"), ("scores", _("Go by the scores")), ("ranks", _("Go by the ranks"))
    )
    decimal_mark = _select(
        _("A score such as 1,234"), (".", _("Is over a thousand")), (",", _("Has a decimal comma"))
    )
    encoding = _select(
        _("Encoding"),
        ("utf-8", "UTF-8"),
        ("utf-16", "UTF-16"),
        *((code, _(name)) for code, name in ENCODINGS.items()),
    )
    heading_row = forms.CharField(
        label=_("Row of headings"),
        max_length=7,
        required=False,
        help_text=_("Its number, or “none” if the table begins with a match."),
    )
    sheets = forms.MultipleChoiceField(
        label=_("Sheets to read"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("With no game named, several ticked sheets are each a game of the sheet's name."),
    )

    def __init__(self, data: Any, *, upload: Upload) -> None:
        self.chosen = chosen = Choices.of(upload.choices)
        self.preview = preview = upload.preview or {}
        is_above = chosen.undated == "above"
        initial = {
            **upload.choices,
            "undated_above": is_above,
            "undated_on": "" if is_above else chosen.undated,
        }
        super().__init__(data, initial=initial)
        self.outline = outline = preview["outline"] or {"sheets": [], "headings": [], "roles": [], "rows": []}
        self.fields["sheets"].choices = [(name, name) for name in outline["sheets"]]  # type: ignore[attr-defined]
        self.table = ColumnsForm(data, outline=outline, chosen=chosen)
        self.seen = digest(upload.choices)
        self.players = self._names("players", chosen.players)
        self.games = self._names("games", chosen.games)
        self.changes = [
            (
                change,
                self._add(f"change-{change['id']}", _choice(change["where"], _ACTIONS), change["action"]),
            )
            # A preview that version 1.0.0 made has no ids.
            for change in ({"id": each["match"]} | each for each in preview.get("changes", []))
        ]

    def is_valid(self) -> bool:
        return super().is_valid() and self.table.is_valid()

    @property
    def was_outdated(self) -> bool:
        """Whether the page that sent this showed the preview of other choices."""
        return bool(self.data.get("seen", self.seen) != self.seen)

    def _add(self, key: str, field: forms.Field, initial: str) -> forms.BoundField:
        self.fields[key], self.initial[key] = field, initial
        return self[key]

    def _names(self, kind: str, chosen: dict[str, str]) -> list[tuple[dict[str, Any], forms.BoundField]]:
        entries = self.preview.get(kind, [])
        if kind == "games":  # The one that was typed above needs no second name.
            entries = [entry for entry in entries if names.key(entry["name"]) != names.key(self.chosen.game)]
        # A name stays on the page while it has a choice, even one that has made the preview fail.
        listed = {entry["name"] for entry in entries}
        entries = [*entries, *({"name": name, "becomes": ""} for name in chosen if name not in listed)]
        rows = []
        for entry in entries:
            name = entry["name"]
            # By name and not by position, which may have changed since the page was shown.
            key = f"{kind}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
            rows.append((entry, self._add(key, _name(kind, name, entry["becomes"]), chosen.get(name, ""))))
        return rows

    @property
    def asked(self) -> list[forms.BoundField]:
        """The fields that the file calls for. The others wait under "More choices"."""
        is_about_columns = self.preview["choice"] == "columns"
        doubts = set(self.outline.get("doubts", ())) - {""}
        needs = {
            "game": self.chosen.game
            or (self.preview.get("guessed") and Role.GAME not in self.outline["roles"]),
            "sheets": len(self.outline["sheets"]) > 1,
            "skip_bad": self.preview.get("faults"),
            "undated_on": self.preview.get("undated") or self.chosen.undated,
        }
        needs["heading_row"] = is_about_columns and not (doubts and doubts <= {Doubt.SIDE, Doubt.UNLIKE})
        needs["undated_above"] = needs["undated_on"]
        return [
            self[key]
            for key in self.base_fields
            if needs.get(key) or key == self.preview["choice"] or self.initial.get(key)
        ]

    @property
    def others(self) -> list[forms.BoundField]:
        shown = {"sheets", "skip_bad", *(field.name for field in self.asked)}
        of_sheets = (
            ()
            if self.preview["outline"]
            else ("scoring", "result_from", "decimal_mark", "year", "heading_row")
        )
        return [self[key] for key in self.base_fields if key not in shown and key not in of_sheets]

    def choices(self) -> Choices:
        data = self.cleaned_data
        # Columns were chosen for the table that was on show, and mean nothing for another.
        is_on_show = (data["sheets"], data["heading_row"]) == (self.chosen.sheets, self.chosen.heading_row)
        columns = self.table.words() if is_on_show else []
        players = {entry["name"]: data[field.name] for entry, field in self.players if data[field.name]}
        players |= {
            entry["name"]: entry["like"]
            for entry, field in self.players
            if entry.get("like") and self.data.get("same") == field.name
        }
        default = self.chosen.changed or "leave"
        changes = {c["id"]: data[f.name] for c, f in self.changes if data[f.name] not in ("", default)}
        if all(data[field.name] == change["action"] for change, field in self.changes):
            changes = self.chosen.changes  # What follows from a choice for all rows is no new choice.
        for_all = self.data.get("all_changes") if self.data.get("all_changes") in dict(_ACTIONS) else None
        return replace(
            Choices.of(data),
            undated="above" if data["undated_above"] else str(data["undated_on"] or ""),
            columns=columns,
            encoding=self.data.get("spelling") or data["encoding"],
            players=players,
            games={entry["name"]: data[field.name] for entry, field in self.games if data[field.name]},
            changed=for_all or self.chosen.changed,
            changes={} if for_all else changes,
        )


def _choice(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=list(choices), required=False, widget=forms.Select({"aria-label": label})
    )
