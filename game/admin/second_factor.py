"""Kaksivaiheinen kirjautuminen: the login's code, and the page where a moderator turns it on."""

from base64 import b32encode
from collections.abc import Callable
from typing import Any, cast

import django_otp
from django import forms
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm, AdminPasswordChangeForm
from django.contrib.auth import authenticate, user_login_failed
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django_otp.models import Device
from django_otp.plugins.otp_static.admin import StaticDevice
from django_otp.plugins.otp_totp.admin import TOTPDevice

from game.services import second_factor

# Until then the session may see the key or the backup codes, having given the password.
_SECRETS_UNTIL = "second_factor_secrets_until"


def _code_field(**options: Any) -> forms.CharField:
    hints = {"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(
        label="Vahvistuskoodi", max_length=40, widget=forms.TextInput(hints), **options
    )


def _device(check: Callable[[User, str], Device | None], user: User, code: str) -> Device:
    try:
        device = check(user, code)
    except second_factor.TooSoon:
        raise ValidationError(
            "Edellinen koodi oli väärä. Odota hetki ja yritä uudelleen."
        ) from None
    if device is None:
        raise ValidationError("Koodi on väärä tai jo käytetty. Kokeile seuraavaa koodia.")
    return device


class LoginForm(AdminAuthenticationForm):
    """The code comes with the password, so nobody is ever half logged in."""

    code = _code_field(required=False)

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        user: Any = self.get_user()
        if user and second_factor.is_on(user):
            if not cleaned.get("code"):
                raise ValidationError("Anna salasanan lisäksi vahvistuskoodi tai varakoodi.")
            try:
                # django-otp copies it to the session as the user logs in.
                user.otp_device = _device(second_factor.verify, user, cleaned["code"])
            except ValidationError:
                # It counts toward the lockout, as a wrong password does.
                name = {"username": cleaned["username"]}
                user_login_failed.send(__name__, credentials=name, request=self.request)
                raise
        return cleaned


class PasswordForm(AdminPasswordChangeForm):
    """A wrong old password counts toward the lockout, so a stolen login is no way to guess it."""

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self._request = request

    def clean_old_password(self) -> str:
        typed: str = self.cleaned_data["old_password"]
        if not authenticate(self._request, username=self.user.get_username(), password=typed):
            raise ValidationError(self.error_messages["password_incorrect"], "password_incorrect")
        return typed


class _CodeForm(forms.Form):
    code = _code_field()


def is_passed(request: HttpRequest) -> bool:
    """False also for a login that was made elsewhere before the factor was turned on."""
    user: Any = request.user
    return user.is_verified() or not second_factor.is_on(user)


@sensitive_post_parameters()
def page(request: HttpRequest) -> HttpResponse:
    user, problem = cast(User, request.user), ""
    if request.method == "POST":
        try:
            _act(request, user)
            return redirect(request.path)
        except ValidationError as error:
            problem = " ".join(error.messages)
    may_see = request.session.get(_SECRETS_UNTIL, 0) > timezone.now().timestamp()
    app = second_factor.pending(user) if may_see else None
    codes = second_factor.backup_codes(user)
    context = {
        "title": "Kaksivaiheinen kirjautuminen",
        "is_on": second_factor.is_on(user),
        "app": app,
        "key": b32encode(app.bin_key).decode() if app else "",
        "form": _CodeForm(),
        "codes": codes if may_see else [],
        "codes_left": len(codes),
        "minutes": second_factor.ENROLMENT.seconds // 60,
        "problem": problem,
    }
    return render(request, "admin/second_factor.html", admin.site.each_context(request) | context)


def _act(request: HttpRequest, user: User) -> None:
    deed = request.POST.get("deed")
    if deed == "confirm":
        _confirm(request, user)
        return
    if not authenticate(request, username=user.username, password=request.POST.get("password", "")):
        raise ValidationError("Salasana on väärä.")
    if deed == "turn_off":
        second_factor.turn_off(user)
        messages.success(request, "Kaksivaiheinen kirjautuminen on poistettu käytöstä.")
    elif deed == "renew":
        second_factor.renew_backup_codes(user)
        _show_secrets(request)
    elif deed == "begin" and not second_factor.is_on(user):
        second_factor.begin(user)
        _show_secrets(request)


def _confirm(request: HttpRequest, user: User) -> None:
    form = _CodeForm(request.POST)
    # The first click of a double click has done it.
    if second_factor.is_on(user):
        return
    if not second_factor.pending(user):
        raise ValidationError("Käyttöönotto vanheni. Aloita alusta ja lue uusi QR-koodi.")
    if not form.is_valid():
        raise ValidationError("Kirjoita sovelluksen näyttämät kuusi numeroa.")
    django_otp.login(request, _device(second_factor.confirm, user, form.cleaned_data["code"]))
    _show_secrets(request)


def _show_secrets(request: HttpRequest) -> None:
    request.session[_SECRETS_UNTIL] = (timezone.now() + second_factor.ENROLMENT).timestamp()
    # If the browser drops the request, the middleware does not get to save it.
    request.session.save()


admin.site.login_form = LoginForm
# django-otp's own pages would show everybody's keys to a superuser.
admin.site.unregister([StaticDevice, TOTPDevice])
