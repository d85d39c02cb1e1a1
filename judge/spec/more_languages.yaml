languages:
  nim:
    name: Nim
    suffixes: [.nim]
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
