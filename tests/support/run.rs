//! What a command has printed, and how it ended.

use std::io::Write;
use std::process::{Command, Output, Stdio};

/// A finished command, with assertions that show all of its output when they fail.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub fn fed(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref();
        std::thread::scope(|scope| {
            // A command may refuse before it reads, or print before it has read everything.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap().into()
        })
    }

    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{:.9000}\n{:.9000}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.all().contains(text),
            "expected {text:?} in:\n{:.9000}\n{:.9000}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(!self.all().contains(text), "did not expect {text:?} in:\n{:.9000}", self.all());
        self
    }

    /// For a copy of `p`: it gives no text and names `--force`, which gets around the refusal.
    #[track_caller]
    pub fn needs_force(self, forced: Self) -> Self {
        assert_eq!(self.stdout, "");
        assert!(forced.exits(0).stdout.contains("fn main"));
        self.says("scripts/copy.sh p --force")
    }

    /// The rest of the first line that has this text.
    #[track_caller]
    pub fn after(&self, text: &str) -> String {
        let all = self.all();
        let Some((_, rest)) = all.split_once(text) else {
            panic!("expected {text:?} in:\n{all:.9000}")
        };
        rest.lines().next().unwrap_or_default().into()
    }

    #[track_caller]
    pub fn ends_with(self, line: &str) -> Self {
        assert_eq!(self.stdout.lines().last(), Some(line), "{}", self.all());
        self
    }
}
