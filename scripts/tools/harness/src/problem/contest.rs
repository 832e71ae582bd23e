//! Which contest a problem is of, going by its name.

use super::{Solution, Workspace};
use crate::base::names;

/// `atcoder_abc410_a` is problem `a` of `atcoder_abc410_`, and `codeforces_4c1` is `c1` of
/// `codeforces_4`.
pub fn split(name: &str) -> Option<(&str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let without_digits = name.trim_end_matches(is_digit);
    let contest = without_digits.trim_end_matches(is_letter);
    let letters = &without_digits[contest.len()..];
    let digits = name.len() - without_digits.len();
    let is_index = match letters.len() {
        0 => (1..=2).contains(&digits) && contest.ends_with('_'),
        1 => digits <= 1,
        _ => letters.eq_ignore_ascii_case("ex") && digits == 0,
    };
    let is_numbered = contest.trim_end_matches(['_', '-']).ends_with(is_digit);
    let is_contest = is_numbered || (contest.ends_with(['_', '-']) && !letters.is_empty());
    (is_index && is_contest).then(|| name.split_at(contest.len()))
}

impl Workspace {
    /// The problems of this one's contest, in order and with their letters.
    pub fn contest_of(&self, name: &str) -> Vec<(String, Solution)> {
        let Some((contest, _)) = split(name) else { return Vec::new() };
        let mut problems = Vec::new();
        for entry in self.entries().unwrap_or_default() {
            if entry.as_encoded_bytes().starts_with(contest.as_bytes())
                && let Some(solution) = self.solution_at(&entry)
                && let Some((other, index)) = split(&solution.name)
                && other == contest
            {
                problems.push((index.to_uppercase(), solution));
            }
        }
        // AtCoder's last problem was called Ex.
        problems.sort_by(|a, b| {
            (a.0 == "EX").cmp(&(b.0 == "EX")).then(names::natural_order(&a.0, &b.0))
        });
        problems
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_its_contest() {
        for (name, index) in [
            ("atcoder_abc410_a", Some("a")),
            ("atcoder_dp_z", Some("z")),
            ("abc300_ex", Some("ex")),
            ("codeforces_2000c1", Some("c1")),
            ("boj_1234_10", Some("10")),
            ("boj_1000", None),
            ("boj_1", None),
            ("boj_11084_knight", None),
            ("p", None),
        ] {
            assert_eq!(split(name).map(|(_, index)| index), index, "{name}");
        }
    }
}
