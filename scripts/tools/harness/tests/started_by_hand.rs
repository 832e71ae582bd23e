//! With a test here, Cargo also builds the program along with all the tests, and `tests/e2e` need
//! not wait for it.

use std::process::Command;

#[test]
fn it_names_the_script_that_starts_it() {
    let output = Command::new(env!("CARGO_BIN_EXE_harness")).arg("check").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "run this through scripts/check.sh\n");
    assert_eq!(output.status.code(), Some(2));
}
