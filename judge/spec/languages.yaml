# docs/languages.md and docs/functions.md explain the keys. Where two entries claim a suffix, the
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
    env:
      PYTHONDONTWRITEBYTECODE: "1"
      PYTHONHASHSEED: "0"
      # numpy would start a thread for each core, and each counts against the limits.
      OPENBLAS_NUM_THREADS: "1"
      OMP_NUM_THREADS: "1"
    version: "{python} --version"
    conda: [python]
    install: it comes with the judge; check any change to `python` in event.yaml
    self_test: |
      print(sum(map(int, input().split())))
    defines: '^\s*(?:def +(\w+) *\((?:(?:self|cls),)?(?!self\b|cls\b)\w++[^,()]*+(?:,\w++[^,=]*+=|,?\s*\))|(\w++) *= *lambda +\w+ *:)'
    reads_input: '\binput\(|(?<![=!<>])= *input\b *(?:;|\n)|[./]stdin\b|\bstdin\.|\bin stdin\b|\bfileinput\b|\b(?:open|read|fstat) *\(0\b'
    function_example: |
      def solve(src):
          return f"the answer to {src}"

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
    defines: '^\s*(?:def +(\w+) *\((?:(?:self|cls),)?(?!self\b|cls\b)\w++[^,()]*+(?:,\w++[^,=]*+=|,?\s*\))|(\w++) *= *lambda +\w+ *:)'
    reads_input: '\binput\(|(?<![=!<>])= *input\b *(?:;|\n)|[./]stdin\b|\bstdin\.|\bin stdin\b|\bfileinput\b|\b(?:open|read|fstat) *\(0\b'
    function_example: |
      def solve(src):
          return f"the answer to {src}"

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
    defines: '^\s*(?:def +(?:self\.)?(\w+)(?: *\(\w+ *(?:=[^,]*)?(?:,\w+ *[=:].*)?\s*\)| +\w+ *(?:$|[;#]))|(\w+) *= *(?:-> *\(?\w+ *[){]|(?:lambda|proc) *(?:\{|do) *\| *\w+ *\|))'
    reads_input: '(?<![.\w])(?:gets|readlines?|STDIN|ARGF)\b|\$stdin|\$<|/dev/stdin'
    function_example: |
      def solve(src)
        "the answer to #{src}"
      end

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
    defines: '^(?:export +)?(?:default +)?(?:(?:async +)?function +(\w++) *\(\w++[^,()]*+(?:,\w++[^,=]*+=|\))|(?:(?:const|let|var) +|(?:module\.)?exports\.)?(\w++)(?: *:(?:[^=]|=>)*+)? *= *(?:async *)?(?:function *\w*+ *\(\w++[^,()]*+\)|\(\w++[^,()]*+(?:,[^()=]*+=[^()]*+)?\)[^=]*+=>|\w++ *=>))'
    reads_input: '\bstdin\b|\bread(?:File)?(?:Sync)? *\( *0\b|/dev/fd/0'
    function_example: |
      function solve(src) {
        return "the answer to " + src;
      }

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
    function: sh {helpers}/node.sh {memory_mib} {stack_mib} {helpers}/call.cjs {program}
    defines: '^(?:export +)?(?:default +)?(?:(?:async +)?function +(\w++) *\(\w++[^,()]*+(?:,\w++[^,=]*+=|\))|(?:(?:const|let|var) +|(?:module\.)?exports\.)?(\w++)(?: *:(?:[^=]|=>)*+)? *= *(?:async *)?(?:function *\w*+ *\(\w++[^,()]*+\)|\(\w++[^,()]*+(?:,[^()=]*+=[^()]*+)?\)[^=]*+=>|\w++ *=>))'
    reads_input: '\bstdin\b|\bread(?:File)?(?:Sync)? *\( *0\b|/dev/fd/0'
    function_example: |
      function solve(src: string): string {
        return "the answer to " + src;
      }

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
    defines: '^[\w *]*?\b(\w++) *\((?:const +)?char\b[\w *\[\]]*+(?:,(?:const +)?char\b[\w *\[\]]*+(?:,size_t +\w+)?)?\s*\)'
    reads_input: '\b(?:scanf|getchar|getchar_unlocked|gets|stdin|STDIN_FILENO)\b|\b(?:read|fstat) *\( *0\b'
    function_example: |
      void solve(const char *src, char *out) {
          sprintf(out, "the answer to %s", src);
      }
    harness:
      edits: {'\bmain(?=\s*\()': judge_own_main}
      code: |
        #line 1 "the judge's call of {function}"
        #undef int
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        static FILE *judge_answers;
        static char *judge_src, *judge_out;
        enum { judge_room = 1 << 26 };
        /* One function for each type that can be called. */
        #define JUDGE_RETURNING(X, n, result, format) \
            X(n##_const, result, (const char *), format, judge_f(judge_src)) \
            X(n, result, (char *), format, judge_f(judge_src))
        #define JUDGE_FILLING(X, n, result, answer) \
            X(n##_const, result, (const char *, char *), "%s", answer) \
            X(n, result, (char *, char *), "%s", answer)
        #define JUDGE_TYPES(X) \
            JUDGE_RETURNING(X, 1, char *, "%s") \
            JUDGE_RETURNING(X, 2, const char *, "%s") \
            JUDGE_RETURNING(X, 3, int, "%d") \
            JUDGE_RETURNING(X, 4, unsigned, "%u") \
            JUDGE_RETURNING(X, 5, long, "%ld") \
            JUDGE_RETURNING(X, 6, unsigned long, "%lu") \
            JUDGE_RETURNING(X, 7, long long, "%lld") \
            JUDGE_RETURNING(X, 8, unsigned long long, "%llu") \
            JUDGE_FILLING(X, 9, void, (judge_f(judge_src, judge_out), judge_out)) \
            JUDGE_FILLING(X, 10, int, (judge_f(judge_src, judge_out), judge_out)) \
            JUDGE_FILLING(X, 11, char *, judge_f(judge_src, judge_out)) \
            JUDGE_FILLING(X, 12, const char *, judge_f(judge_src, judge_out)) \
            X(13, void, (char *, const char *), "%s", (judge_f(judge_out, judge_src), judge_out)) \
            X(14, void, (const char *, char *, size_t), "%s", (judge_f(judge_src, judge_out, judge_room), judge_out))
        #define JUDGE_DEFINE(n, result, parameters, format, answer) \
            static void judge_call##n(result (*judge_f) parameters) { fprintf(judge_answers, format "\n", answer); }
        #define JUDGE_CHOOSE(n, result, parameters, format, answer) , result (*) parameters: judge_call##n
        JUDGE_TYPES(JUDGE_DEFINE)
        int main(void) {
            FILE *judge_cases = fdopen(4, "r");
            size_t judge_size = 0;
            long judge_length;
            char judge_end = strcmp("{io}", "lines") ? '\0' : '\n';
            judge_answers = fdopen(3, "w");
            judge_out = calloc(judge_room, 1);
            for (int judge_n = 0;; judge_n++) {
                judge_length = getdelim(&judge_src, &judge_size, judge_end, judge_cases);
                if (judge_length < 0 && judge_n) return fclose(judge_answers) != 0;
                if (judge_length < 0) judge_src = calloc(1, 1);
                if (judge_length > 0 && judge_src[judge_length - 1] == '\n') judge_src[judge_length - 1] = 0;
                _Generic(&{function} JUDGE_TYPES(JUDGE_CHOOSE))({function});
                memset(judge_out, 0, strlen(judge_out));
            }
        }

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
    defines: '^(?!\s*+void\b[^,]*+$)[\w :*&<>]*?\b(\w++) *\((?:const +)?(?:(?:std::)?string(?:_view)?|char|auto)\b[\w *&\[\]]*+(?:,(?:(?:std::)?string *&|char *\*) *\w+)?\s*\)'
    reads_input: '\b(?:scanf|getchar|getchar_unlocked|gets|stdin|STDIN_FILENO|cin)\b|\b(?:read|fstat) *\( *0\b'
    function_example: |
      std::string solve(std::string const &src) {
          return "the answer to " + src;
      }
    harness:
      edits: {'\bmain(?=\s*\()': judge_own_main}
      code: |
        #line 1 "the judge's call of {function}"
        #undef int
        #include <cstdio>
        #include <cstdlib>
        #include <cstring>
        #include <sstream>
        #include <string>
        namespace judge_call {
        // Of the forms that compile, the one with the highest rank is taken.
        template <int judge_n> struct judge_rank : judge_rank<judge_n - 1> {};
        template <> struct judge_rank<0> {};
        template <class JudgeText>
        auto judge_answer(std::ostream &judge_out, JudgeText &judge_src, judge_rank<3>)
            -> decltype(void(judge_out << {function}(judge_src))) {
            judge_out << {function}(judge_src);
        }
        template <class JudgeText>
        auto judge_answer(std::ostream &judge_out, JudgeText &judge_src, judge_rank<2>)
            -> decltype(void(judge_out << {function}(&judge_src[0]))) {
            judge_out << {function}(&judge_src[0]);
        }
        template <class JudgeText>
        auto judge_answer(std::ostream &judge_out, JudgeText &judge_src, judge_rank<1>)
            -> decltype(void({function}(&judge_src[0], &judge_src[0]))) {
            static char *judge_text = static_cast<char *>(std::calloc(1 << 26, 1));
            {function}(&judge_src[0], judge_text);
            judge_out << judge_text;
            std::memset(judge_text, 0, std::strlen(judge_text));
        }
        template <class JudgeText>
        auto judge_answer(std::ostream &judge_out, JudgeText &judge_src, judge_rank<0>)
            -> decltype(void({function}(judge_src, judge_src))) {
            JudgeText judge_text;
            {function}(judge_src, judge_text);
            judge_out << judge_text;
        }
        }
        int main() {
            std::FILE *judge_cases = fdopen(4, "r"), *judge_answers = fdopen(3, "w");
            char *judge_line = nullptr, judge_end = std::strcmp("{io}", "lines") ? '\0' : '\n';
            std::size_t judge_size = 0;
            for (int judge_n = 0;; judge_n++) {
                auto judge_length = getdelim(&judge_line, &judge_size, judge_end, judge_cases);
                if (judge_length < 0 && judge_n) return std::fclose(judge_answers) != 0;
                std::string judge_src(judge_length < 0 ? "" : judge_line);
                if (!judge_src.empty() && judge_src.back() == '\n') judge_src.pop_back();
                std::ostringstream judge_out;
                judge_call::judge_answer(judge_out << std::boolalpha, judge_src, judge_call::judge_rank<3>());
                std::fprintf(judge_answers, "%s\n", judge_out.str().c_str());
            }
        }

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
    defines: '\b(?:String|int|long|boolean|Object|StringBuilder|BigInteger) +(\w+) *\((?:final +)?String +\w+\s*\)'
    reads_input: '\bSystem\.(?:in|console)\b|\bFileDescriptor\.in\b|\breadln\b|/dev/stdin'
    function_example: |
      class Main {
          static String solve(String src) {
              return "the answer to " + src;
          }
      }
    harness:
      file: JudgeCall.java
      code: |
        // In full, as the author's classes may have any name.
        public class JudgeCall {
            public static void main(java.lang.String[] arguments) throws java.lang.Throwable {
                var method = find(new java.io.File(java.lang.System.getProperty("java.class.path")), "");
                if (method == null) {
                    java.lang.System.err.println("The judge was to call {function}(String), but no class has it.");
                    java.lang.System.exit(1);
                }
                method.setAccessible(true);
                var text = new java.lang.String(new java.io.FileInputStream("/dev/fd/4").readAllBytes(), "UTF-8");
                if (text.endsWith("\n")) text = text.substring(0, text.length() - 1);
                var answers = new java.lang.StringBuilder();
                for (var src : "{io}".equals("lines") ? text.split("\n", -1) : new java.lang.String[] {text}) {
                    try {
                        answers.append(method.invoke(receiver(method), src)).append('\n');
                    } catch (java.lang.reflect.InvocationTargetException error) {
                        throw error.getCause();
                    }
                }
                try (var out = new java.io.FileOutputStream("/dev/fd/3", true)) {
                    out.write(answers.toString().getBytes("UTF-8"));
                }
                java.lang.System.exit(0);
            }

            static java.lang.Object receiver(java.lang.reflect.Method method) throws java.lang.Exception {
                if (java.lang.reflect.Modifier.isStatic(method.getModifiers())) return null;
                var constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                return constructor.newInstance();
            }

            // A static method comes before any other, and an outer class before an inner one.
            static int rank(java.lang.reflect.Method method) {
                if (method == null || java.lang.reflect.Modifier.isAbstract(method.getModifiers())) return 0;
                int outer = method.getDeclaringClass().getEnclosingClass() == null ? 1 : 0;
                return outer + (java.lang.reflect.Modifier.isStatic(method.getModifiers()) ? 3 : 1);
            }

            static java.lang.reflect.Method find(java.io.File folder, java.lang.String prefix) throws java.lang.Exception {
                java.lang.reflect.Method best = null;
                var files = folder.listFiles();
                java.util.Arrays.sort(files);
                for (var file : files) {
                    var name = prefix + file.getName();
                    try {
                        var method = file.isDirectory()
                            ? find(file, name + ".")
                            : java.lang.Class.forName(name.substring(0, name.lastIndexOf('.')), false, JudgeCall.class.getClassLoader())
                                .getDeclaredMethod("{function}", java.lang.String.class);
                        if (rank(method) > rank(best)) best = method;
                    } catch (java.lang.NoSuchMethodException absent) {
                    }
                }
                return best;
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
    defines: '^(?:pub )?fn +(\w+)(?:<[^(]*>)? *\((?:mut +)?\w+ *: *(?:&(?:''\w+ +)?str|&?String),?\s*\) *->'
    reads_input: '\bstdin\b|\binput!|\bfrom_raw_fd\(0'
    function_example: |
      fn solve(src: &str) -> String {
          format!("the answer to {}", src)
      }
    harness:
      edits: {'^(pub +)?fn +main\b': fn judge_own_main}
      code: |
        trait JudgeSrc { fn judge_from(text: &'static String) -> Self; }
        impl JudgeSrc for &'static str { fn judge_from(text: &'static String) -> Self { text } }
        impl JudgeSrc for &'static String { fn judge_from(text: &'static String) -> Self { text } }
        impl JudgeSrc for String { fn judge_from(text: &'static String) -> Self { text.clone() } }
        fn main() {
            use std::io::{Read as _, Write as _};
            use std::os::unix::io::FromRawFd as _;
            let mut judge_text = String::new();
            unsafe { std::fs::File::from_raw_fd(4) }.read_to_string(&mut judge_text).unwrap();
            let judge_text = judge_text.strip_suffix('\n').unwrap_or(&judge_text);
            let mut judge_answers = String::new();
            for judge_src in judge_text.splitn(if "{io}" == "lines" { usize::MAX } else { 1 }, '\n') {
                let judge_src = Box::leak(Box::new(judge_src.to_string()));
                judge_answers += &format!("{}\n", {function}(JudgeSrc::judge_from(judge_src)));
            }
            unsafe { std::fs::File::from_raw_fd(3) }.write_all(judge_answers.as_bytes()).unwrap();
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
    defines: '^func +(\w+)\(\w+ +string,?\s*\) *[\w(]'
    reads_input: '\bos\.Stdin\b|\bfmt\.Scan|/dev/stdin'
    function_example: |
      func solve(src string) string {
          return "the answer to " + src
      }
    harness:
      edits: {'^package +\w+': package main, '^func +main\b': func judgeOwnMain}
      file: judge_call.go
      code: |
        package main

        import (
            judgeBufio "bufio"
            judgeFmt "fmt"
            judgeIO "io"
            judgeOS "os"
            judgeStrings "strings"
        )

        // The function may return an error after its answer.
        func judgeAnswer(answer interface{}, errors ...error) interface{} {
            for _, err := range errors {
                if err != nil {
                    panic(err)
                }
            }
            return answer
        }

        func main() {
            text, _ := judgeIO.ReadAll(judgeOS.NewFile(4, "cases"))
            cases := []string{judgeStrings.TrimSuffix(string(text), "\n")}
            if "{io}" == "lines" {
                cases = judgeStrings.Split(cases[0], "\n")
            }
            judgeAnswers := judgeBufio.NewWriter(judgeOS.NewFile(3, "answers"))
            for _, judgeSrc := range cases {
                judgeFmt.Fprintln(judgeAnswers, judgeAnswer({function}(judgeSrc)))
            }
            judgeAnswers.Flush()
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
    defines: '^(?:(\w+) *:: *(?:String|\[Char\]) *-> *(?:IO +)?(?:String|\[Char\]|Int|Integer) *$|(solve|calc|resolve)(?: +\w+)? *[=|])'
    reads_input: '\b(?:interact|getLine|getContents|readLn|getChar|stdin)\b'
    function_example: |
      solve :: String -> String
      solve src = "the answer to " ++ src
    harness:
      edits:
        '^main\b': judgeOwnMain
        '^module +[\w.]+': module Main
        '^module Main(\s*)\(': 'module Main\1(main,'
      code: |
        class JudgeAnswer a where judgeAnswer :: a -> IO String
        instance JudgeAnswer Int where judgeAnswer = Prelude.return Prelude.. Prelude.show
        instance JudgeAnswer Integer where judgeAnswer = Prelude.return Prelude.. Prelude.show
        instance JudgeAnswer a => JudgeAnswer (IO a) where judgeAnswer = (Prelude.>>= judgeAnswer)
        instance JudgeChar a => JudgeAnswer [a] where judgeAnswer = Prelude.return Prelude.. Prelude.fmap judgeChar
        class JudgeChar a where judgeChar :: a -> Char
        instance JudgeChar Char where judgeChar = Prelude.id

        main :: IO ()
        main = do
          judgeLines <- Prelude.fmap Prelude.lines (Prelude.readFile "/dev/fd/4")
          let judgeWhole = Prelude.drop 1 (Prelude.concatMap ('\n' :) judgeLines)
          let judgeCases = if ("{io}" :: String) Prelude.== "lines" then judgeLines else [judgeWhole]
          judgeAnswers <- Prelude.mapM (judgeAnswer Prelude.. {function}) judgeCases
          Prelude.appendFile "/dev/fd/3" (Prelude.unlines judgeAnswers)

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
