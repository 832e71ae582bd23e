//! Finds the nearest right spelling of a line that does not parse.
//!
//! Each rewrite undoes one habit from statements, or from another language. A spelling is offered
//! only if the block then parses past that line, so a wrong guess costs nothing.

use crate::{Mistake, Place};

const MAX_LINE_LEN: usize = 300;

#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("**", "^"), ("≤", "<="), ("≦", "<="), ("≥", ">="), ("≠", "!="), ("<>", "!="), ("×", "*"),
    ("·", "*"), ("⋅", "*"), ("−", "-"), ("“", "\""), ("”", "\""), ("...", "..="), ("..<", ".."),
    ("=..", "..="), ("~", "..="), (" to ", "..="), (" mod ", " % "), (" and ", " && "), ("not ", "!"),
    (" times", ""), (" # ", " // "), (".pow(", "^("), ("unique ", "distinct "),
    ("increasing ", "sorted distinct "), ("ascending ", "sorted "), ("string(", "chars("),
    ("str(", "chars("), ("word(", "chars("), ("char(", "chars("), ("length(", "len("),
    ("directed_edges(", "directed_edge("), ("tree_edges(", "tree_edge("), (" edge(", " graph_edge("),
    ("once: ", "once "), ("loop ", "repeat "), ("if ", "where "),
    ("assert ", "where "), ("let ", ""), (",000", "_000"), ("¹⁸", "^18"), ("¹²", "^12"), ("²", "^2"),
    ("³", "^3"), ("⁴", "^4"), ("⁵", "^5"), ("⁶", "^6"), ("⁷", "^7"), ("⁹", "^9"),
];

/// Each takes one of a line's items, and gives None if it is not of its form.
const OF_ITEMS: [fn(&str) -> Option<String>; 8] = [
    inequality,
    other_separator,
    subscript,
    rust_type,
    outer_order,
    array_count,
    shortcut,
    alphabet,
];

pub fn with_advice(mut mistake: Mistake, lines: &[(Place, &str)]) -> Mistake {
    let Some(index) = lines.iter().position(|(place, _)| place.line == mistake.place.line) else {
        return mistake;
    };
    let (place, written) = lines[index];
    if written.len() > MAX_LINE_LEN {
        return mistake;
    }
    for spelling in spellings(written.trim()) {
        let mut lines = lines.to_vec();
        lines[index].1 = &spelling;
        let gets_further = |later: Mistake| later.place.line > place.line;
        if super::parse(place, &lines).err().is_none_or(gets_further) {
            let what = mistake.cause.split("; ").next().unwrap_or_default();
            mistake.cause = format!("{what}; write `{spelling}`");
            return mistake;
        }
    }
    if written.trim_start().contains(" where ") && mistake.cause.starts_with("expected") {
        mistake.cause += "; `where` takes a line of its own";
    }
    mistake
}

/// Each builds on the one before.
fn spellings(written: &str) -> Vec<String> {
    let mut line = written.trim_end_matches([';', ':']).to_owned();
    for (theirs, ours) in SYNONYMS {
        line = line.replace(theirs, ours);
    }
    let mut all = vec![line.clone()];
    for rewrite in [methods, conditions, bare_count, items, missing_marks, shared_range, braces] {
        line = rewrite(&line);
        all.push(line.clone());
    }
    all.retain(|spelling| spelling != written);
    all
}

/// `s.len()`, `|s|` and `a.max()`
fn methods(line: &str) -> String {
    let mut line = line.to_owned();
    for function in ["len", "abs", "min", "max", "sum"] {
        while let Some((before, after)) = line.split_once(&format!(".{function}()")) {
            let start = match before.strip_suffix(')') {
                Some(inside) => inside.rfind('(').unwrap_or(0),
                None => before.trim_end_matches(is_name_char).len(),
            };
            let argument = before[start..].trim_start_matches('(').trim_end_matches(')');
            line = format!("{}{function}({argument}){after}", &before[..start]);
        }
    }
    if let [before, inside, after] = line.split('|').collect::<Vec<_>>()[..]
        && !inside.is_empty()
        && inside.trim() == inside
    {
        let function = if is_name(inside) { "len" } else { "abs" };
        return format!("{before}{function}({inside}){after}");
    }
    line
}

fn conditions(line: &str) -> String {
    let is_bare = line.starts_with("sum(") || line.contains(" != ");
    match line.starts_with("where ") {
        true => line.replace(" = ", " == ").replace(" or ", " || ").replace(", ", " && "),
        false if is_bare && !line.contains("where ") => format!("where {line}"),
        false => line.into(),
    }
}

/// `for i in n {`, and `n lines of …`
fn bare_count(line: &str) -> String {
    if let Some((count, row)) = line.split_once(" lines of ") {
        return format!("repeat {count} {{ {row} }}");
    }
    match line.strip_prefix("for ").and_then(|rest| rest.split_once(" in ")) {
        Some((index, rest)) if !rest.split('{').next().unwrap_or_default().contains("..") => {
            format!("for {index} in 0..{}", rest.replacen("range(", "(", 1))
        }
        _ => line.into(),
    }
}

fn items(line: &str) -> String {
    if line.starts_with("where ") {
        return line.into();
    }
    let (head, rest) = line.split_at(line.find("{ ").map_or(0, |brace| brace + 2));
    let body = rest.strip_suffix(" }").unwrap_or(rest);
    let mut rewritten = Vec::new();
    for item in split_items(body) {
        let apply =
            |item: String, rewrite: &fn(&str) -> Option<String>| rewrite(&item).unwrap_or(item);
        rewritten.push(OF_ITEMS.iter().fold(item.into(), apply));
    }
    format!("{head}{}{}", rewritten.join(", "), &rest[body.len()..])
}

/// The commas of `n: 1..=5 m: 1..=5`, and the `*` of `2n`.
fn missing_marks(line: &str) -> String {
    const PREFIXES: [&str; 8] =
        ["repeat", "where", "sorted", "distinct", "once", "for", "in", "or"];
    let mut mended = String::new();
    let mut previous = "";
    for word in line.split(' ') {
        let ends_item = previous.ends_with(|c: char| is_name_char(c) || ")]\"".contains(c));
        let starts_item = word.starts_with(|c: char| is_name_char(c) || "[\"".contains(c));
        if ends_item && starts_item && !PREFIXES.contains(&previous) && !PREFIXES.contains(&word) {
            mended.push(',');
        }
        if !previous.is_empty() {
            mended.push(' ');
        }
        let mut last = ' ';
        let mut is_in_number = false;
        for c in word.chars() {
            if is_in_number && c.is_alphabetic() && c != 'e' {
                mended.push_str(" * ");
            }
            is_in_number = c.is_ascii_digit() && (is_in_number || !is_name_char(last));
            mended.push(c);
            last = c;
        }
        previous = word;
    }
    mended
}

/// `n, m: 1..=100`
fn shared_range(line: &str) -> String {
    let mut items: Vec<String> = split_items(line).into_iter().map(String::from).collect();
    for index in (1..items.len()).rev() {
        if let Some((name, range)) = items[index].split_once(": ")
            && is_name(name)
            && is_name(&items[index - 1])
        {
            items[index - 1] = format!("{}: {range}", items[index - 1]);
        }
    }
    items.join(", ")
}

/// `repeat n: ITEMS`
fn braces(line: &str) -> String {
    match line.split_once(": ") {
        Some((head, row)) if line.starts_with("repeat ") && !line.contains('{') => {
            format!("{head} {{ {row} }}")
        }
        _ => line.into(),
    }
}

/// `1 <= n <= 100`
fn inequality(item: &str) -> Option<String> {
    let (low, rest) = item.split_once("<=")?;
    let (name, high) = rest.split_once('<')?;
    let (dots, high) = high.strip_prefix('=').map_or(("..", high), |high| ("..=", high));
    Some(format!("{}: {}{dots}{}", name.trim(), low.trim(), high.trim()))
}

/// `n in 1..=5` and `n = 1..=5`
fn other_separator(item: &str) -> Option<String> {
    let (name, rest) = item.split_once(" in ").or(item.split_once(" = "))?;
    let range = rest.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.split_once(", "));
    let rest = range.map_or(rest.into(), |(low, high)| format!("{low}..={high}"));
    is_name(name).then(|| format!("{name}: {rest}"))
}

/// `a[n]: 1..=9`
fn subscript(item: &str) -> Option<String> {
    let (name, rest) = item.split_once('[')?;
    let (len, range) = rest.split_once("]: ")?;
    is_name(name).then(|| format!("{name}: [{range}; {len}]"))
}

/// `n: usize`, as `input!` has it.
fn rust_type(item: &str) -> Option<String> {
    let types = [("usize", "1..=?"), ("Usize1", "1..=?"), ("String", "chars(\"a-z\", 1..=?)")];
    let numbers = ["i32", "i64", "u32", "u64", "int"].map(|name| (name, "?..=?"));
    let words = [("Chars", types[2].1)];
    let is_there =
        |(name, _): &(&str, &str)| item.split(|c| !is_name_char(c)).any(|it| it == *name);
    let (name, range) = types.into_iter().chain(numbers).chain(words).find(is_there)?;
    (!item.contains("::")).then(|| item.replace(name, range))
}

/// `distinct [1..=n; n]`, where there are no rows to differ.
fn outer_order(item: &str) -> Option<String> {
    let order = ["sorted distinct ", "distinct ", "sorted "].into_iter().find(|order| {
        item.contains(&format!("{order}[")) || item.ends_with(&format!("] {}", order.trim()))
    })?;
    let array = item.replace(order, "");
    Some(array.trim_end_matches(order.trim()).trim_end().replacen('[', &format!("[{order}"), 1))
}

/// `[1..=9, n]` and `[1..=9] * n`
fn array_count(item: &str) -> Option<String> {
    if item.contains(';') || item.contains(" for ") {
        return None;
    } else if let Some((array, len)) = item.rsplit_once("] * ") {
        return Some(format!("{array}; {len}]"));
    }
    let (element, len) = item.strip_suffix(']')?.rsplit_once(',')?;
    Some(format!("{element};{len}]"))
}

/// `permutation(n)` and `tree(n)`
fn shortcut(item: &str) -> Option<String> {
    let (head, arguments) = item.strip_suffix(')')?.split_once('(')?;
    let (name, function) = head.split_at(head.rfind(' ').map_or(0, |space| space + 1));
    match (function, arguments.split_once(", ")) {
        ("perm" | "permutation", None) => {
            Some(format!("{name}[distinct 1..={arguments}; {arguments}]"))
        }
        ("tree", None) => Some(format!("repeat {arguments} - 1 {{ tree_edge({arguments}) }}")),
        ("graph", Some((n, m))) => Some(format!("repeat {m} {{ graph_edge({n}) }}")),
        ("edge", None) => Some(format!("{name}graph_edge({arguments})")),
        _ => None,
    }
}

/// `chars(a-z, n)`, `chars("a-z"; n)`, `chars(n, "a-z")`, `chars("a-z")` and `chars(n)`
fn alphabet(item: &str) -> Option<String> {
    let (head, arguments) = item.strip_suffix(')')?.split_once("chars(")?;
    let is_a_length = is_name(arguments) || arguments.contains("..");
    let alone = if is_a_length { ("a-z", arguments) } else { (arguments, "1..=?") };
    let (mut letters, mut len) = arguments.split_once([',', ';']).unwrap_or(alone);
    if len.trim_start().starts_with('"') {
        std::mem::swap(&mut letters, &mut len);
    }
    let letters = letters.trim().trim_matches(['"', '[', ']']);
    let len = len.trim();
    (!letters.starts_with('\'')).then(|| format!("{head}chars(\"{letters}\", {len})"))
}

/// At the commas that are outside all brackets.
fn split_items(line: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    };
    line.split(is_separator).map(str::trim).collect()
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(is_name_char)
}
