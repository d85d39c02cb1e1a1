languages:
  nim:
    name: Nim
    suffixes: [.nim]
    yields: true
    imports: '^\s*(?:import|include|from) +([^#]+)'
    build: >-
      nim c -d:release -d:ONLINE_JUDGE --hints:off --warnings:off --colors:off --parallelBuild:2
      --nimcache:{scratch}/.cache '--passL:-lm {stack_flag}' -o:{program} {source}
    run: "{program}"
    needs: [gcc]
    reads: [/etc/nim]
    version: nim --version
    conda: [nim, gcc]
    install: apt install nim gcc, brew install nim, or choosenim
    self_test: |
      import strutils
      let words = stdin.readLine.splitWhitespace
      echo words[0].parseInt + words[1].parseInt

  crystal:
    name: Crystal
    suffixes: [.cr]
    yields: true
    imports: '^\s*require +"(\.[^"]+)'
    build: >-
      crystal build --release --no-debug --no-color --threads 1 -DONLINE_JUDGE
      -o {program} {source}
    run: "{program}"
    needs: [cc]
    env: {CRYSTAL_CACHE_DIR: "{scratch}/.cache", GC_MARKERS: "1"}
    version: crystal --version
    install: apt install crystal, or brew install crystal
    self_test: |
      puts read_line.split.sum(&.to_i)

  d:
    name: D
    suffixes: [.d]
    yields: true
    main: '\b(?:void|int|auto) +main *\('
    build: >-
      ldc2 -O2 -i -I{folder} -d-version=ONLINE_JUDGE -od={scratch}/.objects -of={program} {source}
    run: "{program} --DRT-gcopt=parallel:0"
    needs: [cc]
    reads: [/etc/ldc2.conf]
    version: ldc2 --version
    conda: [ldc, gcc]
    install: apt install ldc gcc, or brew install ldc
    self_test: |
      import std.stdio;
      void main() { int a, b; readf(" %d %d", &a, &b); writeln(a + b); }

  zig:
    name: Zig
    suffixes: [.zig]
    yields: true
    main: '^pub fn +main *\('
    build: >-
      zig build-exe -O ReleaseSafe -fstrip -j2 --color off --cache-dir {scratch}/.cache
      --global-cache-dir {scratch}/.cache -femit-bin={program} {source}
    run: "{program}"
    version: zig version
    conda: [zig]
    install: brew install zig, or unpack it from ziglang.org
    # The system's own calls, as the library's readers and writers change with each release.
    self_test: |
      const std = @import("std");
      pub fn main() !void {
          var text: [64]u8 = undefined;
          const size: usize = @intCast(std.posix.system.read(0, &text, text.len));
          var words = std.mem.tokenizeAny(u8, text[0..size], " \n");
          var sum: i64 = 0;
          while (words.next()) |word| sum += try std.fmt.parseInt(i64, word, 10);
          const line = try std.fmt.bufPrint(&text, "{d}\n", .{sum});
          _ = std.posix.system.write(1, line.ptr, line.len);
      }

  julia:
    name: Julia
    suffixes: [.jl]
    yields: true
    imports: '\binclude\((.+)'
    build: julia --startup-file=no --compile=min {helpers}/check.jl {source}
    run: julia --startup-file=no --heap-size-hint={memory_mib}000000 {helpers}/run.jl {source}
    env: {OPENBLAS_NUM_THREADS: "1"}
    version: julia --version
    conda: [julia]
    extra_memory_mib: 256  # It takes this much to start.
    install: brew install julia, or unpack it from julialang.org
    self_test: |
      println(sum(parse.(Int, split(readline()))))

  dart:
    name: Dart
    suffixes: [.dart]
    yields: true
    main: '^(?:[\w<>]+ +)?main *\('
    # Its messages give paths from the working directory.
    build: >-
      sh -c 'cd "$0" && exec dart compile exe --verbosity=error -DONLINE_JUDGE=true -o "$1" "$2"'
      {folder} {program} {source}
    run: "{program}"
    env: {DART_SUPPRESS_ANALYTICS: "true"}
    version: dart --version
    conda: [dart-sdk]
    install: brew install dart-sdk, or unpack it from dart.dev
    self_test: |
      import "dart:io";
      void main() => print(stdin.readLineSync()!.split(" ").map(int.parse).reduce((a, b) => a + b));

  scala:
    name: Scala
    suffixes: [.scala]
    yields: true
    main: '@main\b|\bdef +main *\(|\bextends +App\b'
    build: sh {helpers}/scala.sh {memory_mib} {program} {sources}
    run: >-
      sh {helpers}/jvm.sh {memory_mib} {stack_mib} @{helpers}/scala.args @{program}
      -jar {program}.jar
    needs: [java]
    reads: [/etc/java*]
    version: scalac -J@{helpers}/scala.args -version
    conda: [scala3=3.4]  # Later packages lack the compiler's jars.
    install: apt install scala, or brew install scala
    self_test: |
      object Sum {
        def main(words: Array[String]): Unit =
          println(scala.io.StdIn.readLine().split(" ").map(_.toInt).sum)
      }

  clojure:
    name: Clojure
    suffixes: [.clj]
    yields: true
    imports: '\((?::?require|:?use|load|load-file) +(.+)'
    build: sh {helpers}/clojure.sh {program} {source}
    run: sh {helpers}/clojure-run.sh {memory_mib} {stack_mib} {program} {source}
    needs: [clojure, java]
    reads: [/etc/java*]
    version: /bin/sh {helpers}/clojure.sh
    conda: [clojure, openjdk]
    install: apt install clojure, or brew install clojure
    self_test: |
      (println (+ (read) (read)))

  lisp:
    name: Common Lisp
    suffixes: [.lisp, .lsp]
    yields: true
    imports: '\(load +(.+)'
    build: sbcl --script {helpers}/check.lisp {source}
    run: sh {helpers}/sbcl.sh {memory_mib} {stack_mib} {source}
    version: sbcl --version
    conda: [sbcl]
    install: apt install sbcl, or brew install sbcl
    self_test: |
      (format t "~d~%" (+ (read) (read)))

  r:
    name: R
    suffixes: [.R, .r]
    yields: true
    imports: '\bsource\((.+)'
    build: >-
      Rscript --vanilla --default-packages=base -e 'invisible(parse(commandArgs(TRUE)))' {source}
    run: Rscript --vanilla {source}
    reads: [/etc/R]
    env: {OPENBLAS_NUM_THREADS: "1", TZ: UTC}
    version: Rscript --version
    conda: [r-base]
    install: apt install r-base-core, or brew install r
    self_test: |
      cat(sum(scan("stdin", quiet = TRUE)), "\n")

  fortran:
    name: Fortran
    suffixes: [.f90, .f95, .f03, .f08, .F90, .f]
    yields: true
    main: '(?i)^\s*program +\w'
    build: >-
      sh {helpers}/fortran.sh {folder} -O2 -pipe -ffree-line-length-none -DONLINE_JUDGE
      -J{scratch} {stack_flag} -o {program} {sources}
    run: "{program}"
    version: gfortran --version
    conda: [gfortran]
    install: apt install gfortran, or brew install gcc
    self_test: |
      program add
        integer :: a, b
        read *, a, b
        print '(i0)', a + b
      end program

  pascal:
    name: Pascal
    suffixes: [.pas]
    yields: true
    main: '(?i)^\s*program +\w'
    imports: '(?i)^\s*uses +([^;]+)'
    build: fpc -O2 -l- -v0 -veb -dONLINE_JUDGE -FU{scratch} -o{program} {source}
    run: "{program}"
    needs: [ld]
    reads: [/etc/fpc*.cfg]
    version: fpc -iV
    install: apt install fp-compiler, or brew install fpc
    self_test: |
      var a, b: longint;
      begin
        readln(a, b);
        writeln(a + b)
      end.

  raku:
    name: Raku
    suffixes: [.raku, .p6]
    yields: true
    build: raku -I{folder} -c {source}
    run: raku -I{folder} {source}
    version: raku --version
    install: apt install rakudo, or brew install rakudo
    self_test: |
      say get.words.sum;

  erlang:
    name: Erlang
    suffixes: [.erl]
    yields: true
    main: '^(?:main|start) *\('
    build: escript {helpers}/build.escript {folder} {sources}
    # By default, a process that crashes is logged on standard output.
    run: >-
      erl -noshell -pa {folder}
      -kernel logger '[{handler,default,logger_std_h,#{config=>#{type=>standard_error}}}]'
      -run judge_start start -extra
    env:
      # One scheduler of each kind on any machine, and none that spins while it waits.
      ERL_FLAGS: +S 1 +SDcpu 1 +SDio 1 +sbwt none +sbwtdcpu none +sbwtdio none
      ERL_CRASH_DUMP_BYTES: "0"
    version: >-
      erl -noshell -eval 'io:format("Erlang/OTP ~s, ERTS ~s~n",
      [erlang:system_info(otp_release), erlang:system_info(version)]), halt().'
    conda: [erlang]
    install: apt install erlang-base, or brew install erlang
    self_test: |
      -module(sum).
      -export([main/0]).
      main() -> {ok, [A, B]} = io:fread("", "~d ~d"), io:format("~b~n", [A + B]).
