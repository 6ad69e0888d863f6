"""Logged-in users of the admin."""

import django.test
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User

from game.services.staff import GROUP

PASSWORD = "kahdeksan jalkaa"


def make_moderator(name="maija"):
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name=GROUP))
    return user


def make_staff(*rights):
    user = User.objects.create_user("harjoittelija", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=rights))
    return user


def client_of(user=None):
    client = django.test.Client()
    client.force_login(user or make_moderator())
    return client


def logged(model=""):
    entries = LogEntry.objects.filter(**{"content_type__model": model} if model else {})
    return list(entries.order_by("id").values_list("change_message", flat=True))
