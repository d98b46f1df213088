import json

import pytest

from gojun.errors import GojunError
from gojun.training.corpora import Prose, checksum, is_aside, read_all
from gojun.training.teach import taught, teach

WRITTEN = "傘を隣町から通う生徒に貸した。"
ROW = {
    "sentence": checksum(WRITTEN),
    "label": "better",
    "spans": [[2, 6], [6, 8], [8, 11], [0, 2], [11, 15]],
    "heads": [1, 2, 4, 4, -1],
    "conjunct": [False] * 5,
    "sure": [1.0] * 5,
    "rivals": [1, 2, 4, 4, -1],
    "slip": [9, 11, 0],
}


def read(folder, document, row=ROW):
    prose, judged = folder / "news.jsonl", folder / "judged-findings.jsonl"
    prose.write_text(json.dumps({"doc": document, "sentences": [WRITTEN]}))
    judged.write_text(json.dumps(row))
    return read_all([], [judged, prose])


def document(aside):
    return next(name for name in map(str, range(99)) if is_aside(Prose("", name, "")) == aside)


def test_a_judged_finding_takes_the_place_of_its_sentence(tmp_path):
    [tree], plain = read(tmp_path, document(aside=False))
    assert (tree.text, plain) == ("隣町から通う生徒に傘を貸した。", [])
    assert Prose("", "", tree.text, tree.slip).slipped == WRITTEN


def test_calibration_sees_the_sentence_as_it_was_written(tmp_path):
    trees, [sentence] = read(tmp_path, document(aside=True))
    assert (trees, sentence.text) == ([], WRITTEN)


def test_a_finding_in_prose_that_is_not_given_is_passed_over(tmp_path):
    assert read(tmp_path, document(aside=False), ROW | {"sentence": checksum("")})[0] == []


def test_a_damaged_row_is_one_error(tmp_path):
    with pytest.raises(GojunError, match="not readable as a file of judged findings"):
        read(tmp_path, document(aside=False), {"sentence": checksum(WRITTEN)})


@pytest.mark.parametrize(
    ("text", "head"),
    [("門番が鐘を鳴らすと開く。", "鳴らすと"), ("駅で財布を落とした人に会った。", "落とした")],
)
def test_the_teacher_gives_a_phrase_of_the_near_genre_to_its_clause(model, tmp_path, text, head):
    teach(model, [Prose("near", text, text)], 1, 0, tmp_path / "parsed.jsonl")
    [tree] = taught(tmp_path / "parsed.jsonl")
    assert tree.bunsetsu[tree.heads[0]] == head
