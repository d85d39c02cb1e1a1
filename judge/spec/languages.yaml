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
