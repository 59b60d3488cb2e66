from django.urls import path

from transfer.imports import views

urlpatterns = [
    path("transfer/", views.index, name="index"),
    path("transfer/imports/<slug:import_id>/", views.import_page, name="import"),
    path("transfer/imports/<slug:import_id>/progress/", views.progress, name="import_progress"),
    path("transfer/imports/<slug:import_id>/discard/", views.discard, name="import_discard"),
    path("transfer/imports/<slug:import_id>/undo/", views.undo, name="import_undo"),
]
