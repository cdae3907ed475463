from urllib.parse import parse_qs, urlsplit

import pytest

from gamekit.cli import main


def printed(capsys, *arguments):
    assert main(["link", *arguments]) == 0
    return capsys.readouterr().out.strip()


@pytest.mark.parametrize(
    ("repository", "source"),
    [
        ("https://github.com/ada/course", "gh/ada/course/HEAD"),
        ("https://www.github.com/ada/course.git/", "gh/ada/course/HEAD"),
        ("git@github.com:ada/course.git", "gh/ada/course/HEAD"),
        ("github.com/ada/course/tree/autumn/notebooks", "gh/ada/course/autumn"),
        ("https://gitlab.com/maths/games/course/-/tree/v2", "gl/maths%2Fgames%2Fcourse/v2"),
        (
            "https://git.example.edu/course.git",
            "git/https%3A%2F%2Fgit.example.edu%2Fcourse.git/HEAD",
        ),
    ],
)
def test_binder_links(repository, source, capsys):
    link = printed(capsys, repository, "--lesson", "hawk-dove")
    assert link == f"https://mybinder.org/v2/{source}?urlpath=lab%2Ftree%2F06-hawk-dove.ipynb"


@pytest.mark.parametrize(
    "hub", ["https://example.edu/j", "example.edu/j/hub/home", "https://example.edu/j/user/ada/lab"]
)
def test_hub_links(hub, capsys):
    link = urlsplit(printed(capsys, "https://github.com/ada/course.git", "--hub", hub))
    assert link[:3] == ("https", "example.edu", "/j/hub/user-redirect/git-pull")
    assert parse_qs(link.query) == {
        "repo": ["https://github.com/ada/course.git"],
        "targetPath": ["course"],
        "urlpath": ["lab/tree/course/00-start-here.ipynb"],
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["not a url"], "not the web address"),
        (["./course"], "not the web address"),
        (["https://github.com/ada"], "does not name a repository"),
        (["https://ada:secret@github.com/ada/course"], "password"),
        (["https://github.com/ada/course", "--lesson", "99"], "no lesson"),
        (["https://github.com/ada/course", "--hub", ""], "a hub"),
    ],
)
def test_bad_addresses(arguments, cause, capsys):
    assert main(["link", *arguments]) == 1
    error = capsys.readouterr().err
    assert cause in error and "secret" not in error and error.count("\n") == 1
