"""`gojun serve`: which message goes where."""

import asyncio
import logging
import os
import signal
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lsprotocol import types
from pygls.exceptions import JsonRpcInternalError
from pygls.lsp.server import LanguageServer

from gojun.errors import GojunError
from gojun.lsp import actions, explain, wording
from gojun.lsp.checker import Checker
from gojun.lsp.configuration import Configuration, registrations
from gojun.lsp.diagnostics import Pull, prefers_pull
from gojun.lsp.document import Document
from gojun.lsp.log import start_log
from gojun.lsp.status import Status
from gojun.lsp.text import Text
from gojun.lsp.worker import Worker

logger = logging.getLogger(__name__)


def serve(model: Path | None, device: str, sensitivity: str | None) -> None:
    """Speak the protocol on standard input and output until the editor leaves."""
    # The messages get streams of their own. Whatever else prints would corrupt them, and on Windows
    # a native library can hang as it loads while a thread is reading standard input.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # As an exception, Ctrl+C would wait for the thread that reads the messages.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    start_log()
    worker = Worker(model, device)
    try:
        Server(worker, sensitivity).start_io(incoming, outgoing)
    finally:
        worker.close()


class Server(LanguageServer):
    def __init__(self, worker: Worker, sensitivity: str | None) -> None:
        super().__init__("gojun", version("gojun"), types.TextDocumentSyncKind.Full)
        self._worker = worker
        self._documents: dict[str, Document] = {}
        self._configuration = Configuration(self, sensitivity)
        self._status = Status(self, worker.device)
        self._checker = Checker(self, worker, self._configuration, self._status)
        notifications: dict[str, Callable[[Any], None]] = {
            types.INITIALIZE: self._initialize,
            types.INITIALIZED: self._initialized,
            types.TEXT_DOCUMENT_DID_OPEN: self._open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._change,
            types.TEXT_DOCUMENT_DID_SAVE: self._save,
            types.TEXT_DOCUMENT_DID_CLOSE: self._close,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._configure,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._check_all,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._configure_folders,
        }
        for method, handler in notifications.items():
            self.feature(method)(partial(handler))  # pygls sets attributes, which a method refuses
            if method.startswith("textDocument/"):
                # pygls would keep a copy of each document, and leak a future on each keystroke.
                self.protocol.fm.builtin_features.pop(method, None)
        options = types.CodeActionOptions(code_action_kinds=actions.KINDS, resolve_provider=True)
        self.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(self._guarded(self._code_actions))
        self.feature(types.CODE_ACTION_RESOLVE)(self._guarded(self._resolve))
        self.feature(types.TEXT_DOCUMENT_HOVER)(self._guarded(self._hover))
        self.feature("gojun/explain")(self._guarded(self._explain))
        self.command(actions.IGNORE)(self._guarded(self._ignore))

    def report_server_error(self, error: Exception, source: object) -> None:
        """Only to the log: pygls would show the exception's words."""
        logger.error("A message could not be handled", exc_info=error.__context__ or error)

    def _guarded(self, handler: Callable[..., Awaitable[object]]) -> Callable[..., Any]:
        """Editors log the errors that they are sent, so those must not quote the text either."""

        async def guarded(*arguments: Any) -> object:
            try:
                return await handler(*arguments)
            except GojunError:  # The document's check meets it too, and tells the writer.
                return None
            except Exception as error:
                logger.exception("A request failed")
                raise JsonRpcInternalError(type(error).__name__) from None

        return guarded

    def _document(self, uri: str) -> Document | None:
        return self._documents.get(unquote(uri))

    def _initialize(self, params: types.InitializeParams) -> None:
        self._configuration.initialize(params.initialization_options)
        if prefers_pull(params.capabilities):
            self._checker.diagnostics = pull = Pull(self)
            self.feature(types.TEXT_DOCUMENT_DIAGNOSTIC)(self._guarded(partial(self._pull, pull)))

    def _initialized(self, params: types.InitializedParams) -> None:
        self._loading = asyncio.create_task(self._checker.load())
        if wanted := registrations(self.client_capabilities):
            self.client_register_capability(types.RegistrationParams(wanted))

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if old := self._document(item.uri):
            self._checker.close(old)
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        document = Document(Text(item.uri, item.version, item.text, encoding), item.language_id)
        self._documents[unquote(item.uri)] = document
        self._checker.check(document)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._document(params.text_document.uri):
            old, changes = document.text, params.content_changes
            source = changes[-1].text if changes else old.source
            text = Text(old.uri, params.text_document.version, source, old.encoding)
            self._checker.edit(document, text)

    def _save(self, params: types.DidSaveTextDocumentParams) -> None:
        if document := self._document(params.text_document.uri):
            self._checker.check(document)

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self._documents.pop(unquote(params.text_document.uri), None):
            self._checker.close(document)

    def _configure(self, params: types.DidChangeConfigurationParams) -> None:
        self._configuration.change(params.settings)
        self._check_all()

    def _configure_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        self._configuration.forget()
        self._check_all()

    def _check_all(self, params: object = None) -> None:
        for document in self._documents.values():
            self._checker.check(document)

    async def _pull(self, pull: Pull, params: types.DocumentDiagnosticParams) -> object:
        document = self._document(params.text_document.uri)
        items = await pull.answer(document) if document else []
        return types.RelatedFullDocumentDiagnosticReport(items)

    async def _code_actions(self, params: types.CodeActionParams) -> object:
        if not (document := self._document(params.text_document.uri)):
            return None
        text = document.text
        setup = await self._configuration.setup(document)
        offers = await actions.code_actions(self._worker, self._checker, document, setup, params)
        return offers if text is document.text else []

    async def _resolve(self, action: types.CodeAction) -> object:
        """The last word before an edit is applied. Neovim skips its own check for version 0."""
        if target := actions.target(action):
            document = self._document(target.uri)
            if document is None or document.text.version != target.version:
                action.edit = None
                message = wording.STALE.say(document.language if document else "ja")
                self._status.show(message, types.MessageType.Warning)
        return action

    async def _hover(self, params: types.HoverParams) -> object:
        document = self._document(params.text_document.uri)
        return document and explain.hover(document, params.position, self.client_capabilities)

    async def _explain(self, params: Any) -> object:
        if not (document := self._document(params.textDocument.uri)):
            return None
        position = types.Position(params.position.line, params.position.character)
        setup = await self._configuration.setup(document)
        return await explain.explain(self._worker, document, setup, position)

    async def _ignore(self, uri: str, key: str) -> None:
        if not (document := self._document(uri)):
            return
        try:
            setup = await self._configuration.setup(document)
            await actions.ignore(self._worker, document, setup, key)
        except GojunError as error:
            self._status.show(str(error))
        self._check_all()
