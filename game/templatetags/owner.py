"""What the site's owner and moderators have to say."""

from typing import Any

from django import template
from django.conf import settings

from game.models import Notice

register = template.Library()


@register.simple_tag
def site_owner() -> dict[str, str | int]:
    return {
        "name": settings.OWNER_NAME,
        "contact": settings.OWNER_CONTACT,
        "hosting": settings.HOSTING,
        "backup_days": settings.BACKUP_DAYS,
    }


@register.inclusion_tag("site_notice.html")
def site_notice() -> dict[str, Any]:
    return {"notice": Notice.objects.shown()}
