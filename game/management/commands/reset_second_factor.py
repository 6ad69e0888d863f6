from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.management.schema import migrate
from game.services import second_factor, staff


class Command(BaseCommand):
    help = "Turns off the second login factor of a moderator who has lost their phone and codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the user name")

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        try:
            user = User.objects.get_by_natural_key(options["name"])
        except User.DoesNotExist:
            raise CommandError(f"There is no user named {options['name']!r}.") from None
        if not second_factor.is_on(user):
            raise CommandError(f"{user.username} has no second factor.")
        # The lost phone may be logged in.
        staff.sign_out(user)
        second_factor.turn_off(user)
        self.stdout.write(f"{user.username} can now log in with the password alone")
