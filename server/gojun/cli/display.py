"""A finding as people read it: the line, the phrase marked, the reason and the new order."""

from gojun.cli.run import Checked
from gojun.cli.terminal import columns, fitting, paint, printable, width
from gojun.lint.finding import Finding, Fix

_CUT = "..."


def headline(file: Checked, finding: Finding) -> str:
    line, column = file.position(finding.start)
    return f"{paint(str(file.path), bold=True)}:{line}:{column}: {reason(finding)}"


def reason(finding: Finding) -> str:
    return f"{paint(finding.rule, fg='yellow', bold=True)} {printable(finding.message)}"


def proposal(fix: Fix) -> str:
    """The new sentence with the moved phrase in colour, after whatever its title says of it."""
    label = fix.title.removesuffix(fix.prose) if fix.prose in fix.title else f"{fix.title}: "
    start, end = fix.moved
    moved = paint(fix.prose[start:end], fg="green", bold=True)
    return printable(label + fix.prose[:start]) + moved + printable(fix.prose[end:])


def offered(finding: Finding) -> list[str]:
    """The preferred fix, or else the readings to choose from."""
    fixes = [finding.fix] if finding.fix else finding.alternatives
    return [f"{paint('=>', fg='green')} {proposal(fix)}" for fix in fixes]


def in_context(file: Checked, finding: Finding, proposals: list[str]) -> str:
    first, last = file.position(finding.start)[0], file.position(finding.end - 1)[0]
    digits = len(str(last))
    rows = [headline(file, finding)]
    for line in range(first, last + 1):
        before, phrase, after = _window(file, finding, line, columns() - digits - 5)
        marks = " " * width(before) + paint("^" * width(phrase), fg="red", bold=True)
        shown = printable(before) + paint(phrase, fg="red", bold=True) + printable(after)
        rows.append(f"{paint(f' {line:>{digits}} |', fg='blue')} {shown}")
        rows.append(f"{paint(' ' * digits + '  |', fg='blue')} {marks}")
    return "\n".join([*rows, *(" " * (digits + 1) + each for each in proposals)])


def _window(file: Checked, finding: Finding, line: int, room: int) -> tuple[str, str, str]:
    """A line before, in and after the phrase. It must not wrap, or the marks would be far off."""
    text, starts = file.saved.text, file.line_starts
    left = starts[line - 1]
    right = starts[line] if line < len(starts) else len(text)
    while right > left and text[right - 1] in "\r\n":
        right -= 1
    start, end = max(left, finding.start), min(right, finding.end)
    if right - left <= room and width(text[left:right]) <= room:
        return text[left:start], text[start:end], text[end:right]
    room -= 2 * len(_CUT)
    lead = text[max(left, finding.sentence[0], start - room) : start]
    begin = start - fitting(lead[::-1], room // 3)
    stop = begin + fitting(text[begin : min(right, begin + room)], room)
    end = min(end, stop)
    before, after = _CUT * (begin > left), _CUT * (stop < right)
    return before + text[begin:start], text[start:end], text[end:stop] + after
