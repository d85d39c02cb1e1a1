# docs/languages.md explains the keys and placeholders. Where two entries claim a suffix, the
# first wins. Each self_test reads two integers from one line and prints their sum.
#
# Digits after a placeholder scale it: `{memory_mib}000000` bytes is 95% of the memory limit.
languages:
  python:
    name: Python
    suffixes: [.py, .py3]
    imports: '^\s*(?:from|import) ([^#;]+)'
    build: "{python} -I -S {helpers}/check.py {source}"
    run: "{python} {source}"
    function: "{python} {helpers}/call.py {source}"
    env: {PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0"}
    version: "{python} --version"
    install: it comes with the judge; check any change to `python` in event.yaml
    self_test: |
      print(sum(map(int, input().split())))

  pypy:
    name: PyPy
    suffixes: [.py, .py3]
    shebangs: [pypy]
    imports: '^\s*(?:from|import) ([^#;]+)'
    build: pypy3 -I -S {helpers}/check.py {source}
    run: pypy3 {source}
    function: pypy3 {helpers}/call.py {source}
    # By default the nursery's size follows the processor's cache, which may be huge.
    env: {PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYPY_GC_NURSERY: 4MB}
    version: pypy3 --version
    conda: [pypy3.9]
    install: apt install pypy3, brew install pypy3, or pyenv
    self_test: |
      print(sum(map(int, input().split())))

  ruby:
    name: Ruby
    suffixes: [.rb]
    imports: '^\s*(?:require|require_relative|load)\b[^#]*?["'']([^"'']+)'
    build: ruby --disable-gems -c {source}
    run: ruby {source}
    function: ruby {helpers}/call.rb {source}
    reads: [/var/lib/gems, /Library/Ruby]
    env: {RUBY_THREAD_VM_STACK_SIZE: "{stack_mib}000000"}
    version: ruby --version
    conda: [ruby]
    install: apt install ruby, brew install ruby, or rbenv
    self_test: |
      puts gets.split.sum(&:to_i)

  javascript:
    name: JavaScript
    suffixes: [.js, .mjs, .cjs]
    imports: '\b(?:require|import|from)[ (]*["''](\.[^"'']+)'
    build: node --check {source}
    run: sh {helpers}/node.sh {memory_mib} {stack_mib} {source}
    function: sh {helpers}/node.sh {memory_mib} {stack_mib} {helpers}/call.cjs {source}
    version: node --version
    conda: [nodejs]
    install: apt install nodejs, brew install node, or nvm
    self_test: |
      const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
      console.log(a + b);

  typescript:
    name: TypeScript
    suffixes: [.ts]
    imports: '\b(?:require|import|from)[ (]*["''](\.[^"'']+)'
    build: sh {helpers}/typescript.sh {program} {source}
    run: sh {helpers}/node.sh {memory_mib} {stack_mib} {program}
    needs: [node]
    env: {GOMAXPROCS: "2"}  # tsc 7 is a Go program.
    version: tsc --version
    conda: [typescript, nodejs]
    install: apt install node-typescript, or npm install --global typescript
    self_test: |
      import * as fs from "fs";
      const [a, b]: number[] = fs.readFileSync(0, "utf8").split(" ").map(Number);
      console.log(a + b);

  c:
    name: C
    suffixes: [.c]
    main: '(?:^|[;}])\s*(?:\w+ +){0,3}main *\('
    # Clang 16 and GCC 14 made errors of what older C takes for granted.
    build: >-
      gcc -O2 -pipe -pthread -DONLINE_JUDGE -Wno-error=implicit-function-declaration
      -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types
      {stack_flag} -o {program} {sources} -lm
    run: "{program}"
    version: gcc --version
    conda: [gcc]
    install: apt install gcc, or xcode-select --install
    self_test: |
      #include <stdio.h>
      int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }

  cpp:
    name: C++
    suffixes: [.cpp, .cc, .cxx, .c++, .C]
    main: '(?:^|[;}])\s*(?:\w+ +){0,3}main *\('
    build: g++ -std=gnu++20 -O2 -pipe -pthread -DONLINE_JUDGE {stack_flag} -o {program} {sources}
    run: "{program}"
    env: {CPLUS_INCLUDE_PATH: "{helpers}/include"}  # For bits/stdc++.h.
    version: g++ --version
    conda: [gxx]
    install: apt install g++, or xcode-select --install
    self_test: |
      #include <iostream>
      int main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }

  java:
    name: Java
    suffixes: [.java]
    main: '\bvoid +main *\('
    build: >-
      java @{helpers}/jvm.args -Xms64m -Xmx{memory_mib}m -Xss64m -XX:TieredStopAtLevel=1
      {helpers}/JavaBuild.java {program} {sources}
    run: sh {helpers}/jvm.sh {memory_mib} {stack_mib} @{program}
    reads: [/etc/java*]
    version: javac -version
    conda: [openjdk]
    install: apt install default-jdk-headless, or brew install --cask temurin
    self_test: |
      public class Sum {
          public static void main(String[] args) {
              java.util.Scanner in = new java.util.Scanner(System.in);
              System.out.println(in.nextInt() + in.nextInt());
          }
      }

  kotlin:
    name: Kotlin
    suffixes: [.kt]
    main: '\bfun +main *\('
    build: >-
      kotlinc -J@{helpers}/jvm.args -J-Xms256m -J-Xmx{memory_mib}m -J-Xss64m
      -J-XX:TieredStopAtLevel=1 -Djava.io.tmpdir={scratch}
      -nowarn -include-runtime -d {program}.jar {sources}
    run: sh {helpers}/jvm.sh {memory_mib} {stack_mib} -jar {program}.jar
    needs: [java]
    reads: [/etc/java*]
    version: kotlinc -Djava.io.tmpdir={scratch} -version
    conda: [kotlin]
    install: conda install -c conda-forge kotlin, or brew install kotlin
    self_test: |
      fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())

  rust:
    name: Rust
    suffixes: [.rs]
    main: '^(?:pub )?fn +main *\('
    imports: '^\s*(?:pub )?mod +(\w+) *;'
    build: >-
      rustc --edition 2021 --crate-type bin --cfg ONLINE_JUDGE -O -C codegen-units=1
      -C link-args={stack_flag} -A warnings -o {program} {source}
    run: "{program}"
    needs: [cc]
    version: rustc --version
    conda: [rust, gcc]
    install: apt install rustc, or rustup
    self_test: |
      fn main() {
          let mut line = String::new();
          std::io::stdin().read_line(&mut line).unwrap();
          println!("{}", line.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
      }

  go:
    name: Go
    suffixes: [.go]
    main: '^func +main *\('
    build: sh {helpers}/go.sh {program} {source}
    run: "{program}"
    optional: {CC: cc}
    env:
      CGO_ENABLED: "0"
      GO111MODULE: auto
      GODEBUG: installgoroot=all  # Use a standard library that was compiled beforehand, if any.
      GOMAXPROCS: "2"
      GOMEMLIMIT: "{memory_mib}000000"
      GOPROXY: "off"
      GOTOOLCHAIN: local
    version: go version
    conda: [go-nocgo]
    install: apt install golang-go, or brew install go
    self_test: |
      package main

      import "fmt"

      func main() {
          var a, b int
          fmt.Scan(&a, &b)
          fmt.Println(a + b)
      }

  csharp:
    name: C#
    suffixes: [.cs]
    main: '\bstatic\b[\w <>]* Main *\('
    build: >-
      mcs -optimize+ -unsafe -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics
      -out:{program} {sources}
    run: mono {program}
    reads: [/etc/mono]
    env:
      MONO_DISABLE_SHARED_AREA: "1"  # It lies in /dev/shm.
      MONO_GC_PARAMS: soft-heap-limit={memory_mib}000000
    version: mono --version
    conda: [mono]
    install: apt install mono-mcs libmono-system-numerics4.0-cil, or brew install mono
    self_test: |
      using System;
      using System.Linq;
      class Sum {
          static void Main() { Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse)); }
      }

  haskell:
    name: Haskell
    suffixes: [.hs]
    main: '^main\b'
    build: ghc -v0 -w -O2 -DONLINE_JUDGE -outputdir {scratch}/.objects -o {program} {sources}
    run: "{program}"
    needs: [gcc]
    reads: [/var/lib/ghc]
    version: ghc --version
    conda: [ghc, gcc]
    install: apt install ghc, or brew install ghc
    self_test: |
      main = getLine >>= print . sum . map read . words

  ocaml:
    name: OCaml
    suffixes: [.ml]
    imports: '\b(?:open|include|module \w+ =) +([A-Z]\w*)|\b([A-Z]\w*)\.'
    # A module must be named before those that use it.
    build: >-
      sh -c 'cd "${1%/*}" && files=$(ocamldep -sort $(ls | grep -E "\.mli?$")) &&
      exec ocamlopt -O3 -w -a -I +str -I +unix str.cmxa unix.cmxa -o "$0" $files'
      {program} {source}
    run: "{program}"
    needs: [ocamldep, gcc]
    version: ocamlopt -version
    conda: [ocaml, gcc]
    install: apt install ocaml, or brew install ocaml
    self_test: |
      let () = Scanf.scanf "%d %d" (fun a b -> Printf.printf "%d\n" (a + b))

  perl:
    name: Perl
    suffixes: [.pl]
    imports: '^\s*(?:use|require|do) +([^;]+)'
    build: perl -I{folder} -c {source}
    run: perl -I{folder} {source}
    reads: [/etc/perl, /Library/Perl]
    version: perl -e 'print "Perl $^V\n"'
    conda: [perl]
    install: apt install perl, or brew install perl
    self_test: |
      my ($x, $y) = split " ", <STDIN>;
      print $x + $y, "\n";

  php:
    name: PHP
    suffixes: [.php]
    imports: '\b(?:require|include)(?:_once)?\b[^;]*?["'']([^"'']+)'
    build: php -d display_errors=stderr -d log_errors=0 -l {source}
    run: php -d display_errors=stderr -d log_errors=0 -d memory_limit=-1 {source}
    reads: [/etc/php/*/cli, /etc/php/*/mods-available, /etc/php.ini, /etc/php.d]
    version: php --version
    conda: [php]
    install: apt install php-cli, or brew install php
    self_test: |
      <?php
      fscanf(STDIN, "%d %d", $a, $b);
      echo $a + $b, "\n";

  lua:
    name: Lua
    suffixes: [.lua]
    imports: '\b(?:require|dofile)[ (]*["'']([^"'']+)'
    build: luac -p {source}
    run: lua {source}
    version: lua -v
    conda: [lua]
    install: apt install lua5.4, or brew install lua
    self_test: |
      local a, b = io.read("*n", "*n")
      print(a + b)

  bash:
    name: Bash
    suffixes: [.sh, .bash]
    imports: '^\s*(?:source|\.) +([^#;]+)'
    build: bash -n {source}
    run: bash {source}
    version: bash --version
    conda: [bash]
    install: apt install bash, or brew install bash
    self_test: |
      read -r a b
      echo $((a + b))

  elixir:
    name: Elixir
    suffixes: [.exs, .ex]
    imports: '\bCode\.(?:require|eval|compile)_file[ (]*"([^"]+)'
    build: >-
      elixir -e 'for f <- System.argv(), do: Code.string_to_quoted!(File.read!(f), file: f)'
      -- {sources}
    run: elixir {source}
    needs: [erl]
    env:
      # One scheduler of each kind on any machine, and none that spins while it waits.
      ERL_FLAGS: +S 1 +SDcpu 1 +SDio 1 +sbwt none +sbwtdcpu none +sbwtdio none
      ERL_CRASH_DUMP_BYTES: "0"
    version: elixir --short-version
    conda: [elixir]
    install: apt install elixir, or brew install elixir
    self_test: |
      IO.gets("") |> String.split() |> Enum.map(&String.to_integer/1) |> Enum.sum() |> IO.puts()

  scheme:
    name: Scheme
    suffixes: [.scm]
    imports: '\((?:load|include|use-modules|import) +(.+)'
    build: >-
      guile -L {folder} -c '(use-modules (system base compile))
      (compile-file (cadr (command-line)) #:output-file (caddr (command-line)))' {source} {program}
    run: guile -L {folder} -c '(load-compiled "{program}")'
    env: {GUILE_AUTO_COMPILE: "0", GC_MARKERS: "1"}
    version: guile --version
    conda: [guile]
    install: apt install guile-3.0, or brew install guile
    self_test: |
      (display (+ (read) (read)))
      (newline)
