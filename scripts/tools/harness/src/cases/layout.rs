//! Tells from a file's path which case it belongs to, in the layouts that judges and tools use.

use crate::base::file_name;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// The name that a file shares with the other half of its case, and which half it is.
pub type Half = (PathBuf, Side);

/// The place of each file, if it has one. The paths are relative to the problem's folder.
pub fn classify(files: &[&Path]) -> Vec<Option<Half>> {
    let mut places: Vec<_> = files.iter().map(|file| by_extension_or_folder(file)).collect();

    // These names are too ordinary to count unless both halves are there.
    let mut halves = HashMap::<_, Vec<_>>::new();
    for (index, file) in files.iter().enumerate() {
        if let Some((key, side)) = by_word_in_name(file) {
            halves.entry(key).or_default().push((index, side));
        }
    }
    for (key, halves) in halves {
        let has = |wanted| halves.iter().any(|&(_, side)| side == wanted);
        if has(Side::Input) && has(Side::Answer) {
            for &(index, side) in &halves {
                places[index] = Some((key.clone(), side));
            }
        }
    }

    // Polygon's inputs have any name, and are known by their answers.
    for (file, place) in files.iter().zip(&mut places) {
        if place.is_none() && files.binary_search(&&*file.with_added_extension("a")).is_ok() {
            *place = Some((file.into(), Side::Input));
        }
    }
    places
}

/// `1.in`, `1.out.txt`, `in/01.txt`, `01`, `01.a`
fn by_extension_or_folder(file: &Path) -> Option<Half> {
    let is_txt = extension(file).as_deref() == Some("txt");
    let file = if is_txt { file.with_extension("") } else { file.into() };
    let (folder, side_by_folder) = without_side_folders(file.parent()?);
    let name = file.file_name()?;
    let is_polygon_input = || name.as_encoded_bytes().iter().all(u8::is_ascii_digit) && !is_txt;
    let (stem, side) = match extension(&file).as_deref() {
        Some("in") => (file.file_stem()?, Side::Input),
        Some("out" | "ans" | "a") => (file.file_stem()?, Side::Answer),
        Some(_) if !is_txt => return None,
        _ => (name, side_by_folder.or_else(|| is_polygon_input().then_some(Side::Input))?),
    };
    Some((folder.join(stem), side))
}

/// `input1.txt`, `output/output00.txt`, `div.in.1`
fn by_word_in_name(file: &Path) -> Option<Half> {
    let (folder, _) = without_side_folders(file.parent()?);
    let name = file_name(file);
    let lower = name.to_ascii_lowercase();
    if matches!(extension(file).as_deref(), Some("in" | "out" | "ans")) {
        return None;
    }
    for (infix, side) in [(".in.", Side::Input), (".out.", Side::Answer)] {
        if let Some(start) = lower.rfind(infix)
            && !lower.ends_with(".txt")
        {
            let key = format!("{}.{}", &name[..start], &name[start + infix.len()..]);
            return Some((folder.join(key), side));
        }
    }
    let stem = lower.strip_suffix(".txt").or((!lower.contains('.')).then_some(&*lower))?;
    [("input", Side::Input), ("output", Side::Answer)].into_iter().find_map(|(prefix, side)| {
        let rest = &name[stem.len() - stem.strip_prefix(prefix)?.len()..stem.len()];
        Some((folder.join(format!("input{rest}")), side))
    })
}

fn without_side_folders(folders: &Path) -> (PathBuf, Option<Side>) {
    let mut kept = PathBuf::new();
    let mut side = None;
    for folder in folders {
        match &*folder.to_string_lossy().to_lowercase() {
            "in" | "input" => side = Some(Side::Input),
            "out" | "output" => side = Some(Side::Answer),
            _ => kept.push(folder),
        }
    }
    (kept, side)
}

fn extension(file: &Path) -> Option<String> {
    file.extension().map(|text| text.to_string_lossy().to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_halves_of_a_case_share_a_name_in_every_layout() {
        for (input, answer, name) in [
            ("sample-1.in", "sample-1.out", "sample-1"),
            ("data/secret/group/1.in", "data/secret/group/1.ans", "data/secret/group/1"),
            ("in/example_00.in", "out/example_00.out", "example_00"),
            ("A/in/01.txt", "A/out/01.txt", "A/01"),
            ("in/0.1.txt", "out/0.1.txt", "0.1"),
            ("in/input1.txt", "out/input1.txt", "input1"),
            ("tests/01", "tests/01.a", "tests/01"),
            ("A.b.IN", "A.b.OUT", "A.b"),
            ("1.in.txt", "1.out.TXT", "1"),
            ("input1.txt", "output1.txt", "input1"),
            ("INPUT.TXT", "OUTPUT.TXT", "input"),
            ("input/input00.txt", "output/output00.txt", "input00"),
            ("div.in.1", "div.out.1", "div.1"),
            ("div.dummy.in.1a", "div.dummy.out.1a", "div.dummy.1a"),
        ] {
            assert_eq!(
                classify(&[input, answer].map(Path::new)),
                [Some((name.into(), Side::Input)), Some((name.into(), Side::Answer))]
            );
        }
        for other in ["input1.txt", "div.in.1", "1.txt", "Makefile", "in/gen.py", "한글.txt"] {
            assert_eq!(classify(&[Path::new(other)]), [None], "{other}");
        }
    }
}
