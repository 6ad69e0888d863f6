"""Static files: hashed, compressed, and collected into the data folder when they change."""

import hashlib
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage

STATIC_IMPORT = (
    r"""(?m)(?P<matched>^(?P<head>(?:import|export)\b(?:[^;"]*\bfrom)?\s*)"(?P<url>\.[^"]+)";)"""
)
# A brace before `import(` marks a type in a comment.
LAZY_IMPORT = r"""(?P<matched>(?<![{<])import\("(?P<url>\.[^"]+)"\))"""
# Most of the bytes to compress are in the admin's libraries, of which pages load two, minified.
_NEVER_SENT = re.compile(r"admin/js/vendor/(?!(jquery|xregexp)/\w+\.min\.)")


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also gives hashed names to the imports between ES modules."""

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", ((STATIC_IMPORT, '%(head)s"%(url)s";'), (LAZY_IMPORT, 'import("%(url)s")'))),
    )
    # A name settles one pass after those that it imports.
    max_post_process_passes = 15

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        yield from super().compress_files({path for path in paths if not _NEVER_SENT.match(path)})


def imports_of(source: str, *, lazily_too: bool = False) -> list[str]:
    patterns = (STATIC_IMPORT, LAZY_IMPORT) if lazily_too else (STATIC_IMPORT,)
    return [match["url"] for pattern in patterns for match in re.finditer(pattern, source)]


@cache
def imported_by(entry: str, *, lazily_too: bool = False) -> list[str]:
    """The modules that the entry imports, directly or through others."""
    names = [entry]
    for name in names:
        for url in imports_of(source_of(name), lazily_too=lazily_too):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), url))
            if imported not in names:
                names.append(imported)
    return names[1:]


def source_of(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def pictures_in_styles() -> set[str]:
    return {
        posixpath.normpath(f"css/{url}")
        for folder in settings.STATICFILES_DIRS
        for sheet in Path(folder).glob("css/*.css")
        for url in re.findall(r'url\("(\.[^"]+)"\)', sheet.read_text(encoding="utf-8"))
    }


def fingerprint() -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for folder in settings.STATICFILES_DIRS:
        for path in sorted(Path(folder).rglob("*.*")):
            digest.update(str(path.relative_to(folder)).encode() + path.read_bytes())
    return digest.hexdigest()


def collect_if_changed() -> None:
    current = fingerprint()
    root = Path(settings.STATIC_ROOT)
    stamp = root / ".collected"
    with FileLock(root.with_suffix(".lock")):
        if not stamp.exists() or stamp.read_text() != current:
            root.mkdir(exist_ok=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(current)
