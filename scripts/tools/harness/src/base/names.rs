//! Ordering names, and guessing which one was meant.

use std::cmp::Ordering;

/// Orders runs of digits by value, so that 2 comes before 10.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|&&byte| byte == b'0').count()..];
            if run[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, run) }
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}

/// The name that is exactly `query`, or else all that contain it, or else all that do once `_` and
/// `-` are left out.
pub fn matching<'a, T>(query: &str, items: &'a [T], name: impl Fn(&T) -> &str) -> Vec<&'a T> {
    if let Some(exact) = items.iter().find(|item| name(item) == query) {
        return vec![exact];
    }
    let containing = |simplify: fn(&str) -> String| -> Vec<&T> {
        let part = simplify(query);
        let has_part = |item: &&T| !part.is_empty() && simplify(name(item)).contains(&part);
        items.iter().filter(has_part).collect()
    };
    let matches = containing(str::to_lowercase);
    if !matches.is_empty() {
        return matches;
    }
    containing(|name| name.to_lowercase().replace(['_', '-'], ""))
}

/// Narrows the candidates to the preferred ones, if there are any.
pub fn prefer<T>(candidates: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if candidates.iter().any(&is_preferred) {
        candidates.retain(is_preferred);
    }
}

/// The closest name, judged as a whole or by any one of its words.
pub fn nearest<'a>(query: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| {
        let parts = name.split('_').chain([name]);
        parts.map(|part| strsim::jaro_winkler(query, part)).fold(0.0, f64::max)
    };
    names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Whether `word` is `intended` with a slip of the finger.
pub fn is_typo_of(word: &str, intended: &str) -> bool {
    word != intended && strsim::osa_distance(word, intended) <= 1 + intended.len() / 9
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let sorted =
            ["0", "01", "1", "2", "10", "99999999999999999999999", "a2", "a10", "a10b", "b"];
        let mut names = sorted;
        fastrand::Rng::with_seed(1).shuffle(&mut names);
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }
}
