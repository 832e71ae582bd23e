//! What is said about a wrong block, and about an input that breaks a right one.

use super::parse;
use input::Place;

#[test]
fn a_mistake_has_its_place_and_its_cause() {
    let nested = "repeat 1 { ".repeat(9);
    for (block, line, column, cause) in [
        ("n: 1..=5\n[1..=9; m]", 2, 8, "unknown name `m`"),
        ("5..=1", 1, 0, "always empty"),
        ("n: 1..=5\nn + 1..=n", 2, 0, "always empty"),
        ("[distinct 1..=5; 6]", 1, 10, "more distinct values"),
        ("n: 7..=9\n[distinct 1..=5; n]", 2, 10, "more distinct values"),
        ("1..=2^200", 1, 5, "overflows"),
        ("n: 1..=100\n1..=n^n", 2, 0, "overflows"),
        ("n: 1..=5\nwhere n > 5", 2, 6, "cannot be met"),
        ("t: 5..=9\nrepeat t { n: 1..=5 }\nwhere sum(n) <= 4", 3, 6, "cannot be met"),
        ("t: 1e4\nrepeat t {\nlen: 1..=2e5\n[1..=1e9; len]\n}", 2, 0, "`where sum(len) <= …`"),
        ("n: 1..=1e18\n[0; n]", 2, 0, "over 256 MB"),
        ("n: 3..=5\nrepeat n { tree_edge(n) }", 2, 11, "n - 1 edges"),
        ("repeat 2 { n: 1..=5 }\nn", 2, 0, "only known inside"),
        ("n: 1..=5 m: 1..=5", 1, 9, "expected `,`"),
        ("u: 1..=5, v: 1..=5; where u != v", 1, 18, "expected `,` or the end of the line"),
        ("where 1 != 2 != 3", 1, 13, "`&&`"),
        ("a: [1..=9; 3]\n1..=a", 2, 4, "`max(a)`"),
        ("a: [1..=9; 3]\nfor i in 3 { 1 }", 2, 9, "`for` takes a range"),
        (&nested, 1, 97, "at most 8 deep"),
    ] {
        let mistake = parse(block).and_then(|block| block.check()).expect_err(block);
        assert!(mistake.cause.contains(cause), "{block}: {mistake:?}");
        assert_eq!(mistake.place, Place { line, column }, "{block}");
    }
}

#[test]
fn an_invalid_input_is_told_where() {
    for (block, input, offset, cause) in [
        ("n: 1..=5\n[1..=9; n]", "2\n1 10\n", 4, "10 is not in 1..=9"),
        ("n: 1..=5\n[1..=9; n]", "2\n1\n2\n", 3, "the line ends"),
        ("n: 1..=5\n[1..=9; n]", "1\n1 2\n", 4, "the line goes on"),
        ("1..=5", "1\n\n2\n", 3, "goes on after"),
        ("[distinct 1..=9; 3]", "1 2 1", 4, "came before"),
        ("[sorted 1..=9; 3]", "1 3 2", 4, "less than"),
        ("repeat 3 { tree_edge(4) }", "1 2\n3 2\n1 3\n", 10, "do not connect"),
        ("repeat 2 { graph_edge(4) }", "1 2\n2 1\n", 6, "came before"),
        ("repeat 2 { chars(\".\", 2, once \"S\") }", "S.\n.S\n", 3, "2 times"),
        ("either { 1, 1..=5 } or { 2, 1..=3 }", "2 4\n", 2, "4 is not in 1..=3"),
        ("repeat 2 { distinct (1..=2, 1..=2) }", "1 2\n1  2\n", 7, "came before"),
        ("repeat 2 { dag_edge(4) }", "1 2\n2 1\n", 6, "a cycle"),
        ("-1 | 1..=5", "0", 0, "0 is not -1 or in 1..=5"),
        ("0..=9", "1.25", 0, "`0.00..=9.00`"),
        ("0.0..=1.0", "0.25", 0, "up to 1 decimal"),
    ] {
        let mismatch = parse(block).unwrap().mismatch(input.as_bytes()).expect(block);
        assert!(
            mismatch.cause.contains(cause) && mismatch.offset == offset,
            "{block}: {mismatch:?}"
        );
    }
    assert!(parse("n: 0..=5\n[1..=9; n]\n7").unwrap().mismatch(b"\n 0 \n7\n\n").is_none());
}

#[test]
fn an_unknown_word_shows_the_nearest_known_one() {
    for (written, cause) in [
        ("[1..=9; N]", "unknown name `N`; did you mean `n`?"),
        ("[1..=9; widht]", "unknown name `widht`; did you mean `width`?"),
        ("repat n { 1..=9 }", "unknown name `repat`; did you mean `repeat`?"),
        ("char(\"a-z\", n)", "unknown name `char`; did you mean `chars`?"),
        ("repeat n { tree_edges(n) }", "unknown name `tree_edges`; did you mean `tree_edge`?"),
        ("1..=length(s)", "unknown name `length`; did you mean `len`?"),
        ("1..=sum(sum(n))", "`sum` cannot be used here"),
        ("k: usize", "unknown name `usize`"),
    ] {
        let block = format!("n: 1..=9, width: 1..=9, s: chars(\"a\", 1..=9)\n{written}");
        assert_eq!(parse(&block).err().expect(written).cause, cause);
    }
}
