"""From an underline to the changed text, over standard I/O."""

from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED, FIXED_WITH_COMMA, PHRASE

UNBIDDEN = 2
FIX_FILE = "source.reorder.gojun"


def test_from_opening_a_file_to_the_applied_fix(client, tmp_path):
    buffer = client.open(tmp_path / "例 1.md", f"# 題\r\n\r\n𠮷田です。{FAULTY}\r\n", "markdown")
    [diagnostic] = buffer.published()
    assert buffer.covered(diagnostic["range"]) == PHRASE
    assert diagnostic["source"] == "gojun"
    [head] = diagnostic["relatedInformation"]
    assert buffer.covered(head["location"]["range"]).startswith("見せて")

    fix, *others = buffer.actions(buffer.text.index(PHRASE))
    assert fix["isPreferred"] and not any(other.get("isPreferred") for other in others)
    assert FIXED in fix["title"]
    assert fix["diagnostics"] == [diagnostic]
    [edit] = fix["edit"]["documentChanges"][0]["edits"]
    assert "見せて" not in buffer.covered(edit["range"])

    buffer.apply(client.request("codeAction/resolve", **fix))
    assert buffer.text == f"# 題\r\n\r\n𠮷田です。{FIXED}\r\n"
    assert buffer.published() == []


def test_a_diagnostic_links_to_its_rule(client):
    [diagnostic] = client.open("untitled:1", FAULTY).published()
    link = urlparse(diagnostic["codeDescription"]["href"])
    assert (link.scheme, link.fragment) == ("file", diagnostic["code"])
    assert f"## {link.fragment}\n" in Path(url2pathname(link.path)).read_text("utf-8")


def test_a_fix_is_for_the_text_as_it_is_now(client):
    buffer = client.open("untitled:1", FAULTY, debounce=60_000)
    buffer.published()
    old = buffer.actions()[0]
    buffer.change(CLEAN + FAULTY)
    assert "edit" not in client.request("codeAction/resolve", **old)
    assert "本文が変わった" in client.wait("window/showMessage", since=buffer.since)["message"]
    buffer.apply(buffer.actions(len(CLEAN), triggerKind=UNBIDDEN)[0])
    assert buffer.text == CLEAN + FIXED


def test_between_two_flagged_sentences_the_cursor_means_the_second(client):
    buffer = client.open("untitled:1", FAULTY_WITH_COMMA + FAULTY)
    for offset in len(FAULTY_WITH_COMMA), len(buffer.text):
        [fix] = [each for each in buffer.actions(offset) if each.get("isPreferred")]
        assert FIXED in fix["title"]


def test_the_whole_file_is_fixed_in_one_edit(client):
    buffer = client.open("untitled:1", f"{FAULTY}{CLEAN}\n\n{FAULTY_WITH_COMMA}\n")
    [action] = buffer.actions(only=[FIX_FILE])
    buffer.apply(action)
    assert buffer.text == f"{FIXED}{CLEAN}\n\n{FIXED_WITH_COMMA}\n"
    assert buffer.actions(only=[FIX_FILE]) == []


def test_a_save_reorders_only_when_that_is_asked_by_name_and_never_waits(client):
    buffer = client.open("untitled:1", FAULTY, debounce=60_000)
    buffer.published()
    assert buffer.actions(only=["source.fixAll"]) == []
    for kind in "source", "source.fixAll", "source.organizeImports":
        assert buffer.actions(only=[kind], triggerKind=UNBIDDEN) == []
    assert len(buffer.actions(only=[FIX_FILE], triggerKind=UNBIDDEN)) == 1
    buffer.change(CLEAN + FAULTY)
    assert buffer.actions(only=[FIX_FILE], triggerKind=UNBIDDEN) == []
    assert not client.capabilities["textDocumentSync"].get("willSaveWaitUntil")


def test_other_orders_come_on_request_for_a_sentence_that_is_not_flagged(client):
    sentence = "昨日、私は図書館で友人に本を貸した。"
    buffer = client.open("untitled:1", sentence)
    assert buffer.published() == []
    assert buffer.actions(triggerKind=UNBIDDEN) == []
    action, *_ = buffer.actions(only=["refactor"])
    assert action["kind"] == "refactor.rewrite"
    buffer.apply(action)
    assert buffer.text != sentence
    assert sorted(buffer.text.replace("、", "")) == sorted(sentence.replace("、", ""))


def ignore(buffer):
    [command] = [action["command"] for action in buffer.actions() if "command" in action]
    buffer.since = len(buffer.client.received)
    buffer.client.request("workspace/executeCommand", **command)


def test_an_ignored_sentence_is_ignored_in_the_whole_project(client, tmp_path):
    (tmp_path / "gojun.toml").touch()
    first = client.open(tmp_path / "章" / "a.txt", FAULTY + FAULTY_WITH_COMMA)
    second = client.open(tmp_path / "b.txt", CLEAN + FAULTY)
    assert len(first.published()) == 2 and len(second.published()) == 1
    ignore(first)
    assert first.underlined() == ["窓を"]
    second.published(lambda diagnostics: not diagnostics)
    assert second.ask("gojun/explain", len(CLEAN))["edit"] is None
    assert FAULTY in (tmp_path / ".gojun-ignore").read_text("utf-8")


def test_a_damaged_ignore_file_is_named_and_left_alone(client, tmp_path):
    (tmp_path / ".gojun-ignore").write_text("<<<<<<< HEAD\n")
    buffer = client.open(tmp_path / "a.txt", FAULTY)
    assert buffer.underlined() == [PHRASE]
    ignore(buffer)
    assert ".gojun-ignore:1" in client.wait("window/showMessage", since=buffer.since)["message"]
    assert (tmp_path / ".gojun-ignore").read_text() == "<<<<<<< HEAD\n"


def test_the_hover_gives_the_reason_and_both_orders(client):
    buffer = client.open("untitled:1", CLEAN + FAULTY)
    [diagnostic] = buffer.published()
    assert buffer.ask("textDocument/hover", 0) is None
    hover = buffer.ask("textDocument/hover", len(CLEAN))
    expected = f"{diagnostic['message']}\n\n```diff\n- {FAULTY}\n+ {FIXED}\n```"
    assert hover["contents"] == {"kind": "markdown", "value": expected}


def test_explain_gives_the_trees_and_the_edit(client):
    buffer = client.open("untitled:1", f"𠮷\n{FAULTY}{CLEAN}")
    answer = buffer.ask("gojun/explain", 4)
    assert (answer["version"], buffer.covered(answer["range"])) == (1, FAULTY)
    for diagram, sentence in (answer["before"], FAULTY), (answer["after"], FIXED):
        assert "".join(diagram["bunsetsu"]) == sentence
        assert len(diagram["heads"]) == len(diagram["bunsetsu"])
        assert [diagram["bunsetsu"][i] for i in diagram["moved"]] == [PHRASE]
    assert buffer.after([answer["edit"]]) == f"𠮷\n{FIXED}{CLEAN}"
    assert answer["message"] == buffer.published()[0]["message"]
    clean = buffer.ask("gojun/explain", len(buffer.text))
    assert [clean[key] for key in ("after", "message", "rule", "confidence", "edit")] == [None] * 5
    assert buffer.ask("gojun/explain", 0) is None
