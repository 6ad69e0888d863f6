from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig
from django.db.models.signals import post_migrate


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Pasianssi"

    def ready(self) -> None:
        # Models cannot be imported before the apps are ready.
        from game.services.staff import keep_group_current

        post_migrate.connect(keep_group_current, sender=self)


class ModerationConfig(AdminConfig):
    """Django's admin, with the dashboard as its front page."""

    default_site = "game.admin_site.ModerationSite"
