"""What the server says to writers, besides the rules' messages."""

from gojun.lint.rules import Wording

FIX = Wording("語順を直す: {sentence}", "Reorder: {sentence}")
OTHER_ORDER = Wording("別の語順: {sentence}", "Another order: {sentence}")
IGNORE = Wording("この文を今後は指摘しない", "Ignore this sentence")
FIX_FILE = Wording(
    "ファイル全体の語順を直す（{count}件）", "Reorder all flagged sentences in the file ({count})"
)
STALE = Wording(
    "本文が変わったため、適用しませんでした。もう一度選んでください",
    "Not applied, because the text has changed. Choose the action again",
)
HEAD = Wording("係り先", "The phrase's head")
CHECKING = Wording("語順を検査しています", "Checking word order")
FAILED = Wording(
    "{name} を最後まで検査できませんでした（{cause}）",
    "Could not finish checking {name} ({cause})",
)
