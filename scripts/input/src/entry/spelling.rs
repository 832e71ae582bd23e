//! Finds the nearest right spelling of a line that does not parse.
//!
//! The tables hold habits from statements and from other languages. A spelling is offered only if the
//! block then parses past that line, so a wrong guess costs nothing.

use crate::data::{Mistake, Place};

const MAX_LINE_LEN: usize = 300;
const MAX_SPELLINGS: usize = 60;

/// All of these are always applied.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("**", "^"), ("≤", "<="), ("≦", "<="), ("≥", ">="), ("≠", "!="), ("<>", "!="), ("×", "*"),
    ("·", "*"), ("⋅", "*"), ("−", "-"), ("“", "\""), ("”", "\""), ("...", "..="), ("..<", ".."),
    ("=..", "..="), ("~", "..="), (" to ", "..="), (" mod ", " % "), (" and ", " && "), ("not ", "!"),
    (" times", ""), (" # ", " // "), (".pow(", "^("), ("unique ", "distinct "), ("<=", " <= "),
    ("increasing ", "sorted distinct "), ("ascending ", "sorted "), ("string(", "chars("),
    ("str(", "chars("), ("word(", "chars("), ("char(", "chars("), ("length(", "len("),
    ("directed_edges(", "directed_edge("), ("tree_edges(", "tree_edge("), ("perm(", "permutation("),
    ("once: ", "once "), ("loop ", "repeat "), ("if ", "where "),
    ("assert ", "where "), ("let ", ""), (",000", "_000"), ("¹⁸", "^18"), ("¹²", "^12"), ("²", "^2"),
    ("³", "^3"), ("⁴", "^4"), ("⁵", "^5"), ("⁶", "^6"), ("⁷", "^7"), ("⁹", "^9"),
];

/// On the left of a form, these stand for a name, digits, one item or expression, and any text.
const MARKS: [char; 4] = ['#', '%', '@', '~'];
const FORMS: &[(&str, &str)] = &[
    ("@ <= # <= @", "$2: $1..=$3"),
    ("@ <= # < @", "$2: $1..$3"),
    ("# in [@, @]", "$1: $2..=$3"),
    ("for # in range(@)", "for $1 in 0..$2"),
    ("for # in @ {", "for $1 in 0..$2 {"),
    ("# in @", "$1: $2"),
    ("# = @", "$1: $2"),
    ("#, #: @", "$1: $3, $2: $3"),
    ("#[@]: @", "$1: [$3; $2]"),
    ("[@, @]", "[$1; $2]"),
    ("[@] * @", "[$1; $2]"),
    ("distinct [", "[distinct "),
    ("sorted [", "[sorted "),
    ("[@] #", "[$2 $1]"),
    ("permutation(@)", "[distinct 1..=$1; $1]"),
    ("tree(@)", "repeat $1 - 1 { tree_edge($1) }"),
    ("graph(@, @)", "repeat $2 { graph_edge($1) }"),
    ("edge(", "graph_edge("),
    ("repeat @: ~", "repeat $1 { $2 }"),
    ("@ lines of ~", "repeat $1 { $2 }"),
    ("chars(@; @)", "chars($1, $2)"),
    ("chars(@, \"@\")", "chars(\"$2\", $1)"),
    ("chars([@], ", "chars(\"$1\", "),
    ("chars(@, ", "chars(\"$1\", "),
    ("chars(\"@\")", "chars(\"$1\", 1..=?)"),
    ("chars(@)", "chars(\"a-z\", $1)"),
    ("usize", "1..=?"),
    ("Usize1", "1..=?"),
    ("i%", "?..=?"),
    ("u%", "?..=?"),
    ("int", "?..=?"),
    ("String", "chars(\"a-z\", 1..=?)"),
    ("Chars", "chars(\"a-z\", 1..=?)"),
    ("#.#()", "$2($1)"),
    ("(@).#()", "$2($1)"),
    ("|#|", "len($1)"),
    ("|@|", "abs($1)"),
    ("%#", "$1 * $2"),
    ("@ #:", "$1, $2:"),
    ("@ [", "$1, ["),
    ("@ = ", "$1 == "),
    ("where @ or ", "where $1 || "),
    ("where @, ", "where $1 && "),
    ("@ != ", "where $1 != "),
    ("sum(", "where sum("),
];

pub fn with_advice(mut mistake: Mistake, lines: &[(Place, &str)]) -> Mistake {
    let at = lines.iter().position(|(place, _)| place.line == mistake.place.line);
    let Some(at) = at.filter(|&at| lines[at].1.len() <= MAX_LINE_LEN) else { return mistake };
    let (place, written) = lines[at];
    let is_better = |spelling: &&String| {
        let mut lines = lines.to_vec();
        lines[at].1 = spelling;
        let gets_further = |later: Mistake| later.place.line > place.line;
        *spelling != written.trim()
            && super::parse(place, &lines, Vec::new()).err().is_none_or(gets_further)
    };
    if let Some(spelling) = spellings(written).iter().find(is_better) {
        let what = mistake.cause.split("; ").next().unwrap_or_default();
        mistake.cause = format!("{what}; write `{spelling}`");
    } else if written.trim_start().contains(" where ") && mistake.cause.starts_with("expected") {
        mistake.cause += "; `where` takes a line of its own";
    }
    mistake
}

/// Those with the fewest changes come first.
fn spellings(written: &str) -> Vec<String> {
    let mut line = written.trim().trim_end_matches([';', ':']).to_owned();
    for (theirs, ours) in SYNONYMS {
        line = line.replace(theirs, ours);
    }
    let mut all = vec![Vec::from_iter(line.split_whitespace()).join(" ")];
    let mut next = 0;
    while let Some(line) = all.get(next).filter(|_| all.len() < MAX_SPELLINGS).cloned() {
        for spelling in FORMS.iter().filter_map(|form| rewritten(&line, form)) {
            if spelling.len() <= 2 * written.len() + 40 && !all.contains(&spelling) {
                all.push(spelling);
            }
        }
        next += 1;
    }
    all
}

/// At the first place that has the form.
fn rewritten(line: &str, (theirs, ours): &(&str, &str)) -> Option<String> {
    let starts_a_word =
        |&(at, c): &(usize, char)| c != ' ' && !(is_in_name(c) && line[..at].ends_with(is_in_name));
    if !theirs.split(MARKS).all(|literal| line.contains(literal)) {
        return None;
    }
    line.char_indices().filter(starts_a_word).find_map(|(at, _)| {
        let mut parts = Vec::new();
        let rest = after_form(theirs, &line[at..], &mut parts)?;
        let fill =
            |text: String, (number, part): (usize, &str)| text.replace(&format!("${number}"), part);
        Some(format!("{}{}{rest}", &line[..at], (1..).zip(parts).fold(ours.to_string(), fill)))
    })
}

/// What is left of the text, if it starts with the form. Each part is as long as it can be.
fn after_form<'a>(form: &str, text: &'a str, parts: &mut Vec<&'a str>) -> Option<&'a str> {
    let Some(at) = form.find(MARKS) else { return text.strip_prefix(form) };
    let (text, later) = (text.strip_prefix(&form[..at])?, &form[at + 1..]);
    for end in ends_of_a_part(&form[at..=at], text).into_iter().rev() {
        parts.push(&text[..end]);
        if let Some(rest) = after_form(later, &text[end..], parts) {
            return Some(rest);
        }
        parts.pop();
    }
    None
}

fn ends_of_a_part(mark: &str, text: &str) -> Vec<usize> {
    let run_of = |is_in: fn(char) -> bool| text.len() - text.trim_start_matches(is_in).len();
    let mut ends = Vec::new();
    match mark {
        "#" if text.starts_with(|c: char| c.is_ascii_digit()) => {}
        "#" => ends.push(run_of(is_in_name)),
        "%" => ends.push(run_of(|c| c.is_ascii_digit())),
        "~" => ends.push(text.len()),
        _ => {
            let mut depth = 0;
            for (at, c) in text.char_indices() {
                depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
                if depth < 0 || (depth == 0 && ",{}".contains(c)) {
                    break;
                }
                ends.extend((depth == 0 && c != ' ').then_some(at + c.len_utf8()));
            }
        }
    }
    ends.retain(|&end| end > 0);
    ends
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
