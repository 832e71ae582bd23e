//! The keys of the watch, each of which runs one of the scripts.

pub struct Key {
    pub letter: u8,
    /// The script, and then its flags.
    pub words: &'static [&'static str],
    pub label: &'static str,
}

pub static KEYS: [Key; 7] = [
    Key { letter: b'c', words: &["copy"], label: "copy" },
    Key { letter: b'f', words: &["copy", "--force"], label: "force" },
    Key { letter: b's', words: &["stress"], label: "stress" },
    Key { letter: b'a', words: &["add"], label: "add a case" },
    Key { letter: b'i', words: &["new", "--block"], label: "block" },
    Key { letter: b'b', words: &["new", "--brute"], label: "brute" },
    Key { letter: b'k', words: &["new", "--checker"], label: "checker" },
];

impl Key {
    pub fn copies(&self) -> bool {
        self.words[0] == "copy"
    }

    pub fn reads_the_terminal(&self) -> bool {
        self.words[0] == "add"
    }

    pub fn edits_solution(&self) -> bool {
        self.words.contains(&"--block")
    }
}
