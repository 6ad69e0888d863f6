"""An address for another device: as a picture for its camera, and as text to type there."""

import re

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

register = template.Library()


@register.simple_tag
def qr_code(address: str) -> SafeString:
    picture = SafeString(segno.make(address).svg_inline(omitsize=True, light="#fff"))
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', gettext("QR-koodi"), picture
    )


@register.filter
def breaking_at_slashes(address: str) -> SafeString:
    """A browser finds no place to end a line in an address, and would cut its code in two."""
    parts = re.split(r"(?<=/)(?=[^/])", address)
    return format_html_join(SafeString("<wbr>"), "{}", zip(parts))
