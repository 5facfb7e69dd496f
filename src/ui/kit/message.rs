//! The words above the prompt.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    /// The progress of a search, which means nothing once it has ended.
    Working,
}

#[derive(Debug, Clone, Default)]
pub struct Message {
    pub tone: Tone,
    pub text: String,
    /// The note of whoever set the challenge, in quotation marks. It is shown under the text, set apart from it.
    pub note: String,
    /// A refusal that is shown under the text, and leaves it standing.
    pub refusal: String,
    /// Whether the player has done nothing since it appeared.
    pub is_new: bool,
}

impl Message {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), is_new: true, ..Self::default() }
    }

    /// The note, with a label that says whose words they are.
    pub fn labelled_note(&self) -> Option<String> {
        (!self.note.is_empty()).then(|| format!("The setter's note: {}", self.note))
    }
}
