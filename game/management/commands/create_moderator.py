import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.models import Group, User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import translation

from game.management.schema import migrate
from game.services import staff


class Command(BaseCommand):
    help = "Creates a moderator. Asks for the password, or reads it from standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the user name to log in with")

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        user = User(username=options["name"], is_staff=True)
        # The site speaks Finnish, and the command line English.
        with translation.override("en"):
            try:
                user.full_clean(exclude=["password"])
                password = _read_password()
                validate_password(password, user)
            except ValidationError as error:
                raise CommandError(" ".join(error.messages)) from None
        user.set_password(password)
        with transaction.atomic():
            user.save()
            user.groups.add(Group.objects.get(name=staff.GROUP))
        self.stdout.write(f"{user.username} can now log in at /admin/")


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("Password: ")
    if password != getpass("Password again: "):
        raise CommandError("The passwords differ.")
    return password
