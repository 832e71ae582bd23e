//! `scripts/new.sh URL|NAME`

use super::*;

#[test]
fn a_url_gives_the_judge_the_name_and_the_template() {
    let workspace = Workspace::empty();
    for (url, name, has_crates) in [
        ("https://www.acmicpc.net/problem/1000", "boj_1000", false),
        ("boj.kr/1001", "boj_1001", false),
        (
            "https://school.programmers.co.kr/learn/courses/30/lessons/42576?language=cpp",
            "programmers_42576",
            false,
        ),
        ("https://dmoj.ca/problem/ccc07j1#comments", "dmoj_ccc07j1", false),
        ("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "atcoder_abc300_a", true),
        ("https://codeforces.com/contest/4/problem/A", "codeforces_4a", false),
        ("https://codeforces.com/problemset/problem/1850/B1", "codeforces_1850b1", false),
        ("https://m1.codeforces.com/gym/100001/problem/C", "codeforces_100001c", false),
        ("https://codeforces.com/contest/1703/problem/0", "codeforces_1703a", false),
        ("https://codeforces.net/contest/5/problem/A", "codeforces_5a", false),
        ("https://codeforces.ml/problemset/problem/6/A", "codeforces_6a", false),
        ("https://codeforc.es/group/x/contest/7/problem/A", "codeforces_7a", false),
        (
            "https://codeforces.com/edu/course/2/lesson/4/1/practice/contest/273169/problem/A",
            "codeforces_273169a",
            false,
        ),
        (
            "https://codeforces.com/problemsets/acmsguru/problem/99999/100",
            "codeforces_99999100",
            false,
        ),
        ("https://cses.fi/345/task/A", "cses_345a", false),
        ("https://www.acmicpc.net/contest/problem/100/1", "boj_100_1", false),
        ("https://kth.kattis.com/courses/DD1/x/assignments/y/problems/two", "kattis_two", false),
        ("https://open.kattis.com/challenge/three", "kattis_three", false),
        ("https://old.yosupo.jp/problem/unionfind", "yosupo_unionfind", false),
        ("https://vjudge.net/contest/123#problem/A", "vjudge_123_problem_a", true),
        ("https://vjudge.net/contest/123#problem/B", "vjudge_123_problem_b", true),
        ("https://cses.fi/problemset/task/1068/", "cses_1068", false),
        ("https://open.kattis.com/problems/hello", "kattis_hello", false),
        ("https://itu.kattis.com/contests/x1/problems/itu.sum", "kattis_itu_sum", false),
        ("https://judge.yosupo.jp/problem/aplusb", "yosupo_aplusb", false),
        ("https://yukicoder.me/problems/no/1", "yukicoder_1", true),
        ("https://yukicoder.me/problems/1", "yukicoder_id1", true),
        ("https://vjudge.net/problem/CodeForces-4A", "vjudge_codeforces_4a", false),
        ("https://vjudge.net/problem/AtCoder-abc100_a", "vjudge_atcoder_abc100_a", true),
        ("https://www.luogu.com.cn/problem/P1001", "luogu_p1001", false),
        ("https://acm.timus.ru/problem.aspx?space=1&num=1000", "timus_1000", false),
        (
            "https://leetcode.com/problems/maximum-subarray/description/",
            "leetcode_maximum_subarray",
            false,
        ),
        ("https://www.spoj.com/problems/TEST/", "spoj_test", true),
        ("https://notacmicpc.net/problem/../7", "notacmicpc_7", true),
    ] {
        workspace.run("new", &[url]).exits(0).ends_with(&format!("next: scripts/add.sh {name}"));
        let source = workspace.read(&format!("src/bin/{name}.rs"));
        assert!(source.contains(&format!("{url}\n//! time-limit: 2 s (assumed)\n")), "{source}");
        assert_eq!(source.contains("use proconio"), has_crates, "{name}");
        assert!(workspace.path("testcases").join(name).is_dir());
    }
}

#[test]
fn templates_can_be_edited() {
    let workspace = Workspace::empty();
    workspace
        .write("scripts/templates/with_crates.rs", "\u{feff}//! Mine.\r\nfn main() {}\r\n")
        .run("new", &["x.rs"])
        .exits(0);
    assert_eq!(
        workspace.read("src/bin/x.rs"),
        "//! # x\n//!\n//! Mine.\n//!\n//! time-limit: 2 s (assumed)\n//! memory-limit: 256 MB (assumed)\nfn main() {}\n"
    );
}

#[test]
fn bad_names_and_existing_problems_are_refused_with_the_reason() {
    const KNIGHT: &str = "boj_11084_knight";
    let workspace = Workspace::empty();
    workspace.solution(KNIGHT, format!("//! url: https://www.acmicpc.net/problem/11084\n{ECHO}"));
    let before = (
        file_names(workspace.path("src/bin")),
        file_names(workspace.path("testcases")),
        workspace.read(&format!("src/bin/{KNIGHT}.rs")),
    );
    for (subject, reason) in [
        ("build", "Cargo reserves"),
        ("deps", "Cargo reserves"),
        ("examples", "Cargo reserves"),
        ("../x", "would leave"),
        ("/tmp/x", "would leave"),
        ("a b", "Cargo cannot build"),
        ("a.b", "Cargo cannot build"),
        ("", "1 to 200"),
        (KNIGHT, "already exists"),
        ("BOJ-11084-knight", "clashes with"),
        ("https://boj.kr/11084", "boj_11084_knight.rs already exists"),
        ("https://codeforces.com/contest/4", "not a problem's page"),
        ("https://boj.kr/1\nfn main() {}", "not a web address"),
    ] {
        workspace.run("new", &[subject]).exits(2).says(reason);
    }
    assert_eq!(
        before,
        (
            file_names(workspace.path("src/bin")),
            file_names(workspace.path("testcases")),
            workspace.read(&format!("src/bin/{KNIGHT}.rs"))
        )
    );
}

#[test]
fn new_writes_a_template_that_passes_nothing() {
    let workspace = Workspace::empty();
    workspace.run("new", &["p", "--interactive"]).exits(0).says("plays the judge");
    workspace
        .write("testcases/p/one.in", "1")
        .run("check", &[])
        .exits(2)
        .says("interactor.rs is still the template");
    assert_eq!(workspace.run("copy", &["p"]).exits(2).stdout, "");
}
