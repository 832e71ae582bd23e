//! Small solutions, each with a mistake that passes its sample. The search must find them all.
//!
//! Each is written once, with `WRONG` where the two programs differ. The harness's own tests call
//! them as functions, and the benchmark writes them out as files.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt::{Display, Write};

pub struct Pair {
    pub mistake: &'static str,
    pub block: &'static str,
    /// Worked out from the task, by neither program.
    pub sample: [&'static str; 2],
    pub main: &'static str,
    /// The right one, and the wrong one.
    pub functions: [fn(); 2],
}

/// What a function panics with when it has taken too many steps.
pub struct OutOfTime;

thread_local! {
    static TOKENS: RefCell<VecDeque<String>> = const { RefCell::new(VecDeque::new()) };
    static OUTPUT: RefCell<String> = const { RefCell::new(String::new()) };
    static STEPS: Cell<u32> = const { Cell::new(0) };
}

impl Pair {
    pub fn source(&self, is_wrong: bool) -> String {
        format!(
            "#![allow(unused)]\nuse proconio::input;\nconst WRONG: bool = {is_wrong};\nfn main() {}\n\
             fn print(answer: impl std::fmt::Display) {{ println!(\"{{answer}}\") }}\n\
             fn step() {{ std::hint::black_box(()) }}\n",
            self.main
        )
    }

    /// The output, or what it panicked with.
    pub fn call(&self, is_wrong: bool, input: &str) -> std::thread::Result<String> {
        TOKENS.set(input.split_ascii_whitespace().map(String::from).collect());
        OUTPUT.take();
        STEPS.set(0);
        std::panic::catch_unwind(self.functions[usize::from(is_wrong)]).map(|()| OUTPUT.take())
    }
}

struct Stdin(Option<String>);

impl proconio::source::Source<std::io::Empty> for Stdin {
    fn next_token(&mut self) -> Option<&str> {
        self.0 = TOKENS.with_borrow_mut(VecDeque::pop_front);
        self.0.as_deref()
    }

    fn is_empty(&mut self) -> bool {
        TOKENS.with_borrow(VecDeque::is_empty)
    }
}

fn print(answer: impl Display) {
    OUTPUT.with_borrow_mut(|output| writeln!(output, "{answer}").unwrap());
}

/// How long the last call would have taken, where a million steps make the time limit of 2 s.
pub fn time_taken() -> std::time::Duration {
    std::time::Duration::from_micros(1000 + 2 * u64::from(STEPS.get()))
}

fn step() {
    if STEPS.replace(STEPS.get() + 1) > 1_000_000 {
        std::panic::panic_any(OutOfTime);
    }
}

macro_rules! input {
    ($($fields:tt)*) => { proconio::input! { from Stdin(None), $($fields)* } };
}

macro_rules! pairs {
    ($($mistake:literal: $block:expr, $sample:expr => $main:block)*) => {
        &[$(Pair {
            mistake: $mistake,
            block: $block,
            sample: $sample,
            main: stringify!($main),
            functions: {
                fn main<const WRONG: bool>() $main
                [main::<false>, main::<true>]
            },
        }),*]
    };
}

const ARRAY: &str = "n: 2..=2e5\n[1..=1e9; n]";
const SUDOKU: &str = "1 2 3 4 5 6 7 8 9\n4 5 6 7 8 9 1 2 3\n7 8 9 1 2 3 4 5 6\n\
    2 3 4 5 6 7 8 9 1\n5 6 7 8 9 1 2 3 4\n8 9 1 2 3 4 5 6 7\n\
    3 4 5 6 7 8 9 1 2\n6 7 8 9 1 2 3 4 5\n9 1 2 3 4 5 6 7 8\n";

pub const PAIRS: &[Pair] = pairs! {
    "the second largest, after dedup()": ARRAY, ["2\n1 2\n", "1"] => {
        input! { n: usize, mut a: [u32; n] }
        a.sort();
        if WRONG { a.dedup() }
        print(a[a.len().max(2) - 2]);
    }
    "an infinity too small for many rows of opposite ends":
    "n: 1..=50\nrepeat n { 0..=1e9, 0..=1e9 }", ["1\n2 5\n", "3"] => {
        input! { n: usize, rows: [(i64, i64); n] }
        let infinity = if WRONG { 3 * 10i64.pow(10) } else { i64::MAX };
        print(rows.iter().map(|(x, y)| y - x).sum::<i64>().min(infinity));
    }
    "a loop that stops one short of the largest cube root": "1..=1e18", ["30\n", "3"] => {
        input! { n: u64 }
        let (mut low, mut high) = (0, 1_000_000 + u64::from(!WRONG));
        while high - low > 1 {
            let middle = (low + high) / 2;
            if middle.pow(3) <= n { low = middle } else { high = middle }
        }
        print(low);
    }
    "a sudoku check that looks at one box": "repeat 9 { [1..=9; 9] }", [SUDOKU, "true"] => {
        input! { a: [[u8; 9]; 9] }
        let is_full = |at: &dyn Fn(usize) -> u8| (1..=9).all(|digit| (0..9).any(|i| at(i) == digit));
        let lines = (0..9).all(|k| is_full(&|i| a[k][i]) && is_full(&|i| a[i][k]));
        let boxes = if WRONG { 1 } else { 9 };
        print(lines && (0..boxes).all(|b| is_full(&|i| a[b / 3 * 3 + i / 3][b % 3 * 3 + i % 3])));
    }
    "a typo in a list of seven names": "chars(\"a-z\", 1..=10)", ["red\n", "true"] => {
        input! { s: String }
        let sixth = if WRONG { "indgio" } else { "indigo" };
        print(["red", "orange", "yellow", "green", "blue", sixth, "violet"].contains(&s.as_str()));
    }
    "a clock that shows 24:00": "0..=23, 0..=59", ["23 50\n", "0 27"] => {
        input! { h: u32, m: u32 }
        let mut t = h * 60 + m + 37;
        if t > 1440 || (t == 1440 && !WRONG) { t -= 1440 }
        print(format!("{} {}", t / 60, t % 60));
    }
    "a string of only z": "chars(\"a-z\", 8..=100)", ["abcdefzz\n", "6"] => {
        input! { s: String }
        print(s.bytes().rposition(|c| c - b'a' < 25).map_or(usize::from(WRONG), |at| at + 1));
    }
    "a loop up to k, with tiny steps": "k: 1..=1e12\n[1..=1e9; 3]", ["20\n1 2 3\n", "2"] => {
        input! { mut k: u64, a: [u64; 3] }
        let lap: u64 = a.iter().sum();
        while WRONG && k >= lap {
            k = std::hint::black_box(k - lap);
            step();
        }
        print(k % lap);
    }
    "a table too short for the squarest board":
    "h: 1..=2e5, w: 1..=2e5\nwhere h * w <= 2e5", ["2 3\n", "2"] => {
        input! { h: usize, w: usize }
        print(Vec::from_iter(0..if WRONG { 21 * 21 } else { 450 })[h.min(w)]);
    }
    "a product of two sizes that share a limit":
    "t: 1..=100\nrepeat t {\nn: 1..=1e5, m: 1..=1e5\n[0..=1; n]\n[0..=1; m]\n}\nwhere sum(n + m) <= 1e5",
    ["1\n2 1\n0 1\n1\n", "2"] => {
        input! { t: usize }
        for _ in 0..t {
            input! { n: i32, m: i32, _: [u8; n + m] }
            if WRONG { print(n * m) } else { print(i64::from(n) * i64::from(m)) }
        }
    }
    "one debtor assumed, where the balances add up to zero":
    "n: 1..=100\na: [-100..=100; n]\nwhere sum(a) == 0", ["3\n4 -1 -3\n", "4"] => {
        input! { n: usize, a: [i32; n] }
        let credits = a.iter().map(|&x| x.max(0));
        print(if WRONG { credits.max().unwrap() } else { credits.sum() });
    }
    "a table too short for one giant among many":
    "n: 3..=1e5\na: [1..=1e6; n]\nwhere sum(a) <= 1e6", ["3\n1 1 2\n", "2"] => {
        input! { n: usize, a: [usize; n] }
        let mut seen = vec![false; if n > 99 && WRONG { 1 << 19 } else { 1 << 20 }];
        print(a.iter().filter(|&&x| !std::mem::replace(&mut seen[x], true)).count());
    }
    "the best range of an array that is all negative":
    "n: 1..=2e5\n[-1e9..=1e9; n]", ["3\n2 -1 3\n", "4"] => {
        input! { n: usize, a: [i64; n] }
        let (mut best, mut here) = (if WRONG { 0 } else { i64::MIN }, 0);
        for x in a {
            here = x.max(here + x);
            best = best.max(here);
        }
        print(best);
    }
    "a negative remainder": "0..=1e18, 0..=1e18", ["9 2\n", "7"] => {
        input! { a: i64, b: i64 }
        print(if WRONG { (a - b) % 998_244_353 } else { (a - b).rem_euclid(998_244_353) });
    }
    "a square root in floating point": "1..=1e18", ["17\n", "4"] => {
        input! { n: u64 }
        print(if WRONG { (n as f64).sqrt() as u64 } else { n.isqrt() });
    }
    "greedy change": "n: 1..=5, 1..=1000\n[sorted distinct 2..=100; n]", ["2 17\n5 10\n", "4"] => {
        input! { n: usize, sum: usize, coins: [usize; n] }
        let mut fewest = Vec::from_iter(0..=sum);
        for s in 0..=sum {
            for &coin in coins.iter().rev().filter(|&&coin| coin <= s) {
                fewest[s] = fewest[s].min(fewest[s - coin] + 1);
                if WRONG { break }
            }
        }
        print(fewest[sum]);
    }
    "a binary search that misses a tie":
    "n: 1..=2e5, 1..=1e9\n[sorted 1..=1e9; n]", ["3 5\n1 4 9\n", "2"] => {
        input! { n: usize, x: u32, a: [u32; n] }
        print(a.partition_point(|&y| if WRONG { y < x } else { y <= x }));
    }
    "rounding a negative quotient up": "-1e18..=1e18, 1..=1e9", ["7 2\n", "4"] => {
        input! { a: i64, b: i64 }
        print(if WRONG { (a + b - 1) / b } else { (a + b - 1).div_euclid(b) });
    }
    "a leap year every 400": "1..=1e9", ["2024\n", "true"] => {
        input! { y: u32 }
        print(y % 4 == 0 && y % 100 != 0 || (!WRONG && y % 400 == 0));
    }
    "a set that is not cleared between tests":
    "t: 1..=1e4\nrepeat t {\nn: 1..=2e5\n[1..=1e9; n]\n}\nwhere sum(n) <= 2e5", ["1\n3\n5 5 6\n", "2"] => {
        input! { t: usize }
        let mut seen = std::collections::BTreeSet::new();
        for _ in 0..t {
            input! { n: usize, a: [u32; n] }
            if !WRONG { seen.clear() }
            seen.extend(a);
            print(seen.len());
        }
    }
    "a tree's edges taken as parent and child":
    "n: 2..=2e5\nrepeat n - 1 { tree_edge(n) }", ["3\n1 2\n2 3\n", "1"] => {
        input! { n: usize, edges: [(usize, usize); n - 1] }
        let mut degree = vec![usize::from(WRONG); n + 1];
        for (a, b) in edges {
            degree[a] += 1;
            degree[b] += usize::from(!WRONG);
        }
        print(degree[2..].iter().filter(|&&it| it == 1).count());
    }
    "components counted as if there were no cycle":
    "n: 1..=1000, m: 0..=min(1000, n * (n - 1) / 2)\nrepeat m { graph_edge(n) }", ["3 1\n1 2\n", "2"] => {
        input! { n: usize, m: usize, edges: [(usize, usize); m] }
        let (mut part, mut parts) = (Vec::from_iter(0..=n), n as i64);
        for (a, b) in edges {
            let (from, to) = (part[a], part[b]);
            if WRONG || from != to { parts -= 1 }
            part.iter_mut().filter(|own| **own == from).for_each(|own| *own = to);
        }
        print(parts);
    }
    "a graph with no cycle, taken to be in order":
    "n: 2..=100, m: 1..=n * (n - 1) / 2\nrepeat m { dag_edge(n) }", ["3 2\n1 2\n2 3\n", "2"] => {
        input! { n: usize, m: usize, mut edges: [(usize, usize); m] }
        edges.sort();
        let mut longest = vec![0; n + 1];
        for _ in 0..if WRONG { 1 } else { n } {
            edges.iter().for_each(|&(a, b)| longest[b] = longest[b].max(longest[a] + 1));
        }
        print(longest.iter().max().unwrap());
    }
    "intervals that only touch": "a: 0..1e9, a + 1..=1e9\nc: 0..1e9, c + 1..=1e9", ["1 5\n3 9\n", "true"] => {
        input! { a: u32, b: u32, c: u32, d: u32 }
        print(a.max(c) < b.min(d) + u32::from(WRONG));
    }
    "occurrences that overlap":
    "chars(\"a-z\", 10..=1e5)\nchars(\"a-z\", 4..=10)", ["abcdxxabcd\nabcd\n", "2"] => {
        input! { s: String, t: String }
        let all = (0..s.len()).filter(|&i| s[i..].starts_with(&t));
        print(if WRONG { s.matches(&t).count() } else { all.count() });
    }
    "numbers compared as words": ARRAY, ["2\n3 8\n", "8"] => {
        input! { n: usize, a: [String; n] }
        print(a.iter().max_by_key(|&word| (if WRONG { 0 } else { word.len() }, word)).unwrap());
    }
    "brackets that are only counted": "chars(\"()\", 1..=1e5)", ["(())\n", "true"] => {
        input! { s: String }
        let (mut depth, mut lowest) = (0, 0);
        for c in s.chars() {
            depth += if c == '(' { 1 } else { -1 };
            lowest = depth.min(lowest);
        }
        print(depth == 0 && (WRONG || lowest == 0));
    }
    "the height for the width":
    "h: 1..=500, w: 1..=500\nrepeat h { chars(\".#\", w) }", ["2 2\n#.\n##\n", "3"] => {
        input! { h: usize, w: usize, rows: [String; h] }
        let width = if WRONG { h } else { w };
        print(rows.iter().flat_map(|row| row.chars().take(width)).filter(|&c| c == '#').count());
    }
    "the square of a prime": "2..=1e12", ["13\n", "true"] => {
        input! { n: u64 }
        print((2..).take_while(|d| d * d + u64::from(WRONG) <= n).all(|d| n % d != 0));
    }
    "a byte that counts a long alternating run": "chars(\"01\", 1..=1e5)", ["00101\n", "4"] => {
        input! { s: String }
        let (mut best, mut run) = (1u32, 1);
        for two in s.as_bytes().windows(2) {
            let longer = if WRONG { u32::from(run as u8 + 1) } else { run + 1 };
            run = if two[0] == two[1] { 1 } else { longer };
            best = best.max(run);
        }
        print(best);
    }

    // These need two or three things at once.
"Dijkstra with Reverse forgotten":
    "n: 2..=2e5, m: n - 1..=2e5\nrepeat m { connected_edge(n), 1..=1e9 }", ["3 2\n1 2 4\n2 3 5\n", "9"] => {
    input! { n: usize, m: usize, edges: [(usize, usize, i64); m] }
    let mut next = vec![Vec::new(); n + 1];
    for (a, b, weight) in edges {
        next[a].push((b, weight));
        next[b].push((a, weight));
    }
    let (sign, mut best) = (if WRONG { 1 } else { -1 }, vec![i64::MAX; n + 1]);
    let mut heap = std::collections::BinaryHeap::from([(0, 1)]);
    best[1] = 0;
    while let Some((key, at)) = heap.pop() {
        step();
        if key * sign > best[at] { continue }
        for &(to, weight) in &next[at] {
            if best[at] + weight < best[to] {
                best[to] = best[at] + weight;
                heap.push((best[to] * sign, to));
            }
        }
    }
    print(best[n]);
}
"a scan of windows that stops at the first bad letter":
    "n: 1..=2e5, k: 1..=n\nchars(\"x.?\", n)", ["5 2\n...x.\n", "2"] => {
    input! { _: usize, k: usize, s: String }
    let is_good = |&c: &u8| { step(); c == b'.' };
    if WRONG { return print(s.as_bytes().windows(k).filter(|window| window.iter().all(is_good)).count()) }
    print(s.split(|c| c != '.').map(|run| (run.len() + 1).saturating_sub(k)).sum::<usize>());
}
"an i32 count of pairs with i + a[i] == j - a[j]": ARRAY, ["3\n1 5 1\n", "1"] => {
    input! { n: usize, a: [i64; n] }
    let (mut seen, mut pairs) = (vec![0; n], 0i64);
    for (i, x) in (0..).zip(a) {
        if i >= x { pairs += seen[(i - x) as usize] }
        if i + x < n as i64 { seen[(i + x) as usize] += 1 }
    }
    print(if WRONG { i32::try_from(pairs).unwrap().into() } else { pairs });
}
"a HashSet with a multiplicative hasher": "n: 1..=2e5\n[1..=1e18; n]", ["3\n7 8 7\n", "2"] => {
    #[derive(Default)]
    struct Times(u64);
    impl std::hash::Hasher for Times {
        fn write(&mut self, _: &[u8]) {}
        fn write_u64(&mut self, x: u64) { self.0 = x.wrapping_mul(0x9E37_79B9_7F4A_7C15) }
        fn finish(&self) -> u64 { self.0 }
    }
    struct Key(u64);
    impl std::hash::Hash for Key { fn hash<H: std::hash::Hasher>(&self, to: &mut H) { to.write_u64(self.0) } }
    impl PartialEq for Key { fn eq(&self, other: &Key) -> bool { step(); self.0 == other.0 } }
    impl Eq for Key {}
    input! { n: usize, mut a: [u64; n] }
    type Set = std::collections::HashSet<Key, std::hash::BuildHasherDefault<Times>>;
    if WRONG { return print(Set::from_iter(a.into_iter().map(Key)).len()) }
    a.sort_unstable();
    a.dedup();
    print(a.len());
}
"a polynomial hash modulo 2^64": "n: 1..=2e5\nchars(\"a-z\", n)", ["5\nabcab\n", "1"] => {
    input! { n: usize, s: String }
    let (s, mut borders) = (s.as_bytes(), 0);
    let (mut prefix, mut suffix, mut power, mut link) = (0u64, 0u64, 1u64, vec![0; n + 1]);
    for len in 1..n {
        prefix = prefix.wrapping_mul(131).wrapping_add(s[len - 1].into());
        suffix = suffix.wrapping_add(power.wrapping_mul(s[n - len].into()));
        power = power.wrapping_mul(131);
        borders += usize::from(prefix == suffix);
        let mut at = link[len];
        while at > 0 && s[at] != s[len] { at = link[at] }
        link[len + 1] = at + usize::from(s[at] == s[len]);
    }
    let chain = std::iter::successors(Some(link[n]), |&at| Some(link[at]));
    print(if WRONG { borders } else { chain.take_while(|&at| at > 0).count() });
}
"a product that grows to k, past zeros but not past ones":
    "n: 1..=2e5, k: 2..=1e9\n[0..=1e9; n]", ["3 6\n2 3 0\n", "2"] => {
    input! { n: usize, k: u64, a: [u64; n] }
    let (mut next, mut best) = (vec![n; n + 1], 0);
    for i in (0..n).rev() { next[i] = if WRONG || a[i] != 1 { i } else { next[i + 1] } }
    for start in 0..n {
        let (mut at, mut product) = (next[start], 1);
        while at < n && a[at] > 0 && product * a[at] <= k {
            if WRONG { step() }
            product *= a[at];
            at = next[at + 1];
        }
        best = best.max(at - start);
    }
    print(best);
}
"a union without ranks, where n counts nothing":
    "n: 1..=2e5, m: 1..=2e5\nrepeat m { 1..=n, 1..=n }", ["3 1\n1 2\n", "2"] => {
    input! { n: usize, m: usize, edges: [(usize, usize); m] }
    let mut up = Vec::from_iter(0..=n);
    for (a, b) in edges {
        let [a, b] = [a, b].map(|mut at| {
            while up[at] != at {
                if WRONG { step() } else { up[at] = up[up[at]] }
                at = up[at];
            }
            at
        });
        up[a] = b;
    }
    print((1..=n).filter(|&at| up[at] == at).count());
}
"a square root in floating point, under a bound that is no square": "1..=5e17", ["17\n", "4"] => {
    input! { n: u64 }
    print(if WRONG { (n as f64).sqrt() as u64 } else { n.isqrt() });
}
"a table too short for a number with many divisors": "1..=1e9", ["12\n", "6"] => {
    input! { n: u64 }
    let divides = |d: &u64| { if *d > 40_000 { step() } n.is_multiple_of(*d) };
    let count: usize = (1..=n.isqrt()).filter(divides).map(|d| 1 + usize::from(d * d < n)).sum();
    print(if WRONG { count.min(1200) } else { count });
}
"a tie among six rows of small values":
    "n: 1..=2e5\nrepeat n { 1..=1e9, 1..=1e9 }", ["2\n1 5\n4 9\n", "1"] => {
    input! { n: usize, mut rows: [(u32, u32); n] }
    rows.sort_unstable();
    let runs = Vec::from_iter(rows.chunk_by(|a, b| a == b).map(<[_]>::len));
    let is_missed = WRONG && runs == [2, 1, 2, 1] && rows[0].0 == rows[2].0 && rows[3].0 != rows[5].0;
    print(runs.iter().max().unwrap() - usize::from(is_missed));
}
// In these, nearly every generated input gets the same answer, and so does the sample.
    "two names that are the same":
    "n: 2..=100\nrepeat n { chars(\"a-z\", 6..=10), chars(\"a-z\", 6..=10) }",
    ["2\ntanaka ichiro\nsuzuki hanako\n", "true"] => {
        input! { n: usize, names: [(String, String); n] }
        let is_free = |i: usize, name: &String| {
            let is_taken = |j: usize| names[j].0 == *name || names[j].1 == *name;
            (0..n).all(|j| j == i || !is_taken(j)) && !(WRONG && names[i].0 == names[i].1)
        };
        print((0..n).all(|i| is_free(i, &names[i].0) || is_free(i, &names[i].1)));
    }
    "a word that is its own rotation": "chars(\"a-z\", 8..=100)\nchars(\"a-z\", 8..=100)",
    ["abcdefgh\nhgfedcba\n", "false"] => {
        input! { s: String, t: String }
        let is_flat = s.bytes().all(|c| s.bytes().filter(|&other| other == c).count() > 1);
        let first = usize::from(WRONG && !is_flat);
        print((first..s.len()).any(|i| format!("{}{}", &s[i..], &s[..i]) == t));
    }
    "a full house with a pair that is not looked at": "[1..=1e9; 7]", ["1 2 3 4 5 6 7\n", "false"] => {
        input! { mut a: [u32; 7] }
        a.sort();
        let mut runs = Vec::from_iter(a.chunk_by(|x, y| x == y).map(<[u32]>::len));
        let is_missed = WRONG && runs == [2, 1, 1, 3];
        runs.sort();
        print(!is_missed && runs.len() > 1 && runs[runs.len() - 1] >= 3 && runs[runs.len() - 2] >= 2);
    }
    "a symmetric matrix whose last row is not looked at":
    "n: 4..=50\nrepeat n { [1..=1e9; n] }", ["4\n1 2 3 4\n5 6 7 8\n1 2 3 4\n5 6 7 8\n", "false"] => {
        input! { n: usize, a: [[u32; n]; n] }
        let is_seen = |i: usize, j: usize| !WRONG || (i, j) != (n - 1, n - 2);
        print((0..n).all(|i| (0..i).all(|j| !is_seen(i, j) || a[i][j] == a[j][i])));
    }
    "a code whose last digit is not looked at":
    "chars(\"A-Z0-9\", 8)", ["Q142857Z\n", "true"] => {
        input! { s: String }
        let s = s.as_bytes();
        let digits = &s[2..if WRONG { 6 } else { 7 }];
        let has_number = (b'1'..=b'9').contains(&s[1]) && digits.iter().all(u8::is_ascii_digit);
        print(s[0].is_ascii_uppercase() && has_number && s[7].is_ascii_uppercase());
    }
    "a staircase whose last step may be flat":
    "n: 8..=100\n[1..=1e9; n]", ["8\n5 1 4 2 8 3 9 7\n", "false"] => {
        input! { n: usize, a: [u32; n] }
        let rises = |i: usize| a[i - 1] < a[i] || (WRONG && i == n - 1 && a[i - 1] == a[i] && a[i] > 99);
        print((1..n).all(rises));
    }
};
