"""The output formats of `gojun check`. Each prints the findings of files as they are checked."""

import json
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from gojun.cli import display
from gojun.cli.run import Checked
from gojun.cli.terminal import CONTROLS, printable, say
from gojun.lint.finding import Finding, Span
from gojun.project.config import absolute

Found = Iterable[tuple[Checked, Finding]]
Errors = list[str]
"""Complete once the findings are exhausted."""


def _text(found: Found, errors: Errors) -> None:
    for file, finding in found:
        say(display.in_context(file, finding, display.offered(finding)) + "\n")


def _concise(found: Found, errors: Errors) -> None:
    for file, finding in found:
        say(display.headline(file, finding))


def _json(found: Found, errors: Errors) -> None:
    def place(file: Checked, offset: int) -> dict[str, int]:
        return dict(zip(("line", "column"), file.position(offset), strict=True))

    _dump(
        [
            {
                "path": str(file.path),
                "rule": finding.rule,
                "message": finding.message,
                "start": place(file, finding.start),
                "end": place(file, finding.end),
                "sentence": {
                    "start": place(file, finding.sentence[0]),
                    "end": place(file, finding.sentence[1]),
                },
                "original": finding.original,
                "suggestion": finding.suggestion,
                "fixable": finding.fix is not None,
                "alternatives": [fix.suggestion for fix in finding.alternatives],
                "confidence": finding.confidence,
                "key": finding.key,
            }
            for file, finding in found
        ]
    )


def _sarif(found: Found, errors: Errors) -> None:
    from importlib.metadata import version

    results = [_sarif_result(file, finding) for file, finding in found]
    rules = [{"id": rule} for rule in sorted({str(result["ruleId"]) for result in results})]
    notes = [{"level": "error", "message": {"text": error}} for error in errors]
    run = {
        "tool": {"driver": {"name": "gojun", "version": version("gojun"), "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    _dump({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _sarif_result(file: Checked, finding: Finding) -> dict[str, object]:
    from urllib.parse import quote

    def region(span: Span) -> dict[str, int]:
        names = "startLine", "startColumn", "endLine", "endColumn"
        return dict(zip(names, (*file.position(span[0]), *file.position(span[1])), strict=True))

    path = portable(file.path)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    location = {"artifactLocation": artifact, "region": region((finding.start, finding.end))}
    fixes = []
    if fix := finding.fix:
        change = {"deletedRegion": region(fix.span), "insertedContent": {"text": fix.suggestion}}
        fixes = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": [change]}]}]
    return {
        "ruleId": finding.rule,
        "level": "warning",
        # In SARIF, brackets make a link and braces a placeholder.
        "message": {"text": re.sub(r"[{}]", r"\g<0>\g<0>", _escaped(_advice(finding), r"\\\[\]"))},
        "locations": [{"physicalLocation": location}],
        "fixes": fixes,
        "properties": {"confidence": finding.confidence},
    }


def _github(found: Found, errors: Errors) -> None:
    def escape(text: str, special: str) -> str:
        lines = "\n".join(map(printable, text.split("\n")))
        return re.sub(f"[%\n{special}]", lambda match: f"%{ord(match[0]):02X}", lines)

    for file, finding in found:
        (line, column), (last, end) = file.position(finding.start), file.position(finding.end - 1)
        place = f"line={line},endLine={last}" + f",col={column},endColumn={end}" * (line == last)
        name = escape(portable(file.path).as_posix(), ":,")
        message = escape(_advice(finding), "")
        click.echo(f"::warning file={name},{place},title=gojun ({finding.rule})::{message}")


def _rdjson(found: Found, errors: Errors) -> None:
    def place(file: Checked, offset: int) -> dict[str, int]:
        """reviewdog counts columns in bytes of UTF-8, and sees a byte order mark as text."""
        line, column = file.position(offset)
        before = file.saved.text[offset - column + 1 : offset].encode()
        mark = 3 * (line == 1 and file.saved.data.startswith("\ufeff".encode()))
        return {"line": line, "column": mark + len(before) + 1}

    def span(file: Checked, start: int, end: int) -> dict[str, object]:
        return {"start": place(file, start), "end": place(file, end)}

    diagnostics = [
        {
            "message": _escaped(finding.message, r"\\\[\]<>*_`@"),  # it is posted as Markdown
            "location": {
                "path": portable(file.path).as_posix(),
                "range": span(file, finding.start, finding.end),
            },
            "code": {"value": finding.rule},
            "suggestions": [
                {"range": span(file, *fix.span), "text": fix.suggestion}
                for fix in [finding.fix]
                if fix and file.saved.codec == "utf_8"
            ],
        }
        for file, finding in found
    ]
    _dump({"source": {"name": "gojun"}, "severity": "WARNING", "diagnostics": diagnostics})


FORMATS: dict[str, Callable[[Found, Errors], None]] = {
    "text": _text,
    "concise": _concise,
    "json": _json,
    "sarif": _sarif,
    "github": _github,
    "rdjson": _rdjson,
}


def portable(path: Path) -> Path:
    """From the current folder where it lies below it, as tools that know a repository expect."""
    path, here = absolute(path), Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path


def _advice(finding: Finding) -> str:
    return "\n".join([finding.message, *map(click.unstyle, display.offered(finding))])


def _escaped(text: str, special: str) -> str:
    return re.sub(f"[{special}]", r"\\\g<0>", text)


def _dump(value: object) -> None:
    """JSON that is safe to show in a terminal or a log, and still decodes to the exact text."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    click.echo(re.sub(rf"[{CONTROLS}]|(?<=##)\[", lambda match: f"\\u{ord(match[0]):04x}", text))
