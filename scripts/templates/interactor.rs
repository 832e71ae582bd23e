//! Plays the judge. What it prints goes to the solution, and what it reads comes from there.
//! It accepts by returning from `main`.

fn main() {
    let case = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let case: Vec<i64> = case.split_whitespace().map(|word| word.parse().unwrap()).collect();

    println!("{}", case[0]);
    let query = hear();
    todo!("answer {query:?} until the solution is right or `reject` it, and delete this line");
}

/// The words of the solution's next line.
fn hear() -> Vec<String> {
    let Some(Ok(line)) = std::io::stdin().lines().next() else { reject("it ended early") };
    line.split_whitespace().map(String::from).collect()
}

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}
