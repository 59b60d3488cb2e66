from django.urls import path

from games.practice import views

urlpatterns = [
    path("practice/", views.index, name="practice_index"),
    path("practice/new/<slug:engine_slug>/", views.new, name="practice_new"),
    path("practice/from/<slug:record_id>/", views.from_record, name="practice_from"),
    path("practice/<slug:practice_id>/", views.page, name="practice"),
    path("practice/<slug:practice_id>/act/", views.act, name="practice_act"),
    path("practice/<slug:practice_id>/hint/", views.hint_progress, name="practice_hint"),
]
