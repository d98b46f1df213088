"""What each format's reader takes for prose."""

import subprocess
import sys

import pytest

from gojun.markup import ATOM, read
from manuscripts import prose

PLAIN = [
    ("　ある日のこと。\n　雨が降る。\n", ["ある日のこと。", "雨が降る。"]),
    ("雨が降ったので、\n傘をさした。", ["雨が降ったので、傘をさした。"]),
    ("写真を旅行から\n帰った友人が見せた。", ["写真を旅行から帰った友人が見せた。"]),
    ("昨日の夜に旅行から帰\nってきた。", ["昨日の夜に旅行から帰ってきた。"]),
    (
        "昨日の夜に長い旅\n行から戻った友人\n達が来た。",
        ["昨日の夜に長い旅行から戻った友人達が来た。"],
    ),
    (
        "> 雨が降ったので、\n> 傘をさした。\n返信です。",
        ["雨が降ったので、傘をさした。", "返信です。"],
    ),
    ("はじめに\n雨が降る。", ["はじめに", "雨が降る。"]),
    ("会議のお知らせ\n明日は休みです。", ["会議のお知らせ", "明日は休みです。"]),
    (
        "星に願いを\n昨日の夜に旅行から帰った友人が写真を見せた。",
        ["星に願いを", "昨日の夜に旅行から帰った友人が写真を見せた。"],
    ),
    ("・傘を持つ\n・靴をはく\n以上です。", ["傘を持つ", "靴をはく", "以上です。"]),
    ("1. 傘を持って\n   家を出る。", ["傘を持って家を出る。"]),
    ("総務部の山田はな\n電話はこちらです。", ["総務部の山田はな", "電話はこちらです。"]),
    ("彼は「雨だ。\n帰ろう」と言った。", ["彼は「雨だ。帰ろう」と言った。"]),
    (
        "「雨だ。もう家に帰ろうじゃないか」\n彼は言った。",
        ["「雨だ。もう家に帰ろうじゃないか」", "彼は言った。"],
    ),
    ("所々｜丹塗《にぬり》の剥《は》げた柱［＃「柱」に傍点］だ。", ["所々丹塗の剥げた柱だ。"]),
    ("|強敵《とも》と《《本当に》》会う。", ["強敵と本当に会う。"]),
    ("彼は《赤と黒》を読む。", ["彼は《赤と黒》を読む。"]),
    ("［＃３字下げ］雨の日［＃「雨の日」は中見出し］\n晴れた。", ["晴れた。"]),
    ("詳細は https://example.com/a?b=c を見る。", ["詳細は ◆ を見る。"]),
]
MARKDOWN = [
    ("---\ntitle: これは題\n---\n# 見出しです\n本文だ。\n\n下線の見出し\n---", ["本文だ。"]),
    ("```\nこれは\n```\n\n    これも\n\n$$\nあ\n\n- い\n$$\n\n<!-- これも -->", []),
    (
        "**「語」**が[ここ](#結論 'だい')で`x`と$y$を使う[^1]。\n\n[^1]: 注だ。",
        ["「語」がここで◆と◆を使う。", "注だ。"],
    ),
    ("雨だ。**`x` を使う**こと。", ["雨だ。◆ を使うこと。"]),
    ("> - [ ] 雨が\n>   降る。", ["雨が降る。"]),
    ("これは New\nYork だ。", ["これは New York だ。"]),
    ("これは CSS と\nHTML だ。", ["これは CSS と HTML だ。"]),
    ("これはCSSと\nHTMLだ。", ["これはCSSとHTMLだ。"]),
    ("雨の日  \n傘をさす。", ["雨の日", "傘をさす。"]),
    ("**雨の日**\n傘をさす。\n・靴をはく", ["雨の日", "傘をさす。", "・靴をはく"]),
    ("| 雨だ | 傘\\|だ |\n|-|-|\n| 晴れ | `x` |", ["雨だ", "傘|だ", "晴れ"]),
    ("\\*雨と&amp;と![絵だ](a.png)と<https://a.example>だ。", ["*雨と&と◆と◆だ。"]),
    (":::message alert\n雨だ。\n:::\n\n:::note[これは題]\n晴れだ。\n:::", ["雨だ。", "晴れだ。"]),
    ("!!! note\n\n    雨だ。", ["雨だ。"]),
    ("```{note}\n:class: あ\n\n{ref}`a` を見る。\n```", ["◆ を見る。"]),
    ("<Note>\n**雨**だ。\n</Note>", ["雨だ。"]),
    (
        '<div title="題だ">\n雨だ。\n<pre>\nこれは\n</pre>\n</div>\n\n晴れだ。',
        ["雨だ。", "晴れだ。"],
    ),
    ("<kbd>あ</kbd>と<ruby>雨<rt>あめ</rt></ruby>と{傘|かさ}だ[@a]。", ["◆と雨と傘だ。"]),
    ("雨<あめ>だ。", ["雨<あめ>だ。"]),
]
MDX = [
    ("- ```js\n  これは\n  ```\n\n{/* `a` も\n\nこれも */}\n\n雨だ。", ["雨だ。"]),
    (
        "import A from './あ'\n\nexport const a = {\n  b: 'これ',\n\n  c: 'それ',\n}\n\n雨だ。",
        ["雨だ。"],
    ),
    (
        '<Tabs>\n  <Tab label="題だ" a={{b: 1}}>\n'
        "    雨が\n    降る。\n    ```\n    これ\n    ```\n  </Tab>\n</Tabs>",
        ["雨が降る。"],
    ),
    ("{/* これは\n\n注だ */}\n\n{props.a}と<Icon a={1 > 0} />だ。", ["◆と◆だ。"]),
]
HTML = [
    (
        "<title>題だ</title><h1>見出しだ</h1><p title='あ'>雨が\n  <b>降る</b>。<p>晴れ",
        ["雨が降る。", "晴れ"],
    ),
    ("<script>a<b; 'あ'</script><style>あ</style><pre><b>あ</b></pre><!-- あ -->", []),
    ("<li><ruby>雨<rp>(<rt>あめ<rp>)</ruby>と<code>あ</code>だ<sup>1</sup>。", ["雨と◆だ。"]),
    ("<td>a < b &amp; c だ。<td>&#12354;め<br>晴れ", ["a < b & c だ。", "あめ", "晴れ"]),
    ("<p><code>あ</p><p>雨だ。</p>", ["雨だ。"]),
    ("雨と R&D", ["雨と R&D"]),
]
LATEX = [
    (
        "\\title{題だ}\\def\\a{あ}\n\\begin{document}\n\\section{節だ}\n雨だ。\n\\end{document}\nあ",
        ["雨だ。"],
    ),
    (
        "\\LaTeXは$x$と\\verb|%あ|と\\url{a%20}を % 注だ\n% これも\n\\emph{使う}。",
        ["◆は◆と◆と◆を使う。"],
    ),
    ("雨\\footnote{注だ。}が\\ruby{傘}{かさ}に降る~\\cite[1]{a}。", ["雨が傘に降る。", "注だ。"]),
    ("詳細は\\cite{a}と図\\ref{b}にある。", ["詳細は◆と図◆にある。"]),
    (
        "\\begin{lstlisting}\n$ あ\n\\end{lstlisting}\n"
        "\\[ あ \\]\\begin{align*}あ\\end{align*}雨だ。",
        ["雨だ。"],
    ),
    (
        "\\begin{itemize}\n\\item 雨だ\n\\item[題だ] {\\bf 晴れ}だ\n\\end{itemize}",
        ["雨だ", "晴れだ"],
    ),
    (
        "\\caption{表だ}\\begin{tabular}{|l|l|}雨だ & 5\\%だ \\\\ \\hline\n晴れ\\end{tabular}",
        ["表だ", "雨だ", "5%だ", "晴れ"],
    ),
    ("雨が{降る$x。\n\n晴れだ。", ["雨が降るx。", "晴れだ。"]),
    ("\\mybox{雨が降る。}\n\n\\code{これ}を使う。", ["雨が降る。", "◆を使う。"]),
]
RST = [
    (
        "見出しだ\n========\n\n雨が\n降る::\n\n  これは\n\n晴れだ。\n\n.. 注だ",
        ["雨が降る", "晴れだ。"],
    ),
    (
        "雨だ。\n\n::\n\n  これは\n\n.. code-block:: sh\n   :caption: 題だ\n\n   これも",
        ["雨だ。", "題だ"],
    ),
    (
        "* **雨** と ``x`` と :math:`y` と `傘 <a>`_ だ [#]_。\n\n.. [#] 注だ。",
        ["雨 と ◆ と ◆ と 傘 だ。", "注だ。"],
    ),
    ("雨が\\ *強く*\\ 降る。", ["雨が強く降る。"]),
    (
        ".. NOTE:: 雨が\n   降る。\n\n   * 晴れだ。\n\n.. figure:: a.png\n"
        "   :alt: 絵だ\n\n   図だ。",
        ["雨が降る。", "晴れだ。", "図だ。"],
    ),
    ("+------+------+\n| 雨が | 晴れ |\n| 降る |      |\n+------+------+", ["雨が降る", "晴れ"]),
    (
        "==== ====\n雨だ 傘を\n     さす\n\n雪だ 靴だ\n==== ====\n\n晴れだ。",
        ["雨だ", "傘をさす", "雪だ", "靴だ", "晴れだ。"],
    ),
    (".. list-table:: 表だ\n\n   * - 雨だ\n     - 晴れ", ["表だ", "雨だ", "晴れ"]),
]
ASCIIDOC = [
    ("= 題だ\n:a: あ\n\n== 節だ\n\n// 注だ\n雨が\n降る。\n\n////\nあ\n////", ["雨が降る。"]),
    (
        "[source,sh]\n----\nあ\n\nい\n----\n\n[source]\n"
        "あ\n\n あ\n\n[stem]\n++++\nあ\n++++\n雨だ。",
        ["雨だ。"],
    ),
    (
        "雨が *強く* 降り``x``と https://a.example[傘]と<<a>>だfootnote:[注だ。]。",
        ["雨が強く降り◆と傘と◆だ。", "注だ。"],
    ),
    (
        ".題だ\n* 雨だ\n. 晴れ\n\nNOTE: 雪だ\n\n____\n風だ\n____",
        ["題だ", "雨だ", "晴れ", "雪だ", "風だ"],
    ),
    ("|===\n|雨だ 2+|晴れ\nl|これは\n|===", ["雨だ", "晴れ"]),
]
REVIEW = [
    ("= 題だ\n#@# 注だ\n雨が\n#@# 注だ\n降る。", ["雨が降る。"]),
    (
        "//list[a][題だ]{\nこれは\n//}\n//cmd{\nあ\n//}\n//note[あ]{\n雨だ。\n//}",
        ["題だ", "雨だ。"],
    ),
    (
        "@<b>{雨}と@<code>{a\\}}と@<ruby>{傘, かさ}と@<m>$x$だ@<fn>{a}。\n//footnote[a][注だ。]",
        ["雨と◆と傘と◆だ。", "注だ。"],
    ),
    (" * 雨が\n   降る\n * 晴れ\n雪だ。", ["雨が降る", "晴れ", "雪だ。"]),
    ("//table[a][表だ]{\n雨だ\t晴れ\n------------\n雪だ\n//}", ["表だ", "雨だ", "晴れ", "雪だ"]),
]
TYPST = [
    ('#if a {\n  let b = "これ"\n}\n*雨' + "`x`と" * 40, ["雨" + "◆と" * 40]),
    (
        '#set text(\n  font: "あ",\n)\n#let a = [あ]\n= 題だ\n雨が // 注だ\n/* あ */降る。',
        ["雨が降る。"],
    ),
    ("```sh\nあ\n```\n$ あ $\n雨だ。", ["雨だ。"]),
    ('*雨*と`x`と$y$と#link("a")[傘]だ#footnote[注だ。] @a。', ["雨と◆と◆と傘だ。", "注だ。"]),
    ("詳細は @fig:a と#name;にある。", ["詳細は ◆ と◆にある。"]),
    (
        '#figure(\n  table([雨だ], "あ"), // [あ]\n  caption: [表だ],\n) <a>\n- 雪が\n  降る\n晴れ',
        ["雨だ", "表だ", "雪が降る", "晴れ"],
    ),
]
CASES = [
    (name, *case)
    for name, cases in {
        "a.txt": PLAIN,
        "a.md": MARKDOWN,
        "a.mdx": MDX,
        "a.html": HTML,
        "a.tex": LATEX,
        "a.rst": RST,
        "a.adoc": ASCIIDOC,
        "a.re": REVIEW,
        "a.typ": TYPST,
    }.items()
    for case in cases
]


@pytest.mark.parametrize(("name", "source", "expected"), CASES)
def test_prose(name, source, expected):
    assert prose(source, name) == expected


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_bom_and_line_endings_change_neither_prose_nor_what_it_maps_to(ending):
    for name, source, _ in CASES:
        saved = "\ufeff" + source.replace("\n", ending)
        for clean, block in zip(read(source, name).blocks, read(saved, name).blocks, strict=True):
            assert block.text == clean.text
            for i in range(len(block.text)):
                expected = source[slice(*clean.source_span(i, i + 1))].replace("\n", ending)
                assert saved[slice(*block.source_span(i, i + 1))] == expected


def test_an_atom_maps_to_its_source_with_the_delimiters():
    source = "𠮷\ud800\0と``a`b``を使う。"
    [block] = read(source, "a.md").blocks
    at = block.text.index(ATOM)
    assert source[slice(*block.source_span(at, at + 1))] == "``a`b``"


def test_the_extension_picks_the_format_in_any_case():
    assert prose("**雨**だ", "原稿 1/A.MD") == ["雨だ"]
    assert prose("**雨**だ", "a.unknown") == prose("**雨**だ", "") == ["**雨**だ"]


def test_plain_text_imports_no_parser():
    code = (
        "import sys; from gojun.markup import read; read('\\u3042', '');"
        "assert not {'pyromark', 'pylatexenc', 'tree_sitter', 'html.parser'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("a.txt", "# {}"),
        ("a.txt", "［＃{}］"),
        ("a.md", "<!-- {} -->"),
        ("a.mdx", "{{/* {} */}}"),
        ("a.html", "<p><!-- {} -->"),
        ("a.tex", "% {}"),
        ("a.rst", ".. {}"),
        ("a.adoc", "// {}"),
        ("a.re", "#@# {}"),
        ("a.typ", "// {}"),
        ("a.typ", "/* {} */"),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\r\n"])
def test_comments_switch_checking_off(name, comment, gap):
    off, on, once = (
        comment.format(f"gojun-{s}") for s in ("disable", "enable", "disable-next-line")
    )
    lines = ["雨だ。", off, "雪だ。", on, "風だ。", once, "雲だ。", "霧だ。", off, "虹だ。"]
    source = ("\n\n" if name == "a.rst" else gap).join(lines)
    document = read(source, name)
    checked = [
        block.text[i]
        for block in document.blocks
        for i in range(0, len(block.text), 3)
        if not document.is_disabled(*block.source_span(i, i + 3))
    ]
    assert checked == ["雨", "風", "霧"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "```\n<!-- gojun-disable -->\n```\n`{/* gojun-disable */}` と書く。"),
        ("a.tex", "\\begin{verbatim}\n% gojun-disable\n\\end{verbatim}\nと書く。"),
        ("a.html", "<!-- not gojun-disable -->と書く。"),
        ("a.txt", "gojun-disable と書く。"),
    ],
)
def test_a_mention_switches_nothing_off(name, source):
    assert read(source, name).disabled == []
