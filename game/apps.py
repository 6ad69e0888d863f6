from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig
from django.contrib.auth import get_user_model
from django.core import checks
from django.core.signals import request_finished
from django.db.models.signals import post_migrate

from game.checks import owner_is_named


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Pasianssi"

    def ready(self) -> None:
        # Models cannot be imported before the apps are ready.
        from game.runtime import planner
        from game.runtime.turns import page_turn
        from game.services.dailies.ranking import rank
        from game.services.races.places import place
        from game.services.staff import keep_group_current, refuse_lookalike
        from game.store.rows import game_finished

        game_finished.connect(rank)
        game_finished.connect(place)
        # Sent in the request's own thread, also when its browser has gone away.
        request_finished.connect(page_turn.give_back)
        post_migrate.connect(keep_group_current, sender=self)
        post_migrate.connect(planner.refresh, sender=self)
        checks.register(owner_is_named, deploy=True)
        # On the field, it holds for the admin's forms and for every command that makes an account.
        user = get_user_model()
        user._meta.get_field("username").validators.append(refuse_lookalike)


class ModerationConfig(AdminConfig):
    """Django's admin, with the dashboard as its front page."""

    default_site = "game.admin_site.ModerationSite"
