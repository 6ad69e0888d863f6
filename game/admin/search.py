"""What a search box finds. Every list reads it alike, and on either database."""

import re
import unicodedata

from django.db.models import Q, QuerySet

from game.models import Deal, Membership, Player
from game.models.codes import CODE_LENGTH, tidy_code

# No name is longer.
_LONGEST = 100


def words_in(field: str, text: str) -> Q:
    """The field has every word of the text, in any order and in either case."""
    words = unicodedata.normalize("NFC", text).strip()[:_LONGEST].split()
    # SQLite's `icontains` knows the case of A to Z alone, and so does PostgreSQL's in some locales.
    return Q(*((f"{field}__regex", "".join(map(_either_case, word))) for word in words))


def typed_code(text: str) -> str:
    """The code, or its beginning, in what was typed or pasted: a link or an exported cell too."""
    last = text.partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, last)).upper()


def by_code(text: str) -> Q:
    code = tidy_code(text) or typed_code(text)
    return Q(code__startswith=code) if 0 < len(code) <= CODE_LENGTH else Q(pk__in=[])


def deals(text: str) -> QuerySet[Deal]:
    return Deal.objects.filter(by_code(text) | ~Q(name="") & words_in("name", text))


def players(text: str) -> QuerySet[Player]:
    nicknamed = Membership.objects.filter(words_in("nickname", text)).values("player")
    return Player.objects.filter(
        words_in("name", text) | Q(public_id=text.strip().lower()) | Q(key__in=nicknamed)
    )


def any_of(**found: QuerySet[Deal] | QuerySet[Player]) -> Q:
    """Each field is among its finds. An empty branch is left out, as it would cost the index."""
    branches = [(f"{field}__in", rows) for field, rows in found.items() if rows.exists()]
    return Q(*branches, _connector=Q.OR) if branches else Q(pk__in=[])


def _either_case(letter: str) -> str:
    cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(letter)
