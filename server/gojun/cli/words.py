"""What the commands say to writers."""

from gojun.lint.rules import Wording
from gojun.lint.settings import Language

CLEAN = Wording("{files} ファイルを検査しました。指摘はありません。", "No findings in {files}.")
FOUND = Wording(
    "{files} ファイルを検査し、{n} 件の指摘がありました。", "{n} finding{s} in {files}."
)
NO_FILES = Wording("検査するファイルがありません。", "There are no files to check.")
FIXABLE = Wording("{n} 件は gojun fix で直せます。", "`gojun fix` can mend {n}.")
EXCLUDED = Wording(
    "{n} ファイルは exclude の設定により除外しました。", "Skipped {n} file{s}, as `exclude` says."
)
ERRORS = Wording("エラーが {n} 件あります。", "{n} error{s}.")
BASELINE = Wording("{n} 文を {path} に加えました。", "Added {n} sentence{s} to {path}.")

FIXED = Wording("{n} 文を直しました。", "Reordered {n} sentence{s}.")
WOULD_FIX = Wording(
    "{n} 文を直せます。書き込むには --write を付けてください。",
    "{n} sentence{s} would change; add --write to save the changes.",
)
UNCHANGED = Wording("変更はありません。", "Nothing changed.")
UNDECIDED = Wording(
    "二通りに読める {n} 文はそのままです。端末で gojun fix を実行すると意味を選べます。",
    "Left {n} ambiguous sentence{s}; run `gojun fix` in a terminal to choose the meaning.",
)
ASK = Wording(
    "{take} 直す  [n] そのまま  [i] この文を今後も無視  [a] 残りをすべて直す  [q] 保存して終了",
    "{take} apply  [n] skip  [i] always ignore this sentence  [a] apply all  [q] save and quit",
)

BEFORE = Wording("今の語順", "As written")
AFTER = Wording("直した語順", "Reordered")
CONFIDENCE = Wording("確信度 {share}", "confidence {share}")
NO_FAULT = Wording("語順に指摘はありません。", "No finding.")
NO_SENTENCE = Wording(
    "解析できる日本語の文がありません。短すぎる文と長すぎる文は対象外です。",
    "There is no Japanese sentence to explain. Very short and very long ones are skipped.",
)


def count(wording: Wording, language: Language, n: int, **words: str) -> str:
    """The sentence about `n` things, or nothing where there are none."""
    return wording.say(language, n=str(n), s="s" * (n != 1), **words) if n else ""


def checked(language: Language, files: int, findings: int) -> str:
    if not files:
        return NO_FILES.say(language)
    counted = count(Wording("{n}", "{n} file{s}"), language, files)
    return count(FOUND, language, findings, files=counted) or CLEAN.say(language, files=counted)
