"""The page on a player's phone."""

from django.http import HttpResponse
from django.shortcuts import render

from clubs.pages import ClubRequest, club_page


@club_page()
def me(request: ClubRequest) -> HttpResponse:
    return render(request, "tournaments/room/me.html")
