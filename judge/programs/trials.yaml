# What contestants write, by language id. Only `judge doctor` runs these, so they are kept apart
# from a language's entry, which is part of cache keys and problem versions.
#
# A language's trials are joined into one program: each `top` and `main` goes where `frame` says.
# So each must also work alone, and print `prints` (by default `ok`) on a line of its own.
# Its input is `ok`, for one trial to read. `$depth` is how deep a search of a large tree goes.
python: &python
  trials:
    - name: the usual standard modules
      main: |
        import bisect, collections, decimal, fractions, functools, hashlib, heapq, itertools
        import math, random, re, statistics, zlib
        print(decimal.Decimal(2**70) / 2**69 * math.isqrt(9))
      prints: "6"
      remedy: install a complete Python; one from pyenv needs its libraries' headers when it is built
    - &deep
      name: deep recursion
      main: |
        import sys
        sys.setrecursionlimit(2 * $depth)
        down = lambda n: n and down(n - 1) + 1
        if down($depth) == $depth: print("ok")
      remedy: >-
        start the judge where `ulimit -H -s` is unlimited; where that cannot be, as on macOS, have
        contestants recurse in a thread with a large stack
    - &threads
      name: threads
      main: |
        import threading
        threading.stack_size(64 << 20)
        thread = threading.Thread(target=print, args=["ok"])
        thread.start()
        thread.join()
      remedy: check that `ulimit -u` and `ulimit -v` leave room, and any change in event.yaml
    - &text
      name: UTF-8 output
      main: print("答え", len("答え"))
      prints: 答え 2
      remedy: install the C.UTF-8 locale, and check any change to this language in event.yaml

pypy: *python

ruby:
  trials:
    - name: Ruby 3's syntax and methods
      main: |
        def twice(n) = n * 2
        puts "ok" if [1, 1].tally.filter_map { twice(_2) } == [4]
      remedy: put Ruby 3 first on PATH, as with `brew install ruby` and $(brew --prefix ruby)/bin
    - name: the usual standard libraries
      main: |
        %w[set json date digest/md5 stringio strscan].each { |name| require name }
        puts Digest::MD5.hexdigest(Set[2**70].to_a.to_json).size
      prints: "32"
      remedy: install a complete Ruby, and list any folder that it loads from under `reads`
    - <<: *deep
      main: |
        down = ->(n) { n == 0 ? 0 : down.(n - 1) + 1 }
        puts "ok" if down.($depth) == $depth
    - {<<: *text, main: 'puts "答え #{"答え".size}"'}

javascript: &node
  trials:
    - name: ES2022 and big integers
      main: console.log(String([2n ** 70n].at(-1) ?? 0));
      prints: "1180591620717411303424"
      remedy: install Node.js 18 or later, and for TypeScript, tsc 4.6 or later
    - name: reading /dev/stdin
      main: console.log(require("fs").readFileSync("/dev/stdin", "utf8").trim());
      remedy: try another back end with `--sandbox`, or tell contestants to read descriptor 0
    - <<: *deep
      main: |
        const down = (n) => n && down(n - 1) + 1;
        if (down($depth) == $depth) console.log("ok");
    - {<<: *text, main: 'console.log("答え", "答え".length);'}

typescript: *node

c:
  frame: "#include <stdio.h>\n$top\nint main(void) {\n$main\n}"
  trials:
    - name: the maths library
      top: "#include <math.h>"
      main: volatile double cube = 27; printf("%.1f\n", cbrt(cube));
      prints: "3.0"
      remedy: keep `-lm` at the end of `build` in event.yaml
    - <<: *deep
      top: &c_down |
        __attribute__((noinline)) int down(int n) {
            volatile char frame[128];
            frame[n % 128] = 1;
            return n ? down(n - 1) + frame[n % 128] : 0;
        }
      main: &c_deep if (down($depth) == $depth) puts("ok");
    - <<: *threads
      top: |
        #include <pthread.h>
        void *say(void *word) { puts(word); return 0; }
      main: pthread_t thread; if (!pthread_create(&thread, 0, say, "ok")) pthread_join(thread, 0);

cpp:
  frame: "#include <cstdio>\n$top\nint main() {\n$main\n}"
  trials:
    - name: bits/stdc++.h
      top: "#include <bits/stdc++.h>"
      main: std::printf("%d\n", std::__gcd(12, 18) + int(std::map<int, int>{{1, 2}}.size()));
      prints: "7"
      remedy: |-
        keep `CPLUS_INCLUDE_PATH: "{helpers}/include"` in `env` in event.yaml, or use GCC
    - name: C++17 and 128-bit integers
      top: "#include <numeric>\n#include <utility>"
      main: |
        auto [a, b] = std::pair(12, __int128(18) << 70);
        std::printf("%d\n", std::gcd(a, int(b >> 70)));
      prints: "6"
      remedy: use a 64-bit compiler, with `-std=gnu++17` or later in `build` in event.yaml
    - {<<: *deep, top: *c_down, main: *c_deep}
    - {<<: *threads, top: "#include <thread>", main: 'std::thread([] { puts("ok"); }).join();'}

java:
  frame: "public class Main {\n$top\npublic static void main(String[] w) throws Exception {\n$main\n}}"
  trials:
    - name: Java 17's records, and big integers
      top: record Power(java.math.BigInteger value) {}
      main: System.out.println(new Power(java.math.BigInteger.TWO.pow(70)).value());
      prints: "1180591620717411303424"
      remedy: install JDK 17 or later, and put it first on PATH
    - <<: *deep
      top: "static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }"
      main: if (down($depth) == $depth) System.out.println("ok");
    - <<: *threads
      main: |
        Thread thread = new Thread(null, () -> System.out.println("ok"), "", 1 << 28);
        thread.start();
        thread.join();
    - {<<: *text, main: 'System.out.println("答え " + "答え".length());'}

kotlin:
  frame: "$top\nfun main() {\n$main\n}"
  trials:
    - name: readln
      main: println(readln())
      remedy: install Kotlin 1.6 or later
    - <<: *deep
      top: "fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1"
      main: if (down($depth) == $depth) println("ok")
    - {<<: *text, main: 'println("答え " + "答え".length)'}

rust:
  frame: "$top\nfn main() {\n$main\n}"
  trials:
    - <<: *deep
      top: |
        #[inline(never)]
        fn down(n: usize) -> usize {
            let frame = [1u8; 128];
            if n == 0 { 0 } else { down(n - 1) + unsafe { std::ptr::read_volatile(&frame) }[0] as usize }
        }
      main: if down($depth) == $depth { println!("ok"); }
    - <<: *threads
      main: |
        let thread = std::thread::Builder::new().stack_size(1 << 28);
        thread.spawn(|| println!("ok")).unwrap().join().unwrap();

go:
  frame: "package main\nimport \"fmt\"\n$top\nfunc main() {\n$main\n}"
  trials:
    - name: big integers
      top: import "math/big"
      main: fmt.Println(new(big.Int).Lsh(big.NewInt(1), 70))
      prints: "1180591620717411303424"
      remedy: install the whole of Go, with its standard library's source
    - name: generics
      top: func same[T any](value T) T { return value }
      main: fmt.Println(same("ok"))
      remedy: install Go 1.18 or later

csharp:
  frame: "using System;\nclass Trial {\n$top\nstatic void Main() {\n$main\n}}"
  trials:
    - name: big integers
      main: Console.WriteLine(System.Numerics.BigInteger.Pow(2, 70));
      prints: "1180591620717411303424"
      remedy: apt install libmono-system-numerics4.0-cil
    - <<: *deep
      top: "static int Down(int n) => n == 0 ? 0 : Down(n - 1) + 1;"
      main: if (Down($depth) == $depth) Console.WriteLine("ok");
    - {<<: *text, main: 'Console.WriteLine("答え " + "答え".Length);'}

haskell:
  frame: "$top\nmain = do {\n$main\n}"
  trials:
    - name: containers, array and bytestring
      top: "import Data.Array\nimport qualified Data.ByteString.Char8 as B\nimport qualified Data.Map as M"
      main: B.putStrLn (listArray (0, 0) (M.elems (M.singleton 1 (B.pack "ok"))) ! 0);
      remedy: install GHC with the libraries that it ships with, as `apt install ghc` does
    - {<<: *text, main: 'putStrLn ("答え " ++ show (length "答え"));'}

ocaml:
  trials:
    - name: the Str library
      main: let () = print_endline (Str.global_replace (Str.regexp "x+") "k" "oxx")
      remedy: keep `str.cmxa` in `build` in event.yaml
    - <<: *deep
      main: |
        let rec down n = if n = 0 then 0 else 1 + down (n - 1)
        let () = if down $depth = $depth then print_endline "ok"

perl:
  trials:
    - name: the usual standard modules
      main: |
        use List::Util "sum"; use POSIX "floor"; use Math::BigInt;
        print Math::BigInt->new(sum(1, floor(1.5)))->bpow(70), "\n";
      prints: "1180591620717411303424"
      remedy: install the whole of Perl, as with `apt install perl`, and not only perl-base

php:
  frame: "<?php\n$main"
  trials:
    - name: PHP 8's syntax
      main: echo match (true) { str_contains("ok", "k") => "ok\n" };
      remedy: install PHP 8 or later
    - name: the ctype and json extensions
      main: echo json_encode(ctype_digit("42")), "\n";
      prints: "true"
      remedy: enable them in php.ini, and list that file under `reads` in event.yaml

lua:
  trials:
    - name: 64-bit integers and their operators
      main: print((1 << 62) // 3)
      prints: "1537228672809129301"
      remedy: install Lua 5.3 or later

bash:
  trials:
    - name: associative arrays and mapfile
      main: |
        declare -A seen && mapfile -t lines && seen[first]=${lines[0]} && echo "${seen[first]}"
      remedy: put Bash 4 or later first on PATH, as with `brew install bash`
    - name: here-strings, sed, sort and awk
      main: sed s/x/o/ <<<xk | sort | awk '{ print }'
      remedy: install sed, coreutils and awk in /usr/bin or /bin

elixir:
  trials:
    - {<<: *text, main: 'IO.puts("答え #{String.length("答え")}")'}

scheme:
  trials:
    - name: the usual modules
      main: |
        (use-modules (ice-9 rdelim) (ice-9 match) (srfi srfi-1))
        (write-line (fold string-append "" (list (read-line))))
      remedy: install the whole of Guile, as with `apt install guile-3.0`
    - {<<: *text, main: '(format #t "答え ~a~%" (string-length "答え"))'}

nim:
  trials:
    - name: the usual standard modules
      main: |
        import algorithm, math, sequtils, strutils, tables
        echo toSeq(@[2, 1, 2].toCountTable.keys).sorted.mapIt(it ^ 2).join(" ")
      prints: 1 4
      remedy: install the whole of Nim, and list the folder of its nim.cfg under `reads`
    - <<: *deep
      main: |
        proc down(n: int): int {.noinline.} =
          var frame {.volatile.} = 1
          if n > 0: result = down(n - 1) + frame
        if down($depth) == $depth: echo "ok"

crystal:
  trials:
    - name: regular expressions and big integers
      top: require "big"
      main: puts BigInt.new("x2"[/\d/]) ** 70
      prints: "1180591620717411303424"
      remedy: install the libraries that Crystal links, as with `apt install libgmp-dev libpcre3-dev`
    - <<: *deep
      top: |
        @[NoInline]
        def down(n : Int32) : Int32
          n == 0 ? 0 : down(n - 1) + 1
        end
      main: puts "ok" if down($depth) == $depth

d:
  frame: "import std.stdio;\n$top\nvoid main() {\n$main\n}"
  trials:
    - name: big integers
      top: import std.bigint;
      main: writeln(BigInt(2) ^^ 70);
      prints: "1180591620717411303424"
      remedy: install LDC with its standard library, and list its ldc2.conf under `reads`
    - <<: *deep
      top: |
        pragma(inline, false) int down(int n) {
            import core.volatile;
            uint frame = 1;
            return n ? down(n - 1) + volatileLoad(&frame) : 0;
        }
      main: if (down($depth) == $depth) writeln("ok");

zig:
  frame: |
    const std = @import("std");
    fn say(line: []const u8) void { _ = std.posix.system.write(1, line.ptr, line.len); }
    $top
    pub fn main() void {
    $main
    }
  trials:
    - <<: *deep
      top: |
        noinline fn down(n: usize) usize {
            var frame = [_]u8{1} ** 256;
            std.mem.doNotOptimizeAway(&frame);
            return if (n == 0) 0 else down(n - 1) + frame[n % 256];
        }
      main: if (down($depth) == $depth) say("ok\n");

julia:
  trials:
    - name: the usual standard libraries
      main: |
        using Printf, LinearAlgebra, Random
        @printf("%.0f\n", det([2.0 0; 0 3]) * big(1))
      prints: "6"
      remedy: install the whole of Julia, with its compiled standard libraries
    - <<: *deep
      main: |
        @noinline down(n) = n == 0 ? 0 : down(n - 1) + 1
        down($depth) == $depth && println("ok")
    - {<<: *text, main: 'println("答え ", length("答え"))'}

dart:
  frame: "$top\nvoid main() {\n$main\n}"
  trials:
    - name: Dart 3's records, and big integers
      main: var (base, power) = (BigInt.two, 70); print(base.pow(power));
      prints: "1180591620717411303424"
      remedy: install Dart 3 or later
    - {<<: *text, main: 'print("答え " + "答え".length.toString());'}

scala:
  frame: "object Trial {\n$top\ndef main(words: Array[String]): Unit = {\n$main\n}}"
  trials:
    - <<: *deep
      top: "def down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1"
      main: if (down($depth) == $depth) println("ok")
    - {<<: *text, main: 'println("答え " + "答え".length)'}

clojure:
  trials:
    - name: the usual standard namespaces
      main: |
        (require '[clojure.string :as string] '[clojure.set :as set])
        (println (string/join (pmap identity (set/union #{(read-line)} #{}))))
      remedy: install the whole of Clojure, as with `apt install clojure`
    - <<: *deep
      main: |
        (defn down [n] (if (zero? n) 0 (inc (down (dec n)))))
        (when (= (down $depth) $depth) (println "ok"))
    - {<<: *text, main: '(println "答え" (count "答え"))'}

lisp:
  trials:
    - <<: *deep
      main: |
        (defun down (n) (if (zerop n) 0 (1+ (down (1- n)))))
        (when (= (down $depth) $depth) (write-line "ok"))
    - {<<: *text, main: '(format t "答え ~d~%" (length "答え"))'}

r:
  trials:
    - name: the usual standard packages
      main: writeLines(head(readLines("stdin"), median(1)))
      remedy: install R with its stats and utils packages, as `apt install r-base-core` does
    - {<<: *text, main: 'writeLines(paste("答え", nchar("答え")))'}

fortran:
  frame: "program trial\n$main\ncontains\n$top\nend program"
  trials:
    - <<: *deep
      top: |
        recursive integer function down(n) result(depth)
          integer, volatile :: frame(32)
          frame(1) = 1
          depth = 0
          if (n > 0) depth = down(n - 1) + frame(1)
        end function
      main: if (down($depth) == $depth) print '(a)', 'ok'

pascal:
  frame: "uses SysUtils, Math;\n$top\nbegin\n$main\nend."
  trials:
    - name: the SysUtils and Math units
      main: writeln(IntToStr(Max(2, 6)));
      prints: "6"
      remedy: apt install fp-units-rtl
    - <<: *deep
      top: |
        function down(n: longint): longint;
        begin if n = 0 then down := 0 else down := down(n - 1) + 1 end;
      main: if down($depth) = $depth then writeln('ok');

raku:
  trials:
    - <<: *deep
      main: |
        sub down($n) { $n ?? down($n - 1) + 1 !! 0 }
        say "ok" if down($depth) == $depth;
    - {<<: *text, main: 'say "答え ", "答え".chars;'}

erlang:
  frame: "main(_) ->\n$main\nok."
  trials:
    - {<<: *text, main: 'io:format("~ts ~b~n", ["答え", length("答え")]),'}
