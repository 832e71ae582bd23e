//! The table of judges. docs/judges.md gives the basis of each fact.

use super::judge_crates::Table;
use super::{JudgeCrate, Url, judge_crates};
use crate::base::{MB, names};
use anyhow::{Result, bail};
use text::comparison::{AnyCase, Comparison, Spacing, TokenRule};

#[derive(Debug, PartialEq)]
pub struct Judge {
    /// Its name in headers, in `--judge` and as the prefix of file names.
    pub name: &'static str,
    pub title: &'static str,
    /// Subdomains count too.
    hosts: &'static [&'static str],
    /// Paths of problem pages. `#` is a number and `@` any text, both part of the problem's name,
    /// as is any text before a `#`. `*` is any text that is not, and `**` any number of those.
    /// `?key` takes the name from that key of the query.
    pub(super) problem_paths: &'static [&'static str],
    pub offers_rust: bool,
    /// The compiler last seen there, if known.
    pub rustc: Option<&'static str>,
    /// Whether that version comes from the judge's own page or repository.
    pub is_rustc_official: bool,
    pub edition: &'static str,
    /// The editions that the site is known to have. It lists each as a separate language.
    pub editions: &'static [&'static str],
    pub cfg: Option<&'static str>,
    crates: Table,
    pub comparison: Comparison,
    /// In bytes. A site's "KB" is read as 1,000, the cautious value.
    pub source_limit: usize,
    /// Where it is known to be smaller than the memory limit can be.
    pub stack: Option<u64>,
    pub runs_windows: bool,
    pub forbids_threads: bool,
    /// Whether it may reject a line that ends in two or more extra spaces.
    pub may_reject_padding: bool,
    /// Whether it calls a function of the solution's, and does not run its `main`.
    pub calls_a_function: bool,
    /// What vjudge.net calls it, in lower case.
    vjudge_names: &'static [&'static str],
    /// Whether its input files are known to end every line with a bare LF.
    pub has_clean_input: bool,
}

/// Cautious assumptions, for any site that is not in the table.
const UNKNOWN: Judge = Judge {
    name: "unknown",
    title: "the judge",
    hosts: &[],
    problem_paths: &[],
    offers_rust: true,
    rustc: None,
    is_rustc_official: false,
    edition: "2021",
    editions: &[],
    cfg: None,
    crates: "",
    comparison: Comparison::Lines,
    source_limit: 64_000,
    stack: None,
    runs_windows: false,
    forbids_threads: false,
    may_reject_padding: false,
    calls_a_function: false,
    vjudge_names: &[],
    has_clean_input: false,
};

const JUDGES: &[Judge] = &[
    Judge {
        name: "boj",
        title: "BOJ",
        hosts: &["acmicpc.net", "boj.kr"],
        problem_paths: &["problem/#", "submit/#", "#", "contest/problem/#/_#"],
        rustc: Some("1.73"),
        may_reject_padding: true,
        vjudge_names: &["baekjoon"],
        editions: &["2018", "2021", "2024"],
        source_limit: 512_000,
        ..UNKNOWN
    },
    Judge {
        name: "programmers",
        title: "Programmers",
        hosts: &["programmers.co.kr"],
        problem_paths: &["learn/courses/*/lessons/#"],
        offers_rust: false,
        edition: "2024",
        ..UNKNOWN
    },
    Judge {
        name: "dmoj",
        title: "DMOJ",
        hosts: &["dmoj.ca"],
        problem_paths: &["problem/@"],
        editions: &["2021"],
        crates: judge_crates::DMOJ,
        forbids_threads: true,
        comparison: Comparison::Tokens(TokenRule {
            spacing: Spacing::LineBreaks,
            ..TokenRule::PLAIN
        }),
        ..UNKNOWN
    },
    Judge {
        name: "atcoder",
        title: "AtCoder",
        hosts: &["atcoder.jp"],
        problem_paths: &["contests/*/tasks/@"],
        rustc: Some("1.89"),
        edition: "2024",
        cfg: Some("atcoder"),
        editions: &["2024"],
        crates: judge_crates::ATCODER,
        comparison: Comparison::Tokens(TokenRule::PLAIN),
        has_clean_input: true,
        source_limit: 512 * 1024,
        ..UNKNOWN
    },
    Judge {
        name: "codeforces",
        title: "Codeforces",
        hosts: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
        problem_paths: &[
            "**/contest/#/problem/@",
            "problemset/problem/#/@",
            "gym/#/problem/@",
            "problemset/gymProblem/#/@",
            "problemsets/acmsguru/problem/#/@",
        ],
        rustc: Some("1.89"),
        edition: "2024",
        cfg: Some("ONLINE_JUDGE"),
        editions: &["2021", "2024"],
        comparison: Comparison::Tokens(TokenRule {
            any_case: AnyCase::YesAndNo,
            ..TokenRule::PLAIN
        }),
        stack: Some(256 * MB),
        runs_windows: true,
        vjudge_names: &["gym", "sgu"],
        ..UNKNOWN
    },
    Judge {
        name: "cses",
        title: "CSES",
        hosts: &["cses.fi"],
        problem_paths: &["*/task/#", "#/task/@"],
        rustc: Some("1.75"),
        is_rustc_official: true,
        editions: &["2018", "2021"],
        crates: judge_crates::CSES,
        source_limit: 128_000,
        ..UNKNOWN
    },
    Judge {
        name: "kattis",
        title: "Kattis",
        hosts: &["kattis.com"],
        problem_paths: &["**/problems/@", "challenge/@"],
        rustc: Some("1.85"),
        editions: &["2021"],
        comparison: Comparison::Tokens(TokenRule::ANY_CASE),
        source_limit: 128 * 1024,
        ..UNKNOWN
    },
    Judge {
        name: "yosupo",
        title: "Library Checker",
        hosts: &["judge.yosupo.jp", "old.yosupo.jp"],
        problem_paths: &["problem/@"],
        rustc: Some("1.94"),
        is_rustc_official: true,
        editions: &["2024"],
        edition: "2024",
        comparison: Comparison::Tokens(TokenRule::PLAIN),
        source_limit: 1024 * 1024,
        ..UNKNOWN
    },
    Judge {
        name: "yukicoder",
        title: "yukicoder",
        hosts: &["yukicoder.me"],
        problem_paths: &["problems/no/#", "problems/id#"],
        rustc: Some("1.97"),
        edition: "2024",
        editions: &["2024"],
        crates: judge_crates::YUKICODER,
        source_limit: 128 * 1024,
        ..UNKNOWN
    },
    Judge {
        name: "luogu",
        title: "Luogu",
        hosts: &["luogu.com.cn", "luogu.com", "luogu.org"],
        problem_paths: &["problem/@"],
        vjudge_names: &["洛谷", "%e6%b4%9b%e8%b0%b7"],
        rustc: Some("1.88"),
        edition: "2024",
        editions: &["2024"],
        ..UNKNOWN
    },
    Judge {
        name: "timus",
        title: "Timus",
        hosts: &["timus.ru", "timus.online"],
        problem_paths: &["problem.aspx?num"],
        vjudge_names: &["ural"],
        rustc: Some("1.75"),
        editions: &["2021"],
        ..UNKNOWN
    },
    Judge {
        name: "leetcode",
        title: "LeetCode",
        hosts: &["leetcode.com", "leetcode.cn"],
        problem_paths: &["**/problems/@", "problems/@/*", "problems/@/*/*"],
        calls_a_function: true,
        rustc: Some("1.88"),
        edition: "2024",
        editions: &["2024"],
        crates: judge_crates::LEETCODE,
        ..UNKNOWN
    },
];

/// Finds a judge by its name. Any other name is an unknown judge, unless it looks like a typo.
pub fn by_name(name: &str) -> Result<&'static Judge> {
    let name = name.to_lowercase();
    let name = if name == "baekjoon" || name == "백준" { "boj" } else { &name };
    let named =
        JUDGES.iter().find(|judge| judge.name == name || judge.title.to_lowercase() == name);
    if let Some(judge) = named.or_else(|| by_url(&Url::parse(name)?)) {
        return Ok(judge);
    }
    let known = names();
    // Short names are too alike to tell a typo from another site, such as poj or bzoj.
    if let Some(meant) = JUDGES
        .iter()
        .map(|judge| judge.name)
        .find(|known| known.len() > 4 && names::is_typo_of(name, known))
    {
        bail!("`{name}` is no known judge; did you mean `{meant}`?");
    } else if name.is_empty() || name.contains(char::is_whitespace) {
        bail!("expected one word, such as {}", known.join(", "));
    }
    Ok(&UNKNOWN)
}

/// The judges that take Rust.
pub fn names() -> Vec<&'static str> {
    JUDGES.iter().filter(|judge| judge.offers_rust).map(|judge| judge.name).collect()
}

pub fn by_url(url: &Url) -> Option<&'static Judge> {
    JUDGES.iter().find(|judge| judge.hosts.iter().any(|host| url.is_on(host)))
}

/// `vjudge.net/problem/CodeForces-4A` sends the text on to the judge that it names.
fn behind_vjudge(url: &Url) -> Option<&'static Judge> {
    let [page, problem, ..] = &url.path[..] else { return None };
    if !url.is_on("vjudge.net") || page != "problem" {
        return None;
    }
    let name = problem.split_once('-')?.0.to_lowercase();
    JUDGES.iter().find(|judge| judge.name == name || judge.vjudge_names.contains(&&*name))
}

/// The judge of a function-style source that names none.
pub fn for_functions() -> &'static Judge {
    JUDGES.iter().find(|judge| judge.calls_a_function).unwrap_or(&UNKNOWN)
}

/// Finds the judge of a problem whose header names none, from its URL or its name.
pub fn infer(url: Option<&str>, name: &str) -> &'static Judge {
    let prefix = name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let by_prefix = JUDGES.iter().find(|judge| judge.name.eq_ignore_ascii_case(prefix));
    let by_address =
        url.and_then(Url::parse).and_then(|url| by_url(&url).or_else(|| behind_vjudge(&url)));
    by_address.or(by_prefix).unwrap_or(&UNKNOWN)
}

impl Judge {
    pub fn is_known(&self) -> bool {
        *self != UNKNOWN
    }

    pub fn takes_edition(&self, edition: &str) -> bool {
        self.editions.is_empty() || self.editions.contains(&edition)
    }

    pub fn crates(&self) -> impl Iterator<Item = JudgeCrate> {
        judge_crates::rows(self.crates)
    }
}
