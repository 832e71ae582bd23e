//! Finds the examples in text that is copied from a statement.

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Input,
    Output,
    /// Whatever follows is prose.
    Other,
}

const LABELS: [(&str, Label); 12] = [
    ("Input", Label::Input),
    ("输入", Label::Input),
    ("Output", Label::Output),
    ("输出", Label::Output),
    ("Explanation", Label::Other),
    ("解释", Label::Other),
    ("Example", Label::Other),
    ("示例", Label::Other),
    ("Constraints", Label::Other),
    ("提示", Label::Other),
    ("Note", Label::Other),
    ("Follow", Label::Other),
];

pub struct Example {
    pub input: String,
    pub output: Option<String>,
}

/// A text with no `Input` label is one input, up to any other label.
pub fn examples(text: &str) -> Vec<Example> {
    let (unlabelled, sections) = sections(text);
    let mut examples = Vec::new();
    if sections.iter().all(|(label, _)| *label != Label::Input) {
        examples.push(Example { input: unlabelled, output: None });
    }
    for (label, body) in sections {
        match (label, examples.last_mut()) {
            (Label::Input, _) => examples.push(Example { input: body, output: None }),
            (Label::Output, Some(last)) => {
                _ = last.output.get_or_insert(up_to_the_prose(&body).into())
            }
            _ => {}
        }
    }
    examples
}

/// The answer in a text, which may have a label before it and an explanation after it.
pub fn answer(text: &str) -> String {
    let (unlabelled, sections) = sections(text);
    match sections.iter().find(|(label, _)| *label == Label::Output) {
        Some((_, body)) => up_to_the_prose(body).into(),
        None => unlabelled,
    }
}

/// Returns what comes before the first label, and then what comes after each.
fn sections(text: &str) -> (String, Vec<(Label, String)>) {
    let mut unlabelled = String::new();
    let mut sections: Vec<(Label, String)> = Vec::new();
    for line in text.split_inclusive('\n') {
        match (label_of(line), sections.last_mut()) {
            (Some((label, rest)), _) => sections.push((label, rest.into())),
            (None, Some((_, body))) => *body += line,
            (None, None) => unlabelled += line,
        }
    }
    (unlabelled, sections)
}

fn label_of(line: &str) -> Option<(Label, &str)> {
    let line = line.trim_start().trim_start_matches('*');
    let (label, rest) =
        LABELS.iter().find_map(|&(word, label)| Some((label, line.strip_prefix(word)?)))?;
    // `InputSize = 3` is an argument.
    if rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        || rest.trim_start().starts_with('=')
    {
        return None;
    }
    Some((label, rest.trim_start_matches([':', '：', '*', ' ', '\u{a0}'])))
}

/// An explanation does not always have a label. The answer ends with the first line that completes
/// it.
fn up_to_the_prose(body: &str) -> &str {
    let line_ends = body.match_indices('\n').map(|(offset, _)| offset);
    let is_complete = |start: &&str| {
        !start.trim_end().ends_with(',')
            && text::value::parse_all(start).is_ok_and(|values| !values.is_empty())
    };
    if text::value::parse_all(body).is_ok_and(|values| values.len() == 1) {
        return body;
    }
    line_ends.map(|end| &body[..end]).find(is_complete).unwrap_or(body)
}
