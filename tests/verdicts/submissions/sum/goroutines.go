// expect: AC
// Go reserves far more address space than the limit.
package main

import "fmt"

func main() {
	numbers := make(chan int)
	var a, b int
	fmt.Scan(&a, &b)
	go func() { numbers <- a }()
	go func() { numbers <- b }()
	fmt.Println(<-numbers + <-numbers)
}
