// expect: RTE
// says: status 101
// says: index out of bounds
fn main() {
    let answers = vec![3];
    println!("{}", answers[std::env::args().count()]);
}
