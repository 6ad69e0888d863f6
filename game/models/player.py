import secrets

from django.db import models
from django.utils import timezone

from game.models.names import new_name, shown_name


def new_public_id() -> str:
    return secrets.token_hex(8)


class Player(models.Model):
    # A hash of the cookie's token. The token itself is stored nowhere.
    key = models.CharField(primary_key=True, max_length=32)
    # What moderators know the player by, so that the key stays out of their pages and log.
    public_id = models.CharField("tunniste", max_length=16, unique=True, default=new_public_id)
    created_at = models.DateTimeField("ensimmäinen käynti", default=timezone.now)
    seen_at = models.DateTimeField("viimeisin käynti", default=timezone.now, db_index=True)
    name = models.CharField("nimimerkki", max_length=40, default=new_name)
    # Their later results are hidden as they come.
    hidden = models.BooleanField("piilotettu", default=False)
    # A transfer has put the token in more than one browser.
    shared = models.BooleanField(default=False, editable=False)
    # A copy of the options, for a browser that has forgotten its own.
    options = models.JSONField(null=True, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = "pelaaja", "pelaajat"

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> str:
        return shown_name(self.name)
