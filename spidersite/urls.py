from django.urls import path

from game.web import health, home_screen, search, tables

urlpatterns = [
    path("", tables.front_page, name="front"),
    path("jako/<str:code>/", tables.deal_page, name="deal"),
    path("sitemap.xml", search.sitemap, name="sitemap"),
    path("robots.txt", search.robots),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("favicon.ico", home_screen.icon, {"name": "favicon.ico"}),
    path("apple-touch-icon.png", home_screen.icon, {"name": "apple-touch-icon.png"}),
    path("healthz", health.healthz),
]
