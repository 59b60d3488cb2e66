from django.urls import include, path

from tournaments.views.room import home, me

in_club = [
    path("", home.home, name="home"),
    path("me/", me.me, name="me"),
]

urlpatterns = [path("c/<slug:slug>/", include(in_club))]
