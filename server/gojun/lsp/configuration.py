"""What applies to a document: the editor's settings, under the project's, under the command's."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from gojun.errors import GojunError
from gojun.lint.settings import Settings
from gojun.lsp.document import Document, path_of
from gojun.project.config import find_project, parse_settings
from gojun.project.ignores import FILENAME, read_ignores

SECTION = "gojun"
_ORIGIN = "editor settings"
_EXTENSION_KEYS = ("path", "trace")
_LONGEST_DEBOUNCE = 60_000


@dataclass(frozen=True)
class EditorSettings:
    settings: Settings = field(default_factory=Settings)
    run: str = "onType"
    debounce: float = 150
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    settings: Settings
    problems: tuple[str, ...]
    excluded: bool = False
    ignore_file: Path | None = None
    ignored: frozenset[str] = frozenset()


def parse_editor_settings(*layers: object) -> EditorSettings:
    """Later layers win, and null unsets a key. A bad key is reported and costs only itself."""
    editor, problems = EditorSettings(), []
    table: dict[str, object] = {}
    for layer in filter(None, layers):
        if isinstance(layer, dict):
            table |= layer
        else:
            problems.append(f"{_ORIGIN}: {SECTION} must be a table of settings, not {layer!r}")
    for key, value in table.items():
        if value is not None and key not in _EXTENSION_KEYS:
            try:
                editor = _with(editor, key, value)
            except GojunError as error:
                problems.append(str(error))
    return replace(editor, problems=tuple(problems))


def _with(editor: EditorSettings, key: str, value: object) -> EditorSettings:
    if key == "run":
        if value not in ("onType", "onSave"):
            raise GojunError(f"{_ORIGIN}: run must be 'onType' or 'onSave', not {value!r}")
        return replace(editor, run=str(value))
    if key == "debounce":
        if not (isinstance(value, int | float) and 0 <= value <= _LONGEST_DEBOUNCE):
            raise GojunError(
                f"{_ORIGIN}: debounce must be 0 to {_LONGEST_DEBOUNCE} milliseconds, not {value!r}"
            )
        return replace(editor, debounce=value)
    return replace(editor, settings=parse_settings({key: value}, editor.settings, _ORIGIN))


def registrations(client: types.ClientCapabilities) -> list[types.Registration]:
    """Asks the editor to say when its settings or a project's files change."""
    workspace = client.workspace or types.WorkspaceClientCapabilities()
    names = "gojun.toml", "pyproject.toml", FILENAME
    wishes = [
        (
            workspace.did_change_configuration,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION,
            {"section": SECTION},
        ),
        (
            workspace.did_change_watched_files,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            {"watchers": [{"globPattern": f"**/{name}"} for name in names]},
        ),
    ]
    return [
        types.Registration(method, method, options)
        for offer, method, options in wishes
        if offer and offer.dynamic_registration
    ]


class Configuration:
    def __init__(self, server: LanguageServer, sensitivity: str | None) -> None:
        self._server = server
        self._flags: Mapping[str, object] = {"sensitivity": sensitivity} if sensitivity else {}
        self._initial: object = None
        self._sent: object = None
        self._known: WeakKeyDictionary[Document, EditorSettings] = WeakKeyDictionary()

    def initialize(self, options: object) -> None:
        self._initial = options.get(SECTION, options) if isinstance(options, dict) else options

    def change(self, settings: object) -> None:
        self._sent = settings.get(SECTION) if isinstance(settings, dict) else None
        self.forget()

    def forget(self) -> None:
        """Ask the editor again before the next check."""
        self._known = WeakKeyDictionary()

    def editor(self, document: Document) -> EditorSettings:
        """As the editor last gave them, without asking it."""
        return self._known.get(document) or parse_editor_settings(self._initial, self._sent)

    async def setup(self, document: Document) -> Setup:
        """Reads the project's files every time, because not every editor watches them."""
        known = self._known  # An answer that a change overtakes must go out with the old ones.
        if document not in known:
            section = await self._ask(document) or self._sent
            known[document] = parse_editor_settings(self._initial, section)
        setup = await asyncio.to_thread(
            _read_project, known[document], document.path, self._workspace_folder(document.path)
        )
        return replace(setup, settings=parse_settings(self._flags, setup.settings, "gojun serve"))

    async def _ask(self, document: Document) -> object:
        workspace = self._server.client_capabilities.workspace
        if workspace and workspace.configuration:
            item = types.ConfigurationItem(scope_uri=document.text.uri, section=SECTION)
            params = types.ConfigurationParams([item])
            with suppress(JsonRpcException):
                return next(iter(await self._server.workspace_configuration_async(params)), None)
        return None

    def _workspace_folder(self, path: Path | None) -> Path | None:
        """The innermost one around a file. An unsaved buffer belongs to the first."""
        workspace = self._server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        folders = [folder for uri in uris if (folder := path_of(uri))]
        around = folders if path is None else (each for each in path.parents if each in folders)
        return next(iter(around), None)


def _read_project(editor: EditorSettings, path: Path | None, workspace: Path | None) -> Setup:
    """As much as can be read, with a problem for the rest."""
    setup = Setup(editor.settings, editor.problems)
    if not (folder := path.parent if path else workspace):
        return setup
    try:
        project = find_project(folder, workspace, editor.settings)
        excluded = path is not None and project.excludes(path)
        setup = Setup(project.settings, editor.problems, excluded, project.ignore_file)
        return replace(setup, ignored=read_ignores(project.ignore_file))
    except (GojunError, OSError) as error:
        return replace(setup, problems=(*editor.problems, str(error)))
