from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Pasianssi"


class ModerationConfig(AdminConfig):
    """Django's admin, with the dashboard as its front page."""

    default_site = "game.admin_site.ModerationSite"
