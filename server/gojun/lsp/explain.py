"""Why a sentence is flagged: the hover, and the trees that `gojun/explain` gives to a side view."""

import re

from lsprotocol import types

from gojun.lsp.configuration import Setup
from gojun.lsp.document import Document
from gojun.lsp.worker import Worker

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|$#!:@]|(?<=www)\.", re.IGNORECASE)


def hover(
    document: Document, position: types.Position, client: types.ClientCapabilities
) -> types.Hover | None:
    offset = document.text.offset(position)
    if not (marks := document.marks_at((offset, offset))):
        return None
    finding = marks[0].finding
    after = finding.fix or finding.alternatives[0]
    change = f"- {finding.prose}\n+ {after.title}"
    offers = client.text_document and client.text_document.hover
    if offers and types.MarkupKind.Markdown in (offers.content_format or ()):
        fence = "```" + max(re.findall("`+", change), default="")
        reason = _MARKDOWN.sub(r"\\\g<0>", finding.message)
        kind, value = types.MarkupKind.Markdown, f"{reason}\n\n{fence}diff\n{change}\n{fence}"
    else:
        kind, value = types.MarkupKind.PlainText, f"{finding.message}\n\n{change}"
    return types.Hover(types.MarkupContent(kind, value), document.text.range(marks[0].sentence))


async def explain(
    worker: Worker, document: Document, setup: Setup, position: types.Position
) -> dict[str, object] | None:
    text = document.text
    offset = text.offset(position)
    explanation = await worker.run(
        lambda linter: next(
            linter.explain(text.source, setup.settings, document.filename, offset), None
        )
    )
    if explanation is None:
        return None
    sentence, before, after, finding = explanation
    if finding and (setup.excluded or finding.key in setup.ignored):
        before, after, finding = before._replace(moved=[]), None, None
    return {
        "version": text.version,
        "range": text.range(sentence),
        "before": before._asdict(),
        "after": after._asdict() if after else None,
        "message": finding.message if finding else None,
        "rule": finding.rule if finding else None,
        "confidence": finding.confidence if finding else None,
        "edit": text.text_edit(finding.fix.edit) if finding and finding.fix else None,
    }
