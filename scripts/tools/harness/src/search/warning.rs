//! What the user should know, though it fails nothing.

pub struct Warning {
    /// A sentence that starts with the file or the line that it is about, if there is one.
    pub what: String,
    pub input: Option<Vec<u8>>,
    /// A note tells of the ordinary, and a warning of what may be wrong.
    pub is_note: bool,
}

impl Warning {
    pub fn new(what: String) -> Self {
        Self { what, input: None, is_note: false }
    }

    pub fn note(what: String) -> Self {
        Self { is_note: true, ..Self::new(what) }
    }

    pub fn on(self, input: &[u8]) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}
