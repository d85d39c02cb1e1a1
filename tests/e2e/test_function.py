"""`judge: function`."""

import pytest
from support import need, verdicts

SOURCES = {
    "plain.py": """
        # judge: function
        print("noise")
        def solve(src):
            print("more noise")
            return src[::-1]
        """,
    "self_check.py": """
        # judge: function
        import json, sys
        from dataclasses import dataclass
        @dataclass
        class Text:
            value: "str"
        def solve(src): return Text(src).value[::-1]
        for case in json.load(open(sys.argv[1]))["test_data"]: raise ValueError
        sys.stdin.read()
        sys.exit(0)
        """,
    "self_check.rb": """
        # judge: function
        require "json"
        def solve(src) = src.reverse.tap { puts "noise" }
        JSON.parse(File.read(ARGV[0]))["test_data"].each { raise }
        raise unless DATA.read.strip == "table"
        at_exit { exit 1 }
        exit
        __END__
        table
        """,
    "self_check.js": """
        // judge: function
        "use strict";
        const solve = (src) => { console.log("noise"); return [...src].reverse().join(""); };
        if (JSON.parse(require("fs").readFileSync(process.argv[2])).test_data.length) throw 1;
        process.exit(0);
        """,
    "reads_at_top.py": """
        # judge: function
        def solve(src): return src[::-1]
        print(solve(input()))
        """,
    "reads_at_top.rb": """
        # judge: function
        def solve(src) = src.reverse
        puts solve($stdin.gets.chomp)
        """,
    "waits.js": """
        // judge: function
        require("./data.json"), require(process.argv[2]);
        const reverse = (src) => [...src].reverse().join("");
        const solve = (src) => new Promise((done) => setTimeout(done, 20, reverse(src)));
        require("readline").createInterface(process.stdin).on("close", () => process.exit(0));
        """,
    "exported.js": """
        /* judge: function */
        module.exports = { solve: (src) => [...src].reverse().join("") };
        """,
    "module.mjs": """
        // judge: function
        import assert from "node:assert";
        export function solve(src) { assert(true); return [...src].reverse().join(""); }
        """,
}
TOOLS = {"rb": "ruby", "js": "node", "mjs": "node"}


@pytest.mark.parametrize("io", ["stdin", "lines"])
@pytest.mark.parametrize("name", SOURCES)
def test_the_judge_calls_solve(event, name, io):
    need(*filter(None, [TOOLS.get(name.split(".")[1])]))
    event.problem([("abc", "cba"), ("", ""), ("あい ", " いあ"), ("x", "wrong")], io=io)
    assert verdicts(event.test(name, SOURCES[name])) == ["AC", "AC", "AC", "WA"]


def test_what_the_file_prints_is_no_answer(event):
    event.problem()
    grade = event.test("a.py", "# judge: function\ndef solve(src):\n    print(3)\n    return ''")
    assert grade["verdict"] == "WA"


def test_an_exception_costs_its_case(event):
    event.problem([("1", "6"), ("0", "0"), ("2", "3")], io="lines")
    grade = event.test("a.py", "# judge: function\ndef solve(src): return 6 // int(src)")
    assert verdicts(grade) == ["AC", "RTE", "AC"]
    assert 'File "a.py", line 2' in grade["cases"][1]["stderr"]


@pytest.mark.parametrize("tail", ["", "import sys; open(sys.argv[1])"])
def test_a_silent_file_with_solve_is_called_and_told_so(event, tail):
    event.problem()
    event.write("a.py", f"def solve(src): return 3\n{tail}")
    assert "The judge called solve()" in event.judge("test", "sum", "./a.py", status=0).stdout


def test_the_comment_counts_only_in_the_first_five_lines(event):
    event.problem()
    source = "\n" * 5 + "# judge: function\ndef solve(s): return 3\nprint(input())"
    assert event.test("a.py", source)["verdict"] == "WA"


def test_the_comment_is_refused_where_it_cannot_work(event):
    event.problem(io="file")
    grade = event.test("a.py", "# judge: function\ndef solve(src): return 3")
    assert grade["verdict"] == "CE"
    assert "io: file" in grade["message"]
