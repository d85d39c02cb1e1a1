format: 1
title: {en: Arithmetic night, ja: 算数の夜}
start: 2026-12-25 12:18:51+00:00
duration: 1h
freeze: 1170s
scoring: points
penalty: 10m
warmup: [echo]
measuring: 0s
languages:
  abacus:
    name: Abacus
    suffixes: [.abacus]
    run: abacus-that-nobody-has {source}
    install: borrow one from the museum
