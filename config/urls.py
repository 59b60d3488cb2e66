from django.urls import include, path

from clubs import live
from clubs.pages import open_page
from config import views

handler400 = views.bad_request
handler500 = views.server_error

urlpatterns = [
    path("poll", open_page(live.poll), name="poll"),
    path("healthz", views.health),
    path("api/v1/", include("api.urls")),
    path("", include("api.tokens.urls")),
    path("", include("transfer.urls")),
    path("", include("tournaments.urls")),
    path("", include("ratings.urls")),
    path("", include("games.distance.urls")),
    path("", include("games.urls")),
    path("", include("clubs.urls")),
]
