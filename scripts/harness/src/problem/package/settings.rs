//! Reads the few top-level keys that matter in a package's YAML files. A YAML crate would add
//! seconds to every first run, for values that are only ever a list of words.

/// The words of a key's value: a scalar, plain, quoted or folded, or a list in either style.
pub fn words(yaml: &str, key: &str) -> Vec<String> {
    let mut lines = yaml.lines().map(without_comment);
    let after_key = |line: &'_ str| {
        let (name, value) = line.split_once(':')?;
        (name.trim_end().trim_matches(['"', '\'']) == key).then(|| value.to_owned())
    };
    let Some(first) = lines.find_map(after_key) else { return Vec::new() };
    let continues = |line: &&str| {
        line.is_empty() || line.starts_with([' ', '\t', ']']) || line.starts_with("- ")
    };
    let rest = lines.take_while(continues).map(|line| line.trim().trim_start_matches("- "));
    let value =
        Vec::from_iter([first.trim().trim_start_matches(['>', '|'])].into_iter().chain(rest))
            .join(" ");
    let words = value.split(|c: char| c.is_whitespace() || "[],\"'".contains(c));
    words.filter(|word| !["", "-", "~", "null"].contains(word)).map(String::from).collect()
}

fn without_comment(line: &str) -> &str {
    let start = line
        .match_indices('#')
        .map(|(at, _)| at)
        .find(|&at| at == 0 || line[..at].ends_with([' ', '\t']));
    line[..start.unwrap_or(line.len())].trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_reads_the_same_in_every_style() {
        for yaml in [
            "flags: float_tolerance 1e-4",
            "---\nname: x # flags: no\nflags: \"float_tolerance 1e-4\" # why\nother: y",
            "'flags' : ['float_tolerance', 1e-4]",
            "flags:\n  - float_tolerance\n\n  - '1e-4'\nlimits:\n  memory: 9",
            "flags:\n- float_tolerance\n- 1e-4",
            "limits:\n  flags: no\nflags: >-\n  float_tolerance\n  1e-4\n",
        ] {
            assert_eq!(words(yaml, "flags"), ["float_tolerance", "1e-4"], "{yaml}");
        }
        assert!(words("#flags: a\nflags:\nother: b", "flags").is_empty());
    }
}
