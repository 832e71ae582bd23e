//! Small solutions, each with a mistake that passes its sample. The search must find them all.

use super::Workspace;

pub struct Pair {
    pub mistake: &'static str,
    block: &'static str,
    /// Worked out from the task, by neither program.
    sample: [&'static str; 2],
    /// The right `main`.
    main: &'static str,
    /// A part of it, and what the wrong program has there.
    edit: [&'static str; 2],
}

impl Pair {
    /// The problem `p`, with no helper.
    pub fn right(&self) -> Workspace {
        self.workspace(self.main)
    }

    /// The problem `p`, with the right program as its brute force.
    pub fn wrong(&self) -> Workspace {
        let [right, wrong] = self.edit;
        assert_eq!(self.main.matches(right).count(), 1, "{}", self.mistake);
        let workspace = self.workspace(&self.main.replace(right, wrong));
        workspace.write("testcases/p/brute.rs", program(self.main));
        workspace
    }

    fn workspace(&self, main: &str) -> Workspace {
        let block: String = self.block.lines().map(|line| format!("//! {line}\n")).collect();
        let workspace = Workspace::empty();
        workspace.solution("p", format!("//! ```input\n{block}//! ```\n{}", program(main)));
        workspace.case("p", "sample", self.sample[0], self.sample[1]);
        workspace
    }
}

fn program(main: &str) -> String {
    format!(
        "#![allow(unused)]\nuse proconio::input;\nfn main() {{\n{main}\n}}\n\
         fn print(answer: impl std::fmt::Display) {{ println!(\"{{answer}}\") }}\n"
    )
}

const ARRAY: &str = "n: 2..=2e5\n[1..=1e9; n]";
const SUDOKU: &str = "1 2 3 4 5 6 7 8 9\n4 5 6 7 8 9 1 2 3\n7 8 9 1 2 3 4 5 6\n\
    2 3 4 5 6 7 8 9 1\n5 6 7 8 9 1 2 3 4\n8 9 1 2 3 4 5 6 7\n\
    3 4 5 6 7 8 9 1 2\n6 7 8 9 1 2 3 4 5\n9 1 2 3 4 5 6 7 8\n";

pub const PAIRS: [Pair; 30] = [
    Pair {
        mistake: "the second largest, after dedup()",
        block: ARRAY,
        sample: ["2\n1 2\n", "1"],
        main: "input! { n: usize, mut a: [u32; n] } a.sort(); print(a[a.len().max(2) - 2]);",
        edit: ["a.sort();", "a.sort(); a.dedup();"],
    },
    Pair {
        mistake: "an infinity too small for many rows of opposite ends",
        block: "n: 1..=50\nrepeat n { 0..=1e9, 0..=1e9 }",
        sample: ["1\n2 5\n", "3"],
        main: "input! { n: usize, rows: [(i64, i64); n] }
            print(rows.iter().map(|(x, y)| y - x).sum::<i64>().min(i64::MAX));",
        edit: ["i64::MAX", "3 * 10i64.pow(10)"],
    },
    Pair {
        mistake: "a loop that stops one short of the largest cube root",
        block: "1..=1e18",
        sample: ["30\n", "3"],
        main: "input! { n: u64 } print((1..=1_000_000u64).take_while(|x| x * x * x <= n).count());",
        edit: ["..=", ".."],
    },
    Pair {
        mistake: "a sudoku check that looks at one box",
        block: "repeat 9 { [1..=9; 9] }",
        sample: [SUDOKU, "true"],
        main: "input! { a: [[u8; 9]; 9] }
            let is_full = |at: &dyn Fn(usize) -> u8| (1..=9).all(|digit| (0..9).any(|i| at(i) == digit));
            let lines = (0..9).all(|k| is_full(&|i| a[k][i]) && is_full(&|i| a[i][k]));
            print(lines && (0..9).all(|b| is_full(&|i| a[b / 3 * 3 + i / 3][b % 3 * 3 + i % 3])));",
        edit: ["(0..9).all(|b|", "(0..1).all(|b|"],
    },
    Pair {
        mistake: "a typo in a list of seven names",
        block: "chars(\"a-z\", 1..=10)",
        sample: ["red\n", "true"],
        main: r#"input! { s: String }
            print(["red", "orange", "yellow", "green", "blue", "indigo", "violet"].contains(&s.as_str()));"#,
        edit: ["indigo", "indgio"],
    },
    Pair {
        mistake: "a clock that shows 24:00",
        block: "0..=23, 0..=59",
        sample: ["23 50\n", "0 27"],
        main: r#"input! { h: u32, m: u32 } let mut t = h * 60 + m + 37; if t >= 1440 { t -= 1440 }
            println!("{} {}", t / 60, t % 60);"#,
        edit: [">=", ">"],
    },
    Pair {
        mistake: "a string of only z",
        block: "chars(\"a-z\", 8..=100)",
        sample: ["abcdefzz\n", "6"],
        main: "input! { s: String } print(s.bytes().rposition(|c| c - b'a' < 25).map_or(0, |at| at + 1));",
        edit: ["map_or(0,", "map_or(1,"],
    },
    Pair {
        mistake: "a loop up to k, with tiny steps",
        block: "k: 1..=1e12\n[1..=1e9; 3]",
        sample: ["20\n1 2 3\n", "2"],
        main: "input! { mut k: u64, a: [u64; 3] } let lap: u64 = a.iter().sum(); k %= lap; print(k);",
        edit: ["k %= lap;", "while k >= lap { k = std::hint::black_box(k - lap) }"],
    },
    Pair {
        mistake: "a table too short for the squarest board",
        block: "h: 1..=2e5, w: 1..=2e5\nwhere h * w <= 2e5",
        sample: ["2 3\n", "2"],
        main: "input! { h: usize, w: usize } print(Vec::from_iter(0..450)[h.min(w)]);",
        edit: ["450", "21 * 21"],
    },
    Pair {
        mistake: "a product of two sizes that share a cap",
        block: "t: 1..=100\nrepeat t {\nn: 1..=1e5, m: 1..=1e5\n[0..=1; n]\n[0..=1; m]\n}\nwhere sum(n + m) <= 1e5",
        sample: ["1\n2 1\n0 1\n1\n", "2"],
        main: "input! { t: usize } for _ in 0..t { input! { n: i64, m: i64, _: [u8; n + m] } print(n * m); }",
        edit: ["n: i64, m: i64", "n: i32, m: i32"],
    },
    Pair {
        mistake: "one debtor assumed, where the balances add up to zero",
        block: "n: 1..=100\na: [-100..=100; n]\nwhere sum(a) == 0",
        sample: ["3\n4 -1 -3\n", "4"],
        main: "input! { n: usize, a: [i32; n] } print(a.iter().map(|&x| x.max(0)).sum::<i32>());",
        edit: ["sum::<i32>()", "max().unwrap()"],
    },
    Pair {
        mistake: "a table too short for one giant among many",
        block: "n: 3..=1e5\na: [1..=1e6; n]\nwhere sum(a) <= 1e6",
        sample: ["3\n1 1 2\n", "2"],
        main: "input! { n: usize, a: [usize; n] } let mut seen = vec![0; if n > 99 { 1 << 20 } else { 2 << 20 }];
            a.iter().for_each(|&x| seen[x] = 1); print(seen.iter().sum::<u32>());",
        edit: ["1 << 20", "1 << 19"],
    },
    Pair {
        mistake: "the best range of an array that is all negative",
        block: "n: 1..=2e5\n[-1e9..=1e9; n]",
        sample: ["3\n2 -1 3\n", "4"],
        main: "input! { n: usize, a: [i64; n] } let (mut best, mut here) = (i64::MIN, 0);
            for x in a { here = x.max(here + x); best = best.max(here); } print(best);",
        edit: ["i64::MIN", "0"],
    },
    Pair {
        mistake: "a negative remainder",
        block: "0..=1e18, 0..=1e18",
        sample: ["9 2\n", "7"],
        main: "input! { a: i64, b: i64 } print((a - b).rem_euclid(998_244_353));",
        edit: [".rem_euclid(998_244_353)", " % 998_244_353"],
    },
    Pair {
        mistake: "a square root in floating point",
        block: "1..=1e18",
        sample: ["17\n", "4"],
        main: "input! { n: u64 } print(n.isqrt());",
        edit: ["n.isqrt()", "(n as f64).sqrt() as u64"],
    },
    Pair {
        mistake: "greedy change",
        block: "n: 1..=5, 1..=1000\n[sorted distinct 2..=100; n]",
        sample: ["2 17\n5 10\n", "4"],
        main: "input! { n: usize, sum: usize, coins: [usize; n] } let mut fewest = Vec::from_iter(0..=sum);
            for s in 0..=sum { for &c in coins.iter().rev().filter(|&&c| c <= s) {
                fewest[s] = fewest[s].min(fewest[s - c] + 1); /* every coin */ } }
            print(fewest[sum]);",
        edit: ["/* every coin */", "break;"],
    },
    Pair {
        mistake: "a binary search that misses a tie",
        block: "n: 1..=2e5, 1..=1e9\n[sorted 1..=1e9; n]",
        sample: ["3 5\n1 4 9\n", "2"],
        main: "input! { n: usize, x: u32, a: [u32; n] } print(a.partition_point(|&y| y <= x));",
        edit: ["<=", "<"],
    },
    Pair {
        mistake: "rounding a negative quotient up",
        block: "-1e18..=1e18, 1..=1e9",
        sample: ["7 2\n", "4"],
        main: "input! { a: i64, b: i64 } print((a + b - 1).div_euclid(b));",
        edit: [".div_euclid(b)", " / b"],
    },
    Pair {
        mistake: "a leap year every 400",
        block: "1..=1e9",
        sample: ["2024\n", "true"],
        main: "input! { y: u32 } print(y % 4 == 0 && y % 100 != 0 || y % 400 == 0);",
        edit: [" || y % 400 == 0", ""],
    },
    Pair {
        mistake: "a set that is not cleared between tests",
        block: "t: 1..=1e4\nrepeat t {\nn: 1..=2e5\n[1..=1e9; n]\n}\nwhere sum(n) <= 2e5",
        sample: ["1\n3\n5 5 6\n", "2"],
        main: "input! { t: usize } let mut seen = std::collections::BTreeSet::new();
            for _ in 0..t { input! { n: usize, a: [u32; n] } seen.clear(); seen.extend(a); print(seen.len()); }",
        edit: ["seen.clear();", ""],
    },
    Pair {
        mistake: "a tree's edges taken as parent and child",
        block: "n: 2..=2e5\nrepeat n - 1 { tree_edge(n) }",
        sample: ["3\n1 2\n2 3\n", "1"],
        main: "input! { n: usize, edges: [(usize, usize); n - 1] } let mut children = vec![0; n + 1];
            for (a, b) in edges { children[a] += 1; children[b] += 1; } print(children[2..].iter().filter(|&&c| c == 1).count());",
        edit: ["children[b] += 1; }", "} children.iter_mut().for_each(|c| *c += 1);"],
    },
    Pair {
        mistake: "components counted as if there were no cycle",
        block: "n: 1..=1000, m: 0..=min(1000, n * (n - 1) / 2)\nrepeat m { graph_edge(n) }",
        sample: ["3 1\n1 2\n", "2"],
        main: "input! { n: usize, m: usize, edges: [(usize, usize); m] } let mut part = Vec::from_iter(0..=n); let mut parts = n as i64;
            for (a, b) in edges { let (from, to) = (part[a], part[b]); if from != to { parts -= 1 }
                part.iter_mut().filter(|p| **p == from).for_each(|p| *p = to); } print(parts);",
        edit: ["from != to", "a != b"],
    },
    Pair {
        mistake: "a graph with no cycle, taken to be in order",
        block: "n: 2..=100, m: 1..=n * (n - 1) / 2\nrepeat m { dag_edge(n) }",
        sample: ["3 2\n1 2\n2 3\n", "2"],
        main: "input! { n: usize, m: usize, mut edges: [(usize, usize); m] } edges.sort(); let mut longest = vec![0; n + 1];
            for _ in 0..n { for &(a, b) in &edges { longest[b] = longest[b].max(longest[a] + 1) } } print(longest.iter().max().unwrap());",
        edit: ["_ in 0..n", "_ in 0..1"],
    },
    Pair {
        mistake: "intervals that only touch",
        block: "a: 0..1e9, a + 1..=1e9\nc: 0..1e9, c + 1..=1e9",
        sample: ["1 5\n3 9\n", "true"],
        main: "input! { a: u32, b: u32, c: u32, d: u32 } print(a.max(c) < b.min(d));",
        edit: ["<", "<="],
    },
    Pair {
        mistake: "occurrences that overlap",
        block: "chars(\"a-z\", 10..=1e5)\nchars(\"a-z\", 4..=10)",
        sample: ["abcdxxabcd\nabcd\n", "2"],
        main: "input! { s: String, t: String } print((0..s.len()).filter(|&i| s[i..].starts_with(&t)).count());",
        edit: ["(0..s.len()).filter(|&i| s[i..].starts_with(&t))", "s.matches(&t)"],
    },
    Pair {
        mistake: "numbers compared as words",
        block: ARRAY,
        sample: ["2\n3 8\n", "8"],
        main: "input! { n: usize, a: [u32; n] } print(a.iter().max().unwrap());",
        edit: ["u32", "String"],
    },
    Pair {
        mistake: "brackets that are only counted",
        block: "chars(\"()\", 1..=1e5)",
        sample: ["(())\n", "true"],
        main: "input! { s: String } let (mut depth, mut lowest) = (0, 0);
            for c in s.chars() { depth += if c == '(' { 1 } else { -1 }; lowest = depth.min(lowest); } print(depth == 0 && lowest == 0);",
        edit: [" && lowest == 0", ""],
    },
    Pair {
        mistake: "the height for the width",
        block: "h: 1..=500, w: 1..=500\nrepeat h { chars(\".#\", w) }",
        sample: ["2 2\n#.\n##\n", "3"],
        main: "input! { h: usize, w: usize, rows: [String; h] }
            print(rows.iter().flat_map(|row| row.chars().take(w)).filter(|&c| c == '#').count());",
        edit: ["take(w)", "take(h)"],
    },
    Pair {
        mistake: "the square of a prime",
        block: "2..=1e12",
        sample: ["13\n", "true"],
        main: "input! { n: u64 } print((2..).take_while(|d| d * d <= n).all(|d| n % d != 0));",
        edit: ["<=", "<"],
    },
    Pair {
        mistake: "a byte that counts a long alternating run",
        block: "chars(\"01\", 1..=1e5)",
        sample: ["00101\n", "4"],
        main: "input! { s: String } let (mut best, mut run) = (1u32, 1);
            for two in s.as_bytes().windows(2) { run = if two[0] == two[1] { 1 } else { run + 1 }; best = best.max(run); } print(best);",
        edit: ["1u32", "1u8"],
    },
];
