from django.urls import include, path

from games.distance import views

app_name = "distance"

in_club = [
    path("plays/new/", views.new, name="new"),
    path("plays/<slug:play_id>/", views.page, name="play"),
    path("plays/<slug:play_id>/act/", views.act, name="act"),
    path("matches/<slug:match_id>/play/", views.table, name="table"),
]

urlpatterns = [path("c/<slug:slug>/", include(in_club))]
