// expect: AC
// calls: solve
package main

func solve(src string) string { return "<" + src + ">" }

func main() { println(solve("a") == "<a>") }
