//! With a test here, Cargo also builds the program along with all the tests, and `tests/e2e` need
//! not wait for it.

use std::process::Command;

#[test]
fn an_empty_request_gets_an_error_and_no_text() {
    let output = Command::new(env!("CARGO_BIN_EXE_bundle")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.is_empty() && !output.stderr.is_empty());
}
