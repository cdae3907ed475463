"""The one address that takes a student to a lesson, on Binder or on a JupyterHub."""

import re
from urllib.parse import quote, urlencode, urlsplit

from gamekit.classroom.course import find_lesson, lessons_in
from gamekit.exact.errors import GameError, quoted

BINDER = "https://mybinder.org/v2"


def link_to(
    repository: str, lesson: str | None = None, hub: str | None = None, branch: str | None = None
) -> str:
    file = (find_lesson(lesson) if lesson else lessons_in()[0]).name
    site, path, branch_in_address = _parts(repository)
    branch = branch or branch_in_address
    if hub is not None:
        folder = _plain(path).split("/")[-1]
        pulled = {
            "repo": f"{site}/{path}",
            "targetPath": folder,
            "urlpath": f"lab/tree/{folder}/{file}",
        }
        query = urlencode(pulled | ({"branch": branch} if branch else {}))
        return f"{_hub(hub)}/hub/user-redirect/git-pull?{query}"
    known = {
        "https://github.com": f"gh/{_plain(path)}",
        "https://gitlab.com": f"gl/{quote(_plain(path), safe='')}",
    }
    source = known.get(site) or "git/" + quote(f"{site}/{path}", safe="")
    query = urlencode({"urlpath": f"lab/tree/{file}"})
    return f"{BINDER}/{source}/{quote(branch or 'HEAD', safe='')}?{query}"


def _plain(path: str) -> str:
    return path.removesuffix(".git")


def _parts(repository: str) -> tuple[str, str, str]:
    """The site, the repository's path and any branch, from an address as it was copied."""
    address = re.sub(r"^(?:ssh://)?git@([^:/]+)[:/]", r"https://\1/", repository.strip())
    site, path = _split(address, "a repository, such as https://github.com/you/course")
    site = re.sub(r"^https?://(?:www\.)?(git(?:hub|lab)\.com)$", r"https://\1", site)
    path, *branch = re.split(r"(?:/-)?/(?:tree|blob)/", path, maxsplit=1)
    if not path or (site == "https://github.com" and path.count("/") != 1):
        raise GameError(
            f"{quoted(repository, 100)} does not name a repository, as in https://github.com/you/course"
        )
    return site, path, branch[0].split("/")[0] if branch else ""


def _hub(address: str) -> str:
    site, path = _split(address.strip(), "a hub, such as https://hub.example.edu")
    return site + re.sub(r"/(hub|user)(/.*)?$", "", f"/{path}").rstrip("/")


def _split(address: str, what: str) -> tuple[str, str]:
    bad = GameError(f"{quoted(address, 100)} is not the web address of {what}")
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
    except ValueError:
        raise bad from None
    if "@" in parts.netloc:
        raise GameError(
            "that address holds a user name or a password, which the link would give away"
        )
    host = r"[\w-]+(\.[\w-]+)+|localhost" if "://" not in address else r"[\w.:-]+"
    if (
        parts.scheme not in ("http", "https")
        or not re.fullmatch(host, parts.hostname or "")
        or " " in address
    ):
        raise bad
    return f"{parts.scheme}://{parts.netloc.lower()}", parts.path.strip("/")
