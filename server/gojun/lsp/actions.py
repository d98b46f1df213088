"""Code actions. Every edit comes from a finding for the current text, and carries its version."""

from collections.abc import Callable, Iterator

from lsprotocol import types

from gojun.lint.finding import Finding, Fix, combine
from gojun.lint.rules import Wording
from gojun.lsp import wording
from gojun.lsp.checker import Checker
from gojun.lsp.configuration import Setup
from gojun.lsp.diagnostics import diagnostic
from gojun.lsp.document import Document, Mark, marks_at
from gojun.lsp.text import Change
from gojun.lsp.worker import Worker
from gojun.project.ignores import add_ignores

QUICK_FIX, REWRITE, FIX_FILE = KINDS = "quickfix", "refactor.rewrite", "source.reorder.gojun"
"""Nothing is under `source.fixAll`, which people run on save."""
IGNORE = "gojun.ignoreSentence"
"""The command. It takes the document's URI and the finding's key."""
_LONGEST_TITLE = 50
_CONTEXT = 6


async def code_actions(
    worker: Worker,
    checker: Checker,
    document: Document,
    setup: Setup,
    params: types.CodeActionParams,
) -> list[types.CodeAction]:
    """The caller must drop them if the text has changed meanwhile."""
    text, only = document.text, params.context.only
    span = text.offset(params.range.start), text.offset(params.range.end)
    kinds = _wanted(params.context)
    findings = checker.known(document, setup)
    # Editors ask unbidden on every save and move of the cursor. Those never wait for a whole file.
    if _is_unbidden(params.context) and not document.marks_at(span):
        kinds.discard(QUICK_FIX)
    if findings is None:
        if not only or _is_unbidden(params.context):
            kinds.discard(FIX_FILE)
        findings = []
        if kinds & {QUICK_FIX, FIX_FILE}:
            until = len(text.source) if FIX_FILE in kinds else span[1]
            findings = await _check_until(worker, document, setup, lambda f: f.sentence[1] > until)
    others: list[Fix] = []
    if REWRITE in kinds and not setup.excluded:
        others = await worker.run(
            lambda linter: linter.other_orders(
                text.source, span[0], setup.settings, document.filename
            )
        )
    here = marks_at([Mark(finding) for finding in findings], span) if QUICK_FIX in kinds else []
    return [
        *(action for mark in here for action in _quick_fixes(document, setup, mark)),
        *_rewrites(document, others, here),
        *(_fix_file(document, findings) if FIX_FILE in kinds else ()),
    ]


async def ignore(worker: Worker, document: Document, setup: Setup, key: str) -> None:
    """Add the sentence with this key to the project's ignore file, if the document still has it."""
    findings = await _check_until(worker, document, setup, lambda finding: finding.key == key)
    if setup.ignore_file:
        add_ignores(setup.ignore_file, [finding for finding in findings if finding.key == key])


def target(action: types.CodeAction) -> types.OptionalVersionedTextDocumentIdentifier | None:
    """The document and version that an action's edit was made for."""
    changes = action.edit.document_changes if action.edit else None
    edits = (each for each in changes or () if isinstance(each, types.TextDocumentEdit))
    return next((edit.text_document for edit in edits), None)


def _is_unbidden(context: types.CodeActionContext) -> bool:
    return context.trigger_kind == types.CodeActionTriggerKind.Automatic


def _wanted(context: types.CodeActionContext) -> set[str]:
    only = context.only or KINDS
    kinds = {kind for kind in KINDS if any(f"{kind}.".startswith(f"{each}.") for each in only)}
    if _is_unbidden(context):
        kinds.discard(REWRITE)
        # A save that runs every `source` action has not asked for reordering.
        if not any(each.startswith("source.reorder") for each in context.only or ()):
            kinds.discard(FIX_FILE)
    return kinds


async def _check_until(
    worker: Worker, document: Document, setup: Setup, is_enough: Callable[[Finding], bool]
) -> list[Finding]:
    """The findings from the top of the file, until one is enough or the text changes."""
    text = document.text
    findings: list[Finding] = []
    async for step in worker.check(text.source, document.filename, setup):
        findings += step.findings
        if text is not document.text or any(map(is_enough, step.findings)):
            break
    return findings


def _action(document: Document, kind: str, label: Wording, fix: Fix) -> types.CodeAction:
    """Menus cut a title short, so that of a long sentence starts near the change."""
    same = Change.between(fix.original, fix.prose).start - _CONTEXT
    is_long = len(fix.prose) > _LONGEST_TITLE and same > _CONTEXT
    sentence = f"…{fix.prose[same:]}" if is_long else fix.prose
    # A fix with a title of its own says more than the order, such as which meaning it picks.
    title = label.say(document.language, sentence=sentence) if fix.title == fix.prose else fix.title
    return types.CodeAction(title, kind=kind, edit=document.text.workspace_edit([fix.edit]))


def _quick_fixes(document: Document, setup: Setup, mark: Mark) -> list[types.CodeAction]:
    finding, actions = mark.finding, []
    if finding.fix:
        actions.append(_action(document, QUICK_FIX, wording.FIX, finding.fix))
        actions[0].is_preferred = True
    actions += [_action(document, QUICK_FIX, wording.OTHER_ORDER, f) for f in finding.alternatives]
    if setup.ignore_file:
        title = wording.IGNORE.say(document.language)
        command = types.Command(title, IGNORE, arguments=[document.text.uri, finding.key])
        actions.append(types.CodeAction(title, kind=QUICK_FIX, command=command))
    for action in actions:
        action.diagnostics = [diagnostic(document, mark)]
    return actions


def _rewrites(document: Document, others: list[Fix], marks: list[Mark]) -> list[types.CodeAction]:
    """Without the orders that the marks' quick fixes offer."""
    offered = {
        fix.edit for mark in marks for fix in (mark.finding.fix, *mark.finding.alternatives) if fix
    }
    new = (fix for fix in others if fix.edit not in offered)
    return [_action(document, REWRITE, wording.OTHER_ORDER, fix) for fix in new]


def _fix_file(document: Document, findings: list[Finding]) -> Iterator[types.CodeAction]:
    if edits := combine(finding.fix for finding in findings):
        title = wording.FIX_FILE.say(document.language, count=str(len(edits)))
        yield types.CodeAction(title, kind=FIX_FILE, edit=document.text.workspace_edit(edits))
