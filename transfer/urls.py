from django.urls import include, path

app_name = "transfer"

urlpatterns = [
    path("c/<slug:slug>/", include("transfer.imports.urls")),
]
