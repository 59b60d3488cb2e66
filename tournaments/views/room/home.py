"""A club's front page."""

from django.http import HttpResponse
from django.shortcuts import render

from clubs.pages import ClubRequest, club_page


@club_page()
def home(request: ClubRequest) -> HttpResponse:
    matches = request.club.matches.confirmed().with_seats().reverse()[:5]
    return render(request, "tournaments/room/home.html", {"matches": matches})
