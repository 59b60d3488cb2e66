import codecs
import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from clubs import names
from clubs.errors import Refusal
from clubs.models import Club, Player
from clubs.numbers import in_ascii
from clubs.services.players import find_player, means_guest
from games.models import Game, Seat
from games.services.lineups import MOST_SEATS
from ratings.chances import SIDE_COUNTS, Seated
from ratings.models import StartingRating, System

_LONGEST_SIDE = 30 * names.MAX_LENGTH
_LARGEST_LIST = 1_000_000  # bytes
_TICK_BOXES = 48
_LATEST_MATCHES = 60  # whose players get them


class AsOfForm(forms.Form):
    as_of = forms.DateField(label=_("As of"), required=False, widget=forms.DateInput({"type": "date"}))


class SystemForm(forms.Form):
    system = forms.ChoiceField(label=_("Rating system"), choices=System, widget=forms.RadioSelect)


def _players_in(text: str, club: Club) -> list[Seated]:
    """As in "Ana & Ben". A name that has such a mark stays whole."""
    pieces, players = re.split(r"([&+,;\n])", text), list[Seated]()
    if len(pieces) > 2 * MOST_SEATS:
        raise Refusal("bad-seats", _("A match has at most %(most)d players.") % {"most": MOST_SEATS})
    while pieces:
        tried = ((count, "".join(pieces[:count])) for count in (5, 3, 1) if count <= len(pieces))
        found = ((count, find_player(club, name)) for count, name in tried if names.tidy(name))
        count, player = next(((count, player) for count, player in found if player), (1, None))
        if player or (names.tidy(pieces[0]) and means_guest(pieces[0])):
            players.append(player)
        elif name := names.tidy(pieces[0]):
            message = _("The club has no player called “%(name)s”. Write “Guest” for a visitor.")
            raise Refusal("no-player", message % {"name": name})
        del pieces[: count + 1]
    return players


class _OfAList(forms.Form):
    game = forms.ModelChoiceField(
        Game.objects.none(), label=_("Game"), required=False, empty_label=_("All games")
    )

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club = club
        self.fields["game"].queryset = club.games.all()  # type: ignore[attr-defined]


class TableForm(_OfAList):
    """Who sits at an imagined table."""

    in_seat_order = forms.BooleanField(label=_("They play in this order"), required=False)

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(club, *args, **kwargs)
        for seat in range(1, SIDE_COUNTS.stop):
            self.fields[f"player{seat}"] = forms.CharField(
                label=_("Player or side %d") % seat,
                required=False,
                max_length=_LONGEST_SIDE,
                widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
            )

    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("player")]

    def typed(self) -> list[str]:
        return [name for field in self.seats() if (name := self.cleaned_data[field.name])]

    def sides(self) -> list[list[Seated]]:
        return [side for text in self.typed() if (side := _players_in(text, self.club))]


class TeamsForm(_OfAList):
    """Who is present. Those who played lately can be ticked."""

    teams = forms.TypedChoiceField(label=_("Teams"), choices=[(n, n) for n in SIDE_COUNTS], coerce=int)
    present = forms.ModelMultipleChoiceField(
        Player.objects.none(), label=_("Who is here"), required=False, widget=forms.CheckboxSelectMultiple
    )
    others = forms.CharField(
        label=_("Anyone else"),
        help_text=_("One name a line, or “Guest” for each visitor."),
        required=False,
        max_length=_LONGEST_SIDE,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, club: Club, data: Any, *, game_id: str) -> None:
        super().__init__(club, data, initial={"game": game_id})
        members = club.players.filter(erased=False)
        offered = list(members.values_list("pk", flat=True)[: _TICK_BOXES + 1])
        if len(offered) > _TICK_BOXES:
            game = club.games.filter(pk=game_id).first() if game_id.isalnum() else None
            latest = (game or club).matches.order_by("-date", "-sequence")[:_LATEST_MATCHES]
            seats = Seat.objects.filter(match__in=latest.values("pk")).order_by("-match__sequence")
            played = dict.fromkeys(filter(None, seats.values_list("player", flat=True)))
            ticked = [pk for pk in data.getlist("present")[:MOST_SEATS] if pk.isalnum()] if data else []
            offered = [*ticked, *list(played or offered)[:_TICK_BOXES]]
        self.fields["present"].queryset = members.filter(pk__in=offered)  # type: ignore[attr-defined]

    def players(self) -> list[Seated]:
        typed = _players_in(self.cleaned_data["others"], self.club)
        named = dict.fromkeys([*self.cleaned_data["present"], *filter(None, typed)])
        return [*named, *[None] * typed.count(None)]


class _RatingField(forms.FloatField):
    """Takes a decimal comma, which a browser's own field for numbers refuses or drops in some languages."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(re.sub(r",(?=[0-9]{1,2}$)", ".", in_ascii(str(value or "")).strip()))


class StartingRatingForm(forms.Form):
    game = forms.ModelChoiceField(Game.objects.none(), label=_("Game"))
    rating = _RatingField(label=_("Rating"), required=False, help_text=_("Leave it empty for none."))
    federation_id = forms.CharField(
        label=_("Federation id"), required=False, help_text=_("Only organisers see it.")
    )

    def __init__(self, player: Player, game: Game | None, data: Any) -> None:
        """Without a game, it offers those to which the player has brought nothing yet."""
        stored = player.starting_ratings.filter(game=game).first() or StartingRating()
        rating = stored.rating and f"{stored.rating:g}"
        super().__init__(
            data, initial={"game": game, "rating": rating, "federation_id": stored.federation_id}
        )
        games = player.club.games.all()
        offered = (
            games.filter(pk=game.pk) if game else games.exclude(pk__in=player.starting_ratings.values("game"))
        )
        self.fields["game"].queryset = offered  # type: ignore[attr-defined]
        self.fields["game"].disabled = bool(game)


class RatingListForm(forms.Form):
    roster = forms.CharField(
        label=_("Names and ratings"),
        help_text=_(
            "One a line, as in “Ana Silva, 1620, 24100234”, or a spreadsheet's rows with their heading."
        ),
        widget=forms.Textarea({"rows": 6}),
    )
    rerate = forms.BooleanField(
        label=_("Also for those who have played here. Their matches are then rated again."), required=False
    )


class RatingFileForm(forms.Form):
    file = forms.FileField(label=_("Or a file"), help_text=_("CSV or plain text, with the same in it."))

    def clean_file(self) -> str:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > _LARGEST_LIST:
            raise forms.ValidationError(_("That is too long for a list of names."))
        data: bytes = file.read()
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16", errors="replace")
        if b"\x00" in data:
            raise forms.ValidationError(
                _("That is not a text file. Save it as CSV, or paste its cells above.")
            )
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            return data.decode("cp1252", errors="replace")  # The check that follows shows the names.
