//! The floor for any solution: start, read the input, print a line.

fn main() {
    println!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len());
}
