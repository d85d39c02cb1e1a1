// expect: AC
// calls: Bracket
// io: stdin
package brackets

func Bracket(src string) (string, error) {
	return "<" + src + ">", nil
}

func test(src, expected string) {
	actual, _ := Bracket(src)
	println(actual == expected)
}
