//! A test that a message is absent can never fail once that message is reworded. This finds such tests.

use crate::{files_under, repository};
use regex_lite::Regex;

/// Cargo, rustc or the test's own program would print these.
const PRINTED_BY_OTHERS: [&str; 7] =
    ["Finished", "proconio-0.5", "p.rs:4", "debug 50.", "debug 9", "mod itertools", r"\x1b"];

#[test]
fn each_phrase_that_a_test_omits_could_be_printed() {
    let read = |folder: &str, are_tests: bool| -> Vec<String> {
        let mut files = files_under(&repository().join(folder));
        files.retain(|file| {
            file.strip_prefix(repository()).unwrap().to_str().unwrap().contains("tests")
                == are_tests
        });
        files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect()
    };
    let launcher = std::fs::read_to_string(repository().join("scripts/tools/launch.sh")).unwrap();
    let sources =
        [read("scripts/tools/harness/src", false), read("scripts/tools/input/src", false)]
            .concat()
            .concat()
            + &launcher;
    let code = Regex::new(r"(?m)^\s*//.*").unwrap().replace_all(&sources, "");
    let strings = Regex::new(r#""[^"\n]*""#).unwrap();
    let messages: String = strings.find_iter(&code).map(|string| string.as_str()).collect();

    let omits = Regex::new(r#"\.omits\("([^"]+)"\)"#).unwrap();
    let mut checked = 0;
    for test in [read("tests/e2e", true), read("scripts/tools/harness/src", true)].concat() {
        let rest_of_the_test = omits.replace_all(&test, "");
        for (_, [phrase]) in omits.captures_iter(&test).map(|found| found.extract()) {
            // The test's own program prints it, or another test in the file expects it.
            let is_test_data = rest_of_the_test.contains(phrase);
            let is_printed = messages.contains(phrase.trim_end())
                || PRINTED_BY_OTHERS.iter().any(|start| phrase.starts_with(start));
            assert!(is_printed || is_test_data, "nothing prints {phrase:?}");
            checked += 1;
        }
    }
    assert!(checked > 50, "{checked}");
}
