from django.urls import path

from game.web import health, tables

urlpatterns = [
    path("", tables.front_page, name="front"),
    path("jako/<str:code>/", tables.deal_page, name="deal"),
    path("healthz", health.healthz),
]
