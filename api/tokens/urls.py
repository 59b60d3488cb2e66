from django.urls import path

from api.tokens import views

app_name = "api-tokens"

urlpatterns = [
    path("c/<slug:slug>/tokens/", views.token_list, name="list"),
    path("c/<slug:slug>/tokens/<slug:token_id>/revoke/", views.revoke, name="revoke"),
]
