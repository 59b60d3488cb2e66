from django.urls import path, re_path

from api import views
from api.resources import SECTIONS
from clubs.pages import open_page

app_name = "api"

urlpatterns = [
    path("", open_page(views.Index.as_view()), name="index"),
    path("schema/", open_page(views.Schema.as_view()), name="schema"),
    path("docs/", views.docs, name="docs"),
    *(pattern for section in SECTIONS for pattern in section.urlpatterns),
    re_path(".*", open_page(views.Unknown.as_view()), name="unknown"),
]
