"""Marks as diagnostics, and the two ways of getting them to an editor."""

import asyncio
from collections import defaultdict

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from gojun.bundle import bundled
from gojun.lsp import wording
from gojun.lsp.document import Document, Mark

_RULES_PAGE = (bundled("docs") / "rules.md").as_uri()


def diagnostic(document: Document, mark: Mark) -> types.Diagnostic:
    text, finding = document.text, mark.finding
    head = types.Location(text.uri, text.range(mark.moved(finding.head)))
    return types.Diagnostic(
        range=text.range(mark.moved((finding.start, finding.end))),
        message=finding.message,
        severity=types.DiagnosticSeverity.Information,
        source="gojun",
        code=finding.rule,
        code_description=types.CodeDescription(f"{_RULES_PAGE}#{finding.rule}"),
        related_information=[
            types.DiagnosticRelatedInformation(head, wording.HEAD.say(document.language))
        ],
    )


def _all(document: Document) -> list[types.Diagnostic]:
    return [diagnostic(document, mark) for mark in document.marks]


def _can_refresh(client: types.ClientCapabilities) -> bool:
    diagnostics = client.workspace and client.workspace.diagnostics
    return bool(diagnostics and diagnostics.refresh_support)


def prefers_pull(client: types.ClientCapabilities) -> bool:
    """An editor that cannot be told to pull again would miss what a pause or a save brings."""
    offers = client.text_document
    if not (offers and offers.diagnostic):
        return False
    return _can_refresh(client) or offers.publish_diagnostics is None


class Push:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server

    def expect(self, document: Document) -> None:
        """A check has begun."""

    def follow(self, document: Document) -> None:
        """An edit has moved or removed marks, and no check follows."""
        self.show(document, final=True)

    def show(self, document: Document, *, final: bool) -> None:
        """A check has news. If `final`, it will have no more."""
        text = document.text
        params = types.PublishDiagnosticsParams(text.uri, _all(document), text.version)
        self._server.text_document_publish_diagnostics(params)

    def close(self, document: Document) -> None:
        params = types.PublishDiagnosticsParams(document.text.uri, [])
        self._server.text_document_publish_diagnostics(params)


class Pull:
    """As `Push`. A request waits for a check's first news, and later news asks for a refresh."""

    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._can_refresh = _can_refresh(server.client_capabilities)
        self._ready: defaultdict[Document, asyncio.Event] = defaultdict(asyncio.Event)
        self._given: dict[Document, tuple[int, list[types.Diagnostic]]] = {}

    async def answer(self, document: Document) -> list[types.Diagnostic]:
        ready = self._ready[document]
        while not ready.is_set():
            await ready.wait()
        if document not in self._ready:  # closed meanwhile
            return []
        self._given[document] = document.text.version, (diagnostics := _all(document))
        return diagnostics

    def expect(self, document: Document) -> None:
        self._ready[document].clear()

    def follow(self, document: Document) -> None:
        """The editor pulls after its own edits."""

    def show(self, document: Document, *, final: bool) -> None:
        if final or self._can_refresh:
            self._ready[document].set()
        if self._can_refresh:
            # Queued behind the requests that have just been woken, which may make it needless.
            asyncio.get_running_loop().call_soon(self._refresh, document)

    def _refresh(self, document: Document) -> None:
        version, diagnostics = self._given.get(document, (None, []))
        if version == document.text.version and diagnostics != _all(document):
            self._server.workspace_diagnostic_refresh(None)

    def close(self, document: Document) -> None:
        self._ready.pop(document).set()
        self._given.pop(document, None)
