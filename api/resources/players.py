"""Players and their private links."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Input, Name, Output, Search
from api.operations import Routes
from api.paging import PageQuery
from api.resources.clubs import LinkSerializer
from api.visibility import visible
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict
from clubs.models import Link, Player
from clubs.services import links, players

routes = Routes("Players")

PLAYER = "players/<slug:player_id>/"


class PlayerSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField(source="__str__", help_text="A second Sam is `Sam (2)`.")
    erased = serializers.BooleanField()


class PlayerQuery(PageQuery):
    q = Search()
    name = serializers.CharField(required=False, help_text="The whole name, or a former one.")


class PlayerNameSerializer(Input):
    name = Name()


class NewPlayerSerializer(PlayerNameSerializer):
    namesake = serializers.BooleanField(default=False, help_text="A new person, even if the name is taken.")


class PlayerLinkSerializer(LinkSerializer):
    secret = serializers.CharField(help_text="As a bearer token, it acts as this player.")


@routes.get("players/", Role.VISITOR, takes=PlayerQuery, gives=PlayerSerializer)
def list_players(actor: Actor, name: str = "", **filters: Any) -> QuerySet[Player]:
    """By name. Erased players are left out."""
    if name:
        player = players.find_player(actor.club, name)
        filters["pk"] = player and player.pk
    return visible(actor, Player).filter(erased=False, **filters).order_by("name_key", "number")


@routes.post("players/", Role.SCORER, takes=NewPlayerSerializer, gives=PlayerSerializer, status=201)
def add_player(actor: Actor, name: str, namesake: bool) -> Player:
    with writing(actor, Role.SCORER):
        if not players.find_player(actor.club, name):
            return players.ensure_players([name], actor=actor)[0]
        if not namesake:
            message = _("The club already has a “%s”. If this is someone else, set `namesake`.")
            raise Conflict("name-taken", message % name)
        return players.add_namesake(name, actor=actor)


@routes.get(PLAYER, Role.VISITOR, gives=PlayerSerializer)
def get_player(actor: Actor, player: Player) -> Player:
    return player


@routes.patch(PLAYER, Role.ORGANISER, takes=PlayerNameSerializer, gives=PlayerSerializer)
def rename_player(actor: Actor, player: Player, name: str) -> Player:
    """The old name stays as an alias, so that old records and later imports still find the player."""
    players.rename_player(player, name, actor=actor)
    return player


@routes.post(PLAYER + "link/", Role.ORGANISER, gives=PlayerLinkSerializer)
def issue_link(actor: Actor, player: Player) -> Link:
    """The player's private link, made if they have none."""
    return links.player_links([player], actor=actor)[0]


@routes.delete(PLAYER + "link/", Role.ORGANISER)
def revoke_link(actor: Actor, player: Player) -> None:
    """Signs out every phone that used it."""
    links.revoke_player_link(player, actor=actor)
