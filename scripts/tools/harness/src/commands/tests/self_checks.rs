//! The mistakes that show with no brute force. Each is a warning, since a problem may allow it.

use super::*;

const TESTS: &str = "t: 1..=100\nrepeat t { 1..=1000 }";

fn stress(workspace: &Workspace) -> Run {
    workspace.run("stress", &["p", "--seed", "1", "--seconds", "300"]).exits(0)
}

#[test]
fn state_carried_between_tests_is_suspected_but_a_case_number_is_not() {
    let solve = |keep: u32| {
        program! {
            input! { t: usize }
            let mut best = 0;
            for case in 1..=t {
                input! { n: u32 }
                best = n.max(best * keep);
                println!("Case #{case}: {best}\n{n}");
            }
        }
    };
    stress(&with_block(TESTS, &solve(0))).omits("state");
    let workspace = with_block(TESTS, &solve(1));
    stress(&workspace).says("is state carried between tests? Test 2 gives").says("input: 2⏎2⏎1");
    stress(workspace.helper("brute", solve(1))).omits("state");
}

#[test]
fn two_outputs_for_one_input_are_suspected_unless_a_checker_judges() {
    let in_any_order = program! {
        input! { n: usize, a: [u32; n] }
        for x in std::collections::HashSet::<u32>::from_iter(a) { println!("{x}") }
    };
    let workspace = with_block("n: 1..=100\n[1..=1e9; n]", &in_any_order);
    stress(&workspace).says("The same input gave two outputs");
    stress(workspace.helper("checker", "fn main() {}")).omits("two outputs");
}

/// The answer is part of the program's text, which shows how it uses the modulus.
macro_rules! printing {
    (|$a:ident, $b:ident, $modulus:ident| $answer:expr) => {{
        let solution = program! {
            input! { $a: i64, $b: i64 }
            const $modulus: i64 = 1_000_000_007;
            println!("{}", $answer);
        };
        let workspace = with_block("0..=1e9, 0..=1e9", &solution);
        workspace.case("p", "one", "3 0", "3");
        workspace
    }};
}

#[test]
fn an_output_outside_the_modulus_is_suspected_but_minus_one_is_not() {
    let unreduced = printing!(|a, b, M| a % M + b % M);
    let run =
        unreduced.run("copy", &["p"]).exits(0).omits("paste it").says("outside 0..1000000007");
    run.says("next: look at the input in the warning first: scripts/run.sh p ");
    stress(&printing!(|a, b, M| a + b + M - M)).omits("modulo");
    stress(&printing!(|a, b, M| (a - b) % M))
        .says("is a modulo missing? It prints -2, outside 0..1000000007; input: 0 2");
    stress(&printing!(|a, b, M| if a < b { -1 } else { (a + b) % M })).omits("modulo");
    stress(unreduced.case("p", "large", "1000000000 1000000000", "2000000000")).omits("modulo");
}
