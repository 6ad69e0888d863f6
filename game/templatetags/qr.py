"""An address as a picture that another device's camera can read."""

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

register = template.Library()


@register.simple_tag
def qr_code(address: str) -> SafeString:
    picture = SafeString(segno.make(address).svg_inline(omitsize=True, light="#fff"))
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', gettext("QR-koodi"), picture
    )
