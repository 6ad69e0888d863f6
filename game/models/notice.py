from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone, translation

# On a phone a longer one would leave the cards too little room.
TEXT_LENGTH = 200


class NoticeQuerySet(models.QuerySet["Notice"]):
    def shown(self) -> "Notice | None":
        """Of those in force, the one that began last."""
        now = timezone.now()
        return self.filter(starts_at__lte=now, ends_at__gt=now).first()


class Notice(models.Model):
    """Tiedote: what the moderators tell every player for a while."""

    text = models.CharField("teksti suomeksi", max_length=TEXT_LENGTH)
    text_sv = models.CharField("teksti ruotsiksi", max_length=TEXT_LENGTH, blank=True)
    text_en = models.CharField("teksti englanniksi", max_length=TEXT_LENGTH, blank=True)
    starts_at = models.DateTimeField("alkaa", default=timezone.now)
    ends_at = models.DateTimeField("päättyy")

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["-starts_at", "-id"]
        verbose_name, verbose_name_plural = "tiedote", "tiedotteet"

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": "Tiedotteen täytyy päättyä alkamisensa jälkeen."})

    @property
    def language(self) -> str:
        """The reader's, if the notice has a text in it."""
        active = (translation.get_language() or "").partition("-")[0]
        return active if self._texts.get(active) else "fi"

    @property
    def wording(self) -> str:
        return self._texts[self.language]

    @property
    def _texts(self) -> dict[str, str]:
        return {"fi": self.text, "sv": self.text_sv, "en": self.text_en}
