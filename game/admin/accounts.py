"""Accounts, which only a superuser sees. Django's pickers and date fields lack proper labels."""

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User
from django.db.models import ManyToManyField, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest

from game.admin import search

admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
    readonly_fields = ("last_login", "date_joined")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, _ = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(search.words_in("username", search_term)), False


@admin.register(Group)
class GroupAdmin(auth.GroupAdmin):
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
