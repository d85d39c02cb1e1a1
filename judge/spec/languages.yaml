# docs/languages.md explains the keys and placeholders. Where two entries claim a suffix, the
# first wins. Each self_test reads two integers from one line and prints their sum.
languages:
  python:
    name: Python
    suffixes: [.py]
    build: "{python} -I -S {helpers}/check.py {source}"
    run: "{python} {source}"
    function: "{python} {helpers}/call.py {source}"
    env: {PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0"}
    version: "{python} --version"
    self_test: |
      print(sum(map(int, input().split())))

  ruby:
    name: Ruby
    suffixes: [.rb]
    build: ruby --disable-gems -c {source}
    run: ruby {source}
    function: ruby {helpers}/call.rb {source}
    reads: [/var/lib/gems]
    version: ruby --version
    install: apt install ruby, brew install ruby, or rbenv
    self_test: |
      puts gets.split.sum(&:to_i)

  javascript:
    name: JavaScript
    suffixes: [.js, .mjs, .cjs]
    build: node --check {source}
    run: node {source}
    function: node {helpers}/call.cjs {source}
    version: node --version
    install: apt install nodejs, brew install node, or nvm
    self_test: |
      const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
      console.log(a + b);

  c:
    name: C
    suffixes: [.c]
    build: gcc -O2 -pipe -pthread -o {program} {sources} -lm
    run: "{program}"
    version: gcc --version
    install: apt install gcc, or xcode-select --install
    self_test: |
      #include <stdio.h>
      int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }

  cpp:
    name: C++
    suffixes: [.cpp, .cc, .cxx, .C]
    build: g++ -std=gnu++20 -O2 -pipe -pthread -o {program} {sources}
    run: "{program}"
    version: g++ --version
    install: apt install g++, or xcode-select --install
    self_test: |
      #include <iostream>
      int main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }

  java:
    name: Java
    suffixes: [.java]
    build: >-
      java @{helpers}/jvm.args -Xms64m -Xmx{memory_mib}m -Xss64m -XX:TieredStopAtLevel=1
      {helpers}/JavaBuild.java {program} {sources}
    # The heap may be ten times the limit, so that it is the judge who stops a greedy program, with
    # MLE, and not an OutOfMemoryError.
    run: >-
      java @{helpers}/jvm.args -XX:MaxRAM={memory_mib}m -Xmx{memory_mib}0m -Xss{stack_mib}m
      -Djava.io.tmpdir={scratch} @{program}
    needs: [javac]
    reads: [/etc/java*]
    version: javac -version
    install: apt install default-jdk-headless, or brew install openjdk
    self_test: |
      public class Sum {
          public static void main(String[] args) {
              java.util.Scanner in = new java.util.Scanner(System.in);
              System.out.println(in.nextInt() + in.nextInt());
          }
      }

  rust:
    name: Rust
    suffixes: [.rs]
    build: rustc --edition 2021 -O -C codegen-units=1 -A warnings -o {program} {source}
    run: "{program}"
    needs: [cc]
    version: rustc --version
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
    # Go looks for a go.mod from its working directory.
    build: sh -c 'cd "${1%/*}" && exec go build -buildvcs=false -o "$0"' {program} {source}
    run: "{program}"
    env:
      CGO_ENABLED: "0"
      GO111MODULE: auto
      GODEBUG: installgoroot=all  # Use a standard library that was compiled beforehand, if any.
      GOMAXPROCS: "2"
      GOMEMLIMIT: "{memory_mib}000000"  # In bytes, so 95% of the limit.
      GOPROXY: "off"
      GOTOOLCHAIN: local
    version: go version
    install: apt install golang-go, or brew install go
    self_test: |
      package main

      import "fmt"

      func main() {
          var a, b int
          fmt.Scan(&a, &b)
          fmt.Println(a + b)
      }
