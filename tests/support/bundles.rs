//! The solutions whose inlined size is held to a budget, and measured by the benchmark.

/// An expression that uses each feature on `a`, and what it gives for `3 1 3`.
pub const FEATURES: [(&str, &str, &str); 11] = [
    ("sorted", "a.iter().sorted().join(\"\")", "133"),
    ("unique", "a.iter().unique().join(\"\")", "31"),
    ("counts", "a.iter().counts()[&3]", "2"),
    ("dedup", "a.iter().dedup().count()", "3"),
    ("permutations", "a.iter().permutations(2).count()", "6"),
    ("combinations", "a.iter().combinations(2).count()", "3"),
    ("tuple_windows", "a.iter().tuple_windows().filter(|(x, y)| x < y).count()", "1"),
    ("chunk_by", "a.iter().chunk_by(|x| **x).into_iter().count()", "3"),
    ("multi_cartesian_product", "[&a, &a].iter().copied().multi_cartesian_product().count()", "9"),
    ("iproduct!", "itertools::iproduct!(&a, &a, &a).count()", "27"),
    ("izip!", "itertools::izip!(&a, &a, &a).count()", "3"),
];

pub const INPUT: &str = "3\n3 1 3\n";

/// A solution with `input!`, `#[fastout]`, `join` and the features, and its answer to [`INPUT`].
pub fn using(features: &[(&str, &str, &str)]) -> (String, String) {
    let prints: String = features
        .iter()
        .map(|(_, expression, _)| format!("    println!(\"{{}}\", {expression});\n"))
        .collect();
    let source = format!(
        "use itertools::Itertools;\nuse proconio::{{fastout, input}};\n\n#[fastout]\nfn main() {{\n    input! {{ n: usize, a: [i64; n] }}\n    println!(\"{{}}\", a.iter().join(\" \"));\n{prints}}}\n"
    );
    (
        source,
        features.iter().fold("3 1 3\n".to_owned(), |answer, (_, _, value)| answer + value + "\n"),
    )
}

pub const MORE_CRATES: &str = r#"ac-library-rs = "0.2"
maplit = "1"
num = "0.4"
num-integer = "0.1"
rustc-hash = "2"
superslice = "1""#;

/// A title, a `main` that reads `3` and `12 18 30`, and what it prints.
pub const CRATE_USES: [(&str, &str, &str); 5] = [
    (
        "ac-library-rs's `Dsu`, `Segtree` and `ModInt998244353`",
        r#"use ac_library::{Additive, Dsu, ModInt998244353, Segtree};
        input! { n: usize, a: [i64; n] }
        let mut sets = Dsu::new(n);
        sets.merge(0, 1);
        let product: ModInt998244353 = a.iter().map(|&x| ModInt998244353::new(x)).product();
        println!("{} {} {product}", sets.same(0, 1), Segtree::<Additive<i64>>::from(a).prod(..));"#,
        "true 60 6480",
    ),
    (
        "superslice",
        r#"use superslice::Ext; input! { n: usize, a: [i64; n] } println!("{}", a.lower_bound(&18));"#,
        "1",
    ),
    (
        "`num_integer::gcd`",
        r#"input! { n: usize, a: [i64; n] } println!("{}", num_integer::gcd(a[0], a[1]));"#,
        "6",
    ),
    (
        "`num::integer::gcd`",
        r#"input! { n: usize, a: [i64; n] } println!("{}", num::integer::gcd(a[0], a[2]));"#,
        "6",
    ),
    (
        "rustc-hash and maplit",
        r#"input! { n: usize } let mut map = rustc_hash::FxHashMap::default(); map.insert(n, maplit::btreemap! { 1 => 2 }); println!("{map:?}");"#,
        "{3: {1: 2}}",
    ),
];
