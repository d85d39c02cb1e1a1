// expect: AC
// calls: solve
fn solve(src: &str) -> String {
    format!("<{}>", src)
}

fn main() {
    println!("{}", if solve("a") == "<a>" { "ok" } else { "NG" });
}
