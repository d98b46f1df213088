"""Which settings, project and format apply to a document."""

import pytest

from gojun.lint.settings import Settings
from gojun.lsp.configuration import parse_editor_settings
from samples import FAULTY, PHRASE


def is_english(buffer):
    [diagnostic] = buffer.published()
    return diagnostic["relatedInformation"][0]["message"].isascii()


def test_the_projects_file_wins_over_the_editor(client, tmp_path):
    (tmp_path / "gojun.toml").write_text("dialogue = true")
    buffer = client.open(tmp_path / "a.txt", f"「{FAULTY}」", dialogue=False)
    assert buffer.underlined() == [PHRASE]


def test_a_change_of_the_editors_settings_is_applied(client):
    buffer = client.open("untitled:1", FAULTY)
    assert not is_english(buffer)
    client.settings[buffer.uri] = {"language": "en", "sensitivity": None, "path": "x", "trace": {}}
    buffer.notify("workspace/didChangeConfiguration", settings=None)
    assert is_english(buffer)
    assert buffer.actions()[0]["title"].startswith("Reorder: ")
    assert not client.sent("window/showMessage", buffer.since)


def test_a_change_of_the_projects_file_is_applied_watched_or_not(client, tmp_path):
    assert "**/gojun.toml" in str(client.wait("client/registerCapability"))
    buffer = client.open(tmp_path / "a.txt", FAULTY)
    assert not is_english(buffer)
    (config := tmp_path / "gojun.toml").write_text('language = "en"')
    buffer.notify("workspace/didChangeWatchedFiles", changes=[{"uri": config.as_uri(), "type": 1}])
    assert is_english(buffer)
    config.unlink()
    buffer.change(FAULTY + "\n")
    assert not is_english(buffer)


def test_an_excluded_file_gets_nothing(client, tmp_path):
    (tmp_path / "gojun.toml").write_text('exclude = ["下書き/"]', "utf-8")
    buffer = client.open(tmp_path / "下書き" / "a.txt", FAULTY)
    assert buffer.published() == []
    assert buffer.actions() == []
    assert client.open(tmp_path / "a.txt", FAULTY).underlined() == [PHRASE]


def test_each_workspace_folder_is_a_project_and_unsaved_buffers_join_the_first(client, tmp_path):
    english, plain = tmp_path / "english", tmp_path / "plain"
    english.mkdir(), plain.mkdir()
    (english / "gojun.toml").write_text('language = "en"')
    folders = [{"uri": each.as_uri(), "name": each.name} for each in (english, plain)]
    client.notify("workspace/didChangeWorkspaceFolders", event={"added": folders, "removed": []})
    try:
        assert is_english(client.open(english / "a.txt", FAULTY))
        assert is_english(client.open("untitled:1", FAULTY))
        buffer = client.open(plain / "deep" / "a.txt", FAULTY)
        assert not is_english(buffer)
        [command] = [action["command"] for action in buffer.actions() if "command" in action]
        client.request("workspace/executeCommand", **command)
        assert (plain / ".gojun-ignore").exists()
    finally:
        client.notify(
            "workspace/didChangeWorkspaceFolders", event={"added": [], "removed": folders}
        )


def test_a_bad_project_file_is_reported_once_until_it_is_mended(client, tmp_path):
    (config := tmp_path / "gojun.toml").write_text('sensitivty = "low"')
    buffer = client.open(tmp_path / "a.txt", FAULTY)
    start = buffer.since
    assert buffer.underlined() == [PHRASE]
    buffer.save()
    buffer.published()
    [shown] = client.sent("window/showMessage", start)
    assert "sensitivty" in shown["message"]
    assert client.sent("gojun/status")[-1]["state"] == "error"
    config.write_text("")
    buffer.save()
    buffer.published()
    assert client.sent("gojun/status")[-1] == {"state": "ready", "device": "cpu", "message": None}


@pytest.mark.parametrize(
    "bad", [{"run": "always"}, {"debounce": -1}, {"debounce": "1"}, {"exclude": 1}, {"x": 1}, "low"]
)
def test_a_bad_editor_setting_is_named_and_costs_only_itself(bad):
    editor = parse_editor_settings({"language": "en"}, bad)
    assert (editor.settings, editor.run) == (Settings(language="en"), "onType")
    [problem] = editor.problems
    assert (next(iter(bad)) if isinstance(bad, dict) else bad) in problem


@pytest.mark.parametrize(
    ("uri", "language", "template"),
    [
        ("untitled:1", "markdown", "```\n{0}\n```\n\n{0}"),
        ("untitled:1", "latex", "% {0}\n\n{0}"),
        ("untitled:1", "html", "<!-- {0} --><p>{0}</p>"),
        ("untitled:1", "restructuredtext", ".. {0}\n\n{0}\n"),
        ("untitled:1", "asciidoc", "// {0}\n\n{0}"),
        ("untitled:1", "review", "#@# {0}\n\n{0}"),
        ("untitled:1", "typst", "// {0}\n\n{0}"),
        ("untitled:A.TEX", "plaintext", "% {0}\n\n{0}"),
    ],
)
def test_the_format_comes_from_the_extension_or_else_the_language(client, uri, language, template):
    buffer = client.open(uri, template.format(FAULTY), language)
    [diagnostic] = buffer.published()
    assert buffer.span(diagnostic["range"])[0] == buffer.text.rindex(PHRASE)
