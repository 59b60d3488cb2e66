from django.urls import path

from transfer.backup import views

urlpatterns = [
    path("c/<slug:slug>/download/", views.download, name="club_download"),
    path("clubs/load/", views.load, name="club_load"),
]
