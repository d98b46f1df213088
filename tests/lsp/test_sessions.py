"""Servers of their own: other kinds of editor, failures, and the ways in which a session ends."""

import html
import re
from dataclasses import replace

import pyromark
from lsprotocol import types

from gojun.lint.settings import Settings
from gojun.lsp.diagnostics import prefers_pull
from gojun.lsp.document import Document
from gojun.lsp.explain import hover
from gojun.lsp.text import Text
from lsp.client import PATIENCE, Client
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED, PHRASE

PULLING = {
    "textDocument": {"diagnostic": {}, "publishDiagnostics": {}},
    "workspace": {"diagnostics": {"refreshSupport": True}},
}
FAILING = """
from gojun import cli, markup
read = markup.read
def failing(source, filename):
    print(source[:1])
    if "秘密" in source:
        raise ValueError(source)
    return read(source, filename)
markup.read = failing
cli.main()
"""


def test_an_editor_that_pulls_in_utf_8_and_leaves_politely():
    options = {"debounce": 0, "language": "en"}
    with Client(capabilities=PULLING, encoding="utf-8", initializationOptions=options) as client:
        assert "diagnosticProvider" in client.capabilities
        buffer = client.open("untitled:1", f"𠮷田です。{FAULTY}")
        [diagnostic] = buffer.pull()
        assert buffer.covered(diagnostic["range"]) == PHRASE
        assert [each["state"] for each in client.sent("gojun/status")] == ["loading", "ready"]
        buffer.apply(fix := buffer.actions(5)[0])
        assert fix["title"] == f"Reorder: {FIXED}"
        assert (buffer.text, buffer.pull()) == (f"𠮷田です。{FIXED}", [])
        assert not client.sent("workspace/diagnostic/refresh")

        buffer.change(buffer.text + FAULTY_WITH_COMMA.removesuffix("。"))
        assert buffer.pull() == []
        buffer.save()
        client.wait("workspace/diagnostic/refresh")
        assert len(buffer.pull()) == 1

        buffer.close()
        assert buffer.pull() == []
        assert not client.sent("textDocument/publishDiagnostics")
        assert client.request("shutdown") is None
        client.notify("exit")
        assert (client.process.wait(PATIENCE), client.log) == (0, "")


def test_an_editor_that_cannot_be_told_to_pull_again_is_pushed_to():
    pull = types.DiagnosticClientCapabilities()
    push = types.PublishDiagnosticsClientCapabilities()
    both = types.TextDocumentClientCapabilities(diagnostic=pull, publish_diagnostics=push)
    assert not prefers_pull(types.ClientCapabilities(text_document=both))
    both.publish_diagnostics = None
    assert prefers_pull(types.ClientCapabilities(text_document=both))


def test_a_failure_leaks_no_text_a_long_file_blocks_nothing_and_a_drop_leaves_no_process():
    with Client(encoding="utf-32", python=("-c", FAILING)) as client:
        buffer = client.open("untitled:1", "xは秘密だ。")
        assert buffer.published() == []
        assert "ValueError" in client.wait("window/showMessage")["message"]
        answer = client.call("gojun/explain", textDocument=buffer.id, position=buffer.position(0))
        assert answer["error"]["message"] == "ValueError"
        client.notify("textDocument/didChange", textDocument="秘密", contentChanges="秘密")

        buffer.change(f"x𠮷田です。{FAULTY}")
        assert buffer.underlined() == [PHRASE]
        assert "ValueError" in client.log
        for secret in "秘密", "\\u79d8":
            assert secret not in client.log + str(client.received)

        client.open("untitled:2", "".join(f"これは{i}番目の文だ。" for i in range(5000)))
        client.wait("$/progress", lambda params: params["value"]["kind"] == "report")
        buffer.change(f"x\n{FAULTY}")
        assert buffer.underlined() == [PHRASE]
        assert client.sent("$/progress")[-1]["value"]["kind"] == "report", "the long file goes on"
        client.process.stdin.close()
        assert client.process.wait(PATIENCE) == 0


def test_a_damaged_model_is_one_message_and_the_server_goes_on(tmp_path):
    with Client("--model", str(tmp_path)) as client:
        status = client.wait("gojun/status", lambda params: params["state"] == "error")
        assert "the model is missing or damaged" in status["message"]
        buffer = client.open("untitled:1", FAULTY)
        assert buffer.published() == []
        assert not buffer.actions()
        assert len(client.sent("window/showMessage")) == 1


def test_the_hover_shows_markup_in_a_sentence_as_text(linter):
    source = FAULTY.replace("写真", "<b>[写真](x)").replace("友人", "```友人")
    [finding] = linter.check(FAULTY, Settings())
    document = Document(Text("untitled:1", 1, FAULTY + CLEAN, "utf-16"), "plaintext")
    finding = replace(finding, message="「<b>![写真](x)*」", prose=source)
    document.mark([finding], complete=True, typing=False)
    offers = types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown])
    client = types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(hover=offers)
    )
    page = pyromark.html(hover(document, types.Position(0, 0), client).contents.value)
    assert re.findall(r"<(\w+)", page) == ["p", "pre", "code"]
    assert finding.message in html.unescape(page) and source in html.unescape(page)
