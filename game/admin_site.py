"""The admin's site. It is apart from `game.admin`, whose modules need it to exist already."""

from django.contrib.admin import AdminSite


class ModerationSite(AdminSite):
    site_header = "Spiderpasianssin valvonta"
    site_title = "Spiderpasianssi"
    index_title = "Yleiskatsaus"
    index_template = "admin/dashboard.html"
