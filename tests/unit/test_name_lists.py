"""Names that pass for others, and lists of names as people paste them."""

import csv
import io
import random

import pytest

from judge.core.text.lookalikes import NameIndex
from judge.core.text.names import name_key
from judge.event.errors import Invalid
from judge.event.people.membership import clean_name
from judge.event.people.name_list import read_names

SCOTLAND, WALES = (
    "🏴" + "".join(chr(0xE0000 + ord(c)) for c in f"gb{part}\x7f") for part in ("sct", "wls")
)


@pytest.mark.parametrize(
    "name",
    [
        *("はな❤\ufe0f", "👩🏽\u200d💻", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3", "🇯🇵", SCOTLAND),
        *("葛\U000e0100城", "神\ufe00", "‼\ufe0f", "\U0001fa77"),
    ],
)
def test_emoji_and_variation_sequences_are_admitted_as_they_are(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("Net\ufe0f", "N\u200det", "Net\U000e0100", "Net\u200b", "\u202eteN", "\u3164", "\ufe0f"),
        *("❤\ufe0f\ufe0f", "💻\u200d", "🏴\U000e0061\U000e007f", "Net\u180b", "a\0", "\ud800"),
    ],
)
def test_a_stray_invisible_character_is_refused(name):
    with pytest.raises(Invalid):
        clean_name(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Net", "N\u0435t"), ("Net", "\u039det"), ("net", "\u039d\u0415\u0422"), ("Net", "NET")),
        *(("memo", "\u041cemo"), ("Iter", "\u0406ter"), ("cop", "\u0441\u043e\u0440")),
        *(("greedy", "\u0261reedy"), ("a-star", "a\u2010star"), ("Aa", "\u0410a")),
        *(("はな❤", "はな❤\ufe0f"), ("葛城", "葛\U000e0100城"), ("team1", "team1\ufe0f")),
        ("\u041f", "\u03a0"),
    ],
)
def test_names_that_look_alike(one, other):
    assert (NameIndex([one]).like(other), NameIndex([other]).like(one)) == ([one], [other])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("team1", "teaml"), ("modern", "modem"), ("O2", "02"), ("Iter", "lter"), ("カ", "力")),
        *(
            ("チーム1❤\ufe0f", "チームl❤\ufe0f"),
            ("パス", "バス"),
            ("はな", "ハナ"),
            ("cafe", "café"),
        ),
        *((SCOTLAND, WALES), ("🇯🇵", "🇰🇷"), ("1", "1\ufe0f\u20e3"), ("Net", "Нет")),
    ],
)
def test_ordinary_distinct_names_stay_distinct(one, other):
    assert NameIndex([one]).like(other) == NameIndex([other]).like(one) == []


def test_files_and_publishing_lists_match_no_more_than_they_did():
    assert name_key("Net") == name_key("ｎｅｔ") != name_key("N\u0435t")
    assert name_key("❤") != name_key("❤\ufe0f")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffmemo\r\n\r\n\u3000総当たり\u3000\r\n \r\ngreedy\u200b",
        "memo\r総当たり\rgreedy\r",
        "1. memo\n2) 総当たり\n(3) greedy",
        "１．memo\n２、総当たり\n③greedy",
        "1 memo\n2\u3000総当たり\n3.greedy",
        "- memo\n・総当たり\n• greedy",
        '"memo",\n「総当たり」\n3. “greedy”',
        "Name\nmemo\n総当たり\ngreedy",
        "1\tmemo\tRoom A\n2\t総当たり\t\n\t\t\n3\tgreedy\tRoom B",
        '\tmemo\t"two\nlines"\n\t総当たり\t\n\tgreedy\t',
        "2026/12/25 9:00\ta@example.com\tmemo\n2026/12/25 9:01\t\t総当たり\n\t\tgreedy",
        "所属\t氏名\tチーム名\nx\ty\tmemo\nx\ty\t総当たり\nx\ty\tgreedy",
        'id,team,site\n1,memo,"a, b"\n2,総当たり,c\n3,"greedy",d',
    ],
)
def test_a_list_as_people_paste_it(text):
    assert list(read_names(text).names.values()) == ["memo", "総当たり", "greedy"]


@pytest.mark.parametrize(
    "names",
    [
        ["2.times", "42 sieve", "memo", "1.5倍", "-O2", "*ptr", "404"],
        ["divide, conquer", "branch, bound"],
        ["a,b", "memo"],
        ['"unclosed', "memo", "'a' or 'b'"],
        ["Name"],
        ["101", "102"],
    ],
)
def test_what_only_resembles_numbering_or_columns_is_kept(names):
    assert list(read_names("\n".join(names)).names.values()) == names


def test_lines_keep_their_numbers_and_a_column_can_be_chosen():
    pasted = read_names('site\tteam\n\n"a\nb"\tmemo\nc\t\nd\tgreedy')
    assert (pasted.names, pasted.column) == ({3: "memo", 5: "", 6: "greedy"}, 2)
    assert read_names("a\tmemo\nb\tgreedy", 2).names == {1: "memo", 2: "greedy"}


def test_what_a_spreadsheet_writes_is_read_back():
    chance = random.Random(12)

    def cell(letters):
        return "x" + "".join(chance.choices(letters, k=chance.randrange(6))) + "y"

    for separator in "\t," * 100:
        rows = [[n, cell("aあ\", '"), cell('a\n",')] for n in range(chance.randrange(2, 6))]
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
        assert list(read_names(text.getvalue()).names.values()) == [row[1] for row in rows]


@pytest.mark.parametrize("separator", ["\t", ",", ", ", ";"])
@pytest.mark.parametrize("above", ["", "Entrants\n\n", "```csv\n", "# Exported: 2030-01-02\n"])
def test_a_row_of_headings_says_where_a_table_starts_and_how_it_is_split(separator, above):
    rows = [("No", "Team"), ("1", "memo"), ("2", "総当たり")]
    text = above + "\n".join(map(separator.join, rows)) + "\n```"
    assert list(read_names(text).names.values()) == ["memo", "総当たり"]
