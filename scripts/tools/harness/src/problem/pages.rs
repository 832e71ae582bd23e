//! Names a problem after its page, and tells whether two addresses are one page.

use super::{Url, judges};
use crate::base::escape;

const MAX_SLUG_CHARS: usize = 60;

/// `boj_1000`, if this is a problem's page on a known judge.
pub fn problem_name(url: &Url) -> Option<String> {
    let judge = judges::by_url(url)?;
    let id = judge.problem_paths.iter().find_map(|pattern| id_by_pattern(pattern, url))?;
    // Codeforces sends a contest's first visitors to problem 0, which is problem A.
    let is_first =
        judge.name == "codeforces" && url.path.ends_with(&["problem".into(), "0".into()]);
    let id = if is_first { format!("{}a", id.strip_suffix('0')?) } else { id };
    Some(slug(&format!("{} {id}", judge.name)))
}

/// Names a problem on any other page: the site's name, and then `detail`.
pub fn fallback_name(url: &Url, detail: &str) -> String {
    let site =
        url.host.trim_start_matches("www.").rsplit_once('.').map_or(&*url.host, |(site, _)| site);
    slug(&format!("{} {detail}", judges::by_url(url).map_or(site, |judge| judge.name)))
}

/// Equal for two addresses of one page. On some sites only the part after `#` tells pages apart.
pub fn identity(url: &Url) -> String {
    problem_name(url)
        .unwrap_or_else(|| format!("{} {:?} {} {}", url.host, url.path, url.query, url.fragment))
}

/// The own page of the problem titled `A. Pears`, from Codeforces' page of all of a contest's.
pub fn own_page(list: &Url, title: &str) -> Option<String> {
    let (last, contest) = list.path.split_last()?;
    let (index, _) = title.split_once('.')?;
    let address = format!("https://{}/{}/problem/{index}", list.host, contest.join("/"));
    let is_index = index.len() <= 3 && index.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_page = last == "problems" && is_index && problem_name(&Url::parse(&address)?).is_some();
    is_page.then_some(address)
}

/// Lower-case words joined by underscores.
pub fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric() || !escape::is_visible(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("_").chars().take(MAX_SLUG_CHARS).collect()
}

/// See [`judges::Judge::problem_paths`].
fn id_by_pattern(pattern: &str, url: &Url) -> Option<String> {
    let path = &url.path;
    if let Some((page, key)) = pattern.split_once('?') {
        let mut pairs = url.query.split('&').filter_map(|pair| pair.split_once('='));
        let (_, id) = pairs.find(|(name, _)| *name == key)?;
        return (path[..] == [page]).then(|| id.into());
    }
    let tail = pattern.strip_prefix("**/");
    let pattern: Vec<_> = tail.unwrap_or(pattern).split('/').collect();
    let skipped = path.len().checked_sub(pattern.len())?;
    if skipped > 0 && tail.is_none() {
        return None;
    }
    let part_of_id = |(&wanted, part): (&&str, &String)| {
        let is_number = part.bytes().all(|byte| byte.is_ascii_digit());
        match wanted.strip_suffix('#') {
            Some(prefix) => is_number.then(|| format!("{prefix}{part}")),
            None if wanted == "@" => Some(part.clone()),
            None => (wanted == "*" || wanted == part).then(String::new),
        }
    };
    pattern.iter().zip(&path[skipped..]).map(part_of_id).collect()
}
