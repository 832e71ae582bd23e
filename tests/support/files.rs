//! The files of a test's workspace. Both kinds of workspace have these methods: the one that runs the
//! scripts, and the harness's own, which runs nothing.

use super::Workspace;
use std::fs;
use std::path::{Path, PathBuf};

/// The real ones are the user's to edit, so only templates.rs tests those.
pub const PLAIN_TEMPLATES: [(&str, &str); 8] = [
    ("interactive", "fn main() { println!(\"? 1\") }\n"),
    ("interactor", "fn main() { todo!() }\n"),
    (
        "with_crates",
        "use proconio::input;\nfn main() { input! { n: usize, a: [u8; n] } println!(\"{a:?}\"); }\n",
    ),
    (
        "std_only",
        "fn main() {\n    let line = std::io::stdin().lines().nth(1).unwrap().unwrap();\n    println!(\"{}\", line.split(' ').flat_map(str::parse::<u8>).sum::<u8>());\n}\n",
    ),
    ("function", "include!(\"../../scripts/templates/site.rs\");\n"),
    ("checker", "fn main() { todo!() }\n"),
    ("gen", "fn main() { todo!() }\n"),
    ("brute", "fn main() { todo!() }\n"),
];

impl Workspace {
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        assert!(
            !path
                .ancestors()
                .skip(1)
                .any(|folder| folder.starts_with(&self.root) && folder.is_symlink())
        );
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative))
            .unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    pub fn solution(&self, name: &str, source: impl AsRef<[u8]>) -> &Self {
        self.write(format!("src/bin/{name}.rs"), source)
    }

    pub fn case(
        &self,
        problem: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) -> &Self {
        self.write(format!("testcases/{problem}/{name}.in"), input)
            .write(format!("testcases/{problem}/{name}.out"), answer)
    }
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

pub fn file_names(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = file_names(folder).into_iter().map(|name| folder.join(name));
    entries
        .flat_map(|entry| if entry.is_dir() { files_under(&entry) } else { vec![entry] })
        .collect()
}
