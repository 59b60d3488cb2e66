from django.urls import path

from transfer.people import views

urlpatterns = [
    path("c/<slug:slug>/players/<slug:player_id>/merge/", views.merge, name="merge"),
    path("c/<slug:slug>/players/<slug:player_id>/erase/", views.erase, name="erase"),
    path("c/<slug:slug>/players/<slug:player_id>/merge/undo/", views.undo, name="merge_undo"),
]
