"""The rules that a new event can start from."""

from typing import Any

from rest_framework import serializers

from api.fields import Details, Input, Name, Output
from api.paging import PageQuery
from api.resources.events import EVENT
from api.routes import Routes
from clubs.access import Actor, Role
from tournaments.models import Event, SavedPreset
from tournaments.presets import PRESETS, Preset, of_club
from tournaments.services import presets

routes = Routes("Presets")


class PresetSerializer(Output):
    id = serializers.CharField(
        help_text="For a new event's `preset` or, if it is `saved`, its `saved_preset`."
    )
    name = serializers.CharField()
    summary = serializers.CharField()
    saved = serializers.BooleanField(help_text="It is the club's own.")
    settings = Details(help_text="As a new event takes them.")


class NewPresetSerializer(Input):
    name = Name(help_text="A name that is taken gets these rules instead of its old ones.")


def _shown(key: str, preset: Preset) -> dict[str, Any]:
    return {"id": key, "saved": key not in PRESETS, **preset._asdict()}


@routes.get("presets/", Role.ORGANISER, takes=PageQuery, gives=PresetSerializer)
def list_presets(actor: Actor) -> list[dict[str, Any]]:
    return [_shown(*item) for item in (PRESETS | of_club(actor.club)).items()]


@routes.post(
    EVENT + "save-preset/", Role.ORGANISER, takes=NewPresetSerializer, gives=PresetSerializer, status=201
)
def save_preset(actor: Actor, event: Event, name: str) -> dict[str, Any]:
    """Keep this event's rules for new events."""
    saved = presets.save_preset(event, name, actor=actor)
    return _shown(saved.pk, Preset(saved.name, "", saved.settings))


@routes.delete("presets/<slug:savedpreset_id>/", Role.ORGANISER)
def delete_preset(actor: Actor, savedpreset: SavedPreset) -> None:
    """Only one of the club's own."""
    presets.delete_preset(savedpreset, actor=actor)
