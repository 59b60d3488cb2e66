"""Calling the API as a program would."""

from django.test import Client

from api.tokens.services import create_token
from clubs.access import Actor
from clubs.services.links import player_links


def secret_for(actor, *, may_write=True):
    """The bearer secret of a player's link, or of a token with this actor's role."""
    if actor.player:
        return player_links([actor.player], actor=Actor.system(actor.club))[0].secret
    return create_token("Tests", may_write=may_write, actor=actor)


class Api:
    """`api.post("players/", name="Ana")` gives the answer's JSON, and insists on success."""

    def __init__(self, club, secret=None):
        self.base, self.secret = f"/api/v1/clubs/{club.slug}/", secret
        self.client = Client(headers={"Authorization": f"Bearer {secret}"} if secret else {})

    @classmethod
    def of(cls, actor, **options):
        return cls(actor.club, secret_for(actor, **options))

    def send(self, method, path, data=None, *, key=None, **options):
        url = path if path.startswith(("/", "http")) else self.base + path
        if method != "get":
            options = {"content_type": "application/json", **options}
        headers = {} if key is None else {"Idempotency-Key": key}
        return getattr(self.client, method)(url, data or {}, headers=headers, **options)

    def _succeed(self, method, path, data):
        response = self.send(method, path, data)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def get(self, path, /, **query):
        return self._succeed("get", path, query)

    def post(self, path, /, **body):
        return self._succeed("post", path, body)

    def patch(self, path, /, **body):
        return self._succeed("patch", path, body)

    def delete(self, path):
        return self._succeed("delete", path, None)

    def all(self, path, /, **query):
        """Every row of a list, page after page."""
        page = self.get(path, **query)
        return page["results"] + (self.all(page["next"]) if page["next"] else [])

    def refused(self, method, path, data=None, **options):
        return error_of(self.send(method, path, data, **options))


def error_of(response):
    """The status and code of an error, which must have the one shape."""
    error = response.json()
    assert error.keys() == {"code", "message", "field"}, error
    assert len(error["message"].split()) > 2
    return response.status_code, error["code"]
