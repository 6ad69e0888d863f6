"""Accounts, which only a superuser sees. Django's pickers and date fields lack proper labels."""

from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User
from django.db.models import ManyToManyField, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest

from game.admin import search
from game.services import staff

admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
    readonly_fields = ("last_login", "date_joined")
    actions = ("close",)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.action(description="Sulje valitut tilit", permissions=["change"])
    def close(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        for user in chosen:
            if user == request.user:
                self.message_user(request, "Omaa tiliäsi et voi sulkea.", messages.WARNING)
            else:
                staff.close(user)
                self.log_change(request, user, "Tili suljettiin.")
                self.message_user(request, f"Tili {user} suljettiin.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, _ = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(search.words_in("username", search_term)), False


@admin.register(Group)
class GroupAdmin(auth.GroupAdmin):
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
