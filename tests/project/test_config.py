import pytest

from gojun.errors import GojunError
from gojun.lint.settings import Settings
from gojun.project.config import find_project, parse_settings
from gojun.project.ignores import FILENAME

EVERY_KEY = """
version = 1
sensitivity = "high"
language = "en"
enable = ["ambiguous-modifier"]
disable = ["late-topic"]
exclude = ["下書き/"]
keep-together = ["一目惚れ"]
dialogue = true
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(("name", "head"), [("gojun.toml", ""), ("pyproject.toml", "[tool.gojun]")])
def test_every_key(tmp_path, name, head, encoding):
    (tmp_path / name).write_text(head + EVERY_KEY, encoding, newline="\r\n")
    project = find_project(tmp_path / "not yet" / "made")
    assert (project.root, project.config_file) == (tmp_path, tmp_path / name)
    assert project.settings == Settings(
        "high",
        "en",
        frozenset({"ambiguous-modifier"}),
        frozenset({"late-topic"}),
        ("下書き/",),
        ("一目惚れ",),
        dialogue=True,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("keep_together = []", "unknown key 'keep_together'; did you mean 'keep-together'?"),
        ("x = 1", "unknown key 'x'; use one of sensitivity, language"),
        ('sensitivity = "High"', "unknown sensitivity 'High'; did you mean 'high'?"),
        ("language = [1]", "unknown language [1]; use one of ja, en"),
        ('disable = ["late-topics"]', "unknown rule 'late-topics'; did you mean 'late-topic'?"),
        ('exclude = "drafts"', "exclude must be a list of strings"),
        ('exclude = ["!"]', "pattern"),
        ('keep-together = [""]', "keep-together must be a list of strings"),
        ('dialogue = "true"', "dialogue must be true or false"),
        ("version = 2", "reads version = 1, not 2"),
        ("\nlanguage = en", "line 2"),
        ('language\u3000= "en"', "is the '\\u3000' in it meant to be plain ASCII?"),
        ('exclude = ["drafts\\new"]', "a backslash was read as an escape; use /"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    (tmp_path / "gojun.toml").write_text(text, "utf-8")
    with pytest.raises(GojunError) as caught:
        find_project(tmp_path)
    assert message in str(caught.value) and "gojun.toml" in str(caught.value)


def test_keys_are_laid_over_the_base():
    settings = parse_settings({"language": "en"}, Settings(sensitivity="low"), "editor")
    assert settings == Settings(sensitivity="low", language="en")


def test_the_root(tmp_path):
    book = tmp_path / "repository" / "book"
    chapter = book / "chapter"
    chapter.mkdir(parents=True)
    assert find_project(chapter).root == chapter
    assert find_project(chapter, tmp_path).root == tmp_path
    (book.parent / ".git").mkdir()
    (book / "pyproject.toml").write_text("[another tool's mistake")
    assert find_project(chapter, tmp_path).root == book.parent
    (book / "pyproject.toml").write_text('[tool.gojun]\nlanguage = "en"\nexclude = ["/chapter"]')
    assert find_project(chapter).root == book
    (chapter / FILENAME).touch()
    project = find_project(chapter / ".." / "chapter")
    assert project.ignore_file == chapter / FILENAME
    assert project.settings.language == "en" and project.excludes(chapter / "a.md")


@pytest.mark.parametrize("pattern", ["old", "a/old/", "./a/old", "a\\old\\*.md", "**/old/**"])
def test_exclude_takes_paths_as_people_write_them(tmp_path, pattern):
    project = find_project(tmp_path, base=Settings(exclude=(pattern,)))
    assert project.excludes(tmp_path / "a" / "old" / "x.md")
    assert not project.excludes(tmp_path / "a" / "older.md")
    assert not project.excludes(tmp_path.parent / "a" / "old" / "x.md")
