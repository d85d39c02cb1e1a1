"""The slow languages' verdicts. JUDGE_LANGUAGES says which to try."""

from textwrap import dedent

import pytest
from support import verdicts
from support.languages import installed_language

from judge.core.problem import Limits

# Each reads how many blocks of 100 kB to keep at once, and crashes if that is 0. Otherwise it
# makes 6,000 of them, and prints a word. Fortran and Raku make only those that they keep.
PROGRAMS = {
    "nim": """
        import sequtils, strutils
        let count = stdin.readLine.parseInt
        var kept = newSeq[string](count)
        for i in 0 ..< 6000: kept[i mod count] = repeat('x', 100000)
        echo "答え"
    """,
    "crystal": """
        count = read_line.to_i
        kept = Array.new(count, "")
        6000.times { |i| kept[i % count] = "x" * 100000 }
        puts "答え"
    """,
    "d": """
        import std.stdio;
        void main() {
            int count;
            readf(" %d", &count);
            if (!count) throw new Exception("none");
            auto kept = new char[][count];
            foreach (i; 0 .. 6000) kept[i % count] = new char[100000];
            writeln("答え");
        }
    """,
    "zig": """
        const std = @import("std");
        var kept: [6000][]u8 = undefined;
        pub fn main() !void {
            var text: [64]u8 = undefined;
            const size: usize = @intCast(std.posix.system.read(0, &text, text.len));
            const count = try std.fmt.parseInt(usize, text[0 .. size - 1], 10);
            for (0..6000) |i| {
                const slot = &kept[i % count];
                if (i >= count) std.heap.page_allocator.free(slot.*);
                slot.* = try std.heap.page_allocator.alloc(u8, 100000);
                @memset(slot.*, 1);
            }
            _ = std.posix.system.write(1, "答え", "答え".len);
        }
    """,
    "julia": """
        function main(count)
            kept = Vector{Vector{UInt8}}(undef, count)
            for i in 0:5999; kept[i % count + 1] = ones(UInt8, 100000); end
            println("答え")
        end
        main(parse(Int, readline()))
    """,
    "dart": """
        import "dart:io";
        import "dart:typed_data";
        void main() {
          final count = int.parse(stdin.readLineSync()!);
          final kept = List<Int64List?>.filled(count, null);
          for (var i = 0; i < 6000; i++) kept[i % count] = Int64List(12500)..fillRange(0, 12500, 1);
          if (kept[0]![0] == 1) print("答え");
        }
    """,
    "scala": """
        package contest.day1
        object Hoard {
          def main(words: Array[String]): Unit = {
            val kept = new Array[Array[Byte]](scala.io.StdIn.readInt())
            for (i <- 0 until 6000) kept(i % kept.length) = new Array[Byte](100000)
            println("答え")
          }
        }
    """,
    "clojure": """
        (ns hoard (:require [clojure.string :as string]))
        (defn -main []
          (let [size (read), kept (object-array size)]
            (dotimes [i 6000] (aset kept (mod i size) (byte-array 100000)))
            (print (string/trim (name ::string/答え)))))
    """,
    "lisp": """
        #!/usr/bin/env -S sbcl --script
        (defpackage :hoard (:use :cl))
        (defvar hoard::kept (make-array (read)))
        (dotimes (i 6000)
          (setf (aref hoard::kept (mod i (length hoard::kept)))
                (make-array 100000 :element-type '(unsigned-byte 8) :initial-element 1)))
        (princ "答え")
        ; The end.
    """,
    "r": """
        count <- scan("stdin", quiet = TRUE)
        stopifnot(count > 0)
        kept <- vector("list", count)
        for (i in 0:5999) kept[[i %% count + 1]] <- raw(100000)
        cat("答え")
    """,
    "fortran": """
        program hoard
          integer, allocatable, volatile :: kept(:, :)
          read *, n
          if (n == 0) error stop
          allocate(kept(25000, n))
          kept = 1
          print '(a)', '答え'
        end program
    """,
    "pascal": """
        var kept: array[0..5999] of ansistring; count, i: longint;
        begin
          readln(count);
          for i := 0 to 5999 do kept[i mod count] := StringOfChar('x', 100000);
          writeln('答え')
        end.
    """,
    "raku": """
        my $count = +get() or die "none";
        my @kept = (^$count).map: { buf64.allocate(12500, 1) };
        say "答え";
    """,
    "erlang": """
        -module('Hoard').
        main(_) ->
            {ok, [Count]} = io:fread("", "~d"),
            Block = binary:copy(<<1>>, 100000),
            Keep = fun(I, Kept) -> Kept#{I rem Count => binary:copy(Block)} end,
            Count = map_size(lists:foldl(Keep, #{}, lists:seq(1, 6000))),
            io:format("~ts~n", ["答え"]).
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_output_a_crash_and_greed_get_their_verdicts(event, name, backend):
    suffix = installed_language(name).suffixes[0]
    event.problem([("200", "答え"), ("0", "答え"), ("6000", "答え")], limits={"time": "20s"})
    grade = event.test(f"a-1{suffix}", PROGRAMS[name].lstrip("\n"), "--sandbox", backend)
    assert verdicts(grade) == ["AC", "RTE", "MLE"], grade
    assert grade["cases"][1]["output"] == ""
    assert grade["cases"][1]["cpu_s"] < Limits.time_s  # Starting and crashing fit the default.


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_syntax_error_is_a_compile_error_that_names_the_file(event, name):
    file = f"broken{installed_language(name).suffixes[0]}"
    event.problem()
    lines = dedent(PROGRAMS[name]).strip().splitlines()
    grade = event.test(file, "\n".join([*lines[:-1], "(( ]", lines[-1]]))
    assert grade["verdict"] == "CE", grade
    assert ("main.dart" if name == "dart" else file) in grade["message"]


FOLDERS = {
    "nim": {"solver.nim": "import three\necho n", "three.nim": "const n* = 3"},
    "crystal": {"solver.cr": 'require "./three"\nputs N', "three.cr": "N = 3"},
    "d": {
        "solver.d": "import std.stdio, three;\nvoid main() { write(n); }",
        "three.d": "int n = 3;",
    },
    "julia": {"solver.jl": 'include("three.jl"); print(n)', "three.jl": "n = 3"},
    "dart": {"solver.dart": 'import "three.dart";\nmain() => print(n);', "three.dart": "var n=3;"},
    "scala": {
        "A.scala": "object A extends App { print(Three.n) }",
        "Three.scala": "object Three { val n = 3 }",
    },
    "clojure": {
        "solver.clj": "(ns solver (:require [parts.three :as t]))\n(defn -main [] (print t/n))\n"
        "(-main)",
        "parts/three.clj": "(ns parts.three) (def n 3)",
    },
    "lisp": {"solver.lisp": '(load "three.lisp") (princ *n*)', "three.lisp": "(defvar *n* 3)"},
    "r": {"solver.R": 'source("three.R"); cat(n)', "three.R": "n <- 3"},
    "fortran": {
        "a.f90": "program a\nuse three\nprint '(i0)', n\nend program",
        "three.f90": "module three\nuse two\ninteger :: n = m + 1\nend module",
        "two.f90": "module two\ninteger, parameter :: m = 2\nend module",
    },
    "pascal": {
        "solver.pas": "uses three;\nbegin write(n) end.",
        "three.pas": "unit three; interface const n = 3; implementation end.",
    },
    "raku": {"solver.raku": "use Three; say n", "Three.rakumod": "sub n is export { 3 }"},
    "erlang": {
        "solver.erl": "-module(solver).\nstart() -> io:write(three:n()).",
        "three.erl": "-module(three).\n-export([n/0]).\nn() -> 3.",
    },
}


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_is_built_whole(event, name):
    installed_language(name)
    event.problem()
    for path, text in FOLDERS[name].items():
        event.write(f"entry/{path}", text)
    grade = event.test("entry", None)
    assert (grade["language"], grade["verdict"]) == (name, "AC"), grade


# Shapes that people write, and that the judge's own start-up code has to take.
SHAPES = [
    ("scala", "@main def go() = { lazy val n = 3; println(n) }"),
    ("erlang", "#!/usr/bin/env escript\nmain([]) -> io:write(3)."),
    ("erlang", "main() -> spawn(fun() -> error(lost) end), timer:sleep(200), io:write(3)."),
    ("clojure", '(ns a) #_(x) (def a [#"\\(" #inst "2020" \\) `b/c #{1}]) (print 3)'),
    ("lisp", '#| ) |# (defvar *a* (list #\\( "é)" #.(+ 1 2))) #+sbcl (princ (third *a*))'),
    ("julia", "if abspath(PROGRAM_FILE) == @__FILE__\n    print(3)\nend"),
    ("raku", "sub MAIN { say 3 }"),
]


@pytest.mark.parametrize(("name", "source"), SHAPES, ids=[name for name, _ in SHAPES])
def test_a_usual_shape_is_accepted(event, name, source):
    suffix = installed_language(name).suffixes[0]
    event.problem()
    grade = event.test(f"a{suffix}", source)
    assert grade["verdict"] == "AC", grade
