"""Lets a browser see that the site has been restored since its last visit."""

from game.models import Restore


def current() -> str:
    """Empty on a site that was never restored, and new after each restore."""
    at = Restore.objects.order_by("-id").values_list("at", flat=True).first()
    return "" if at is None else f"{at:%Y%m%d%H%M%S%f}"
