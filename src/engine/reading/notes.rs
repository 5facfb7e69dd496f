//! What a reader tells the player that it assumed or passed over.

/// No more spans of lines than this are named.
const MAX_SPANS: usize = 6;

/// What a file holds, and a sentence for each thing that was assumed in reading it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Noted<T> {
    pub value: T,
    pub notes: Vec<String>,
}

impl<T> Noted<T> {
    pub fn plain(value: T) -> Self {
        Self { value, notes: Vec::new() }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Noted<U> {
        Noted { value: change(self.value), notes: self.notes }
    }
}

/// "Passed over lines 1-4 and 9.", with `what` before the lines. They are given in order.
pub fn passed_over(what: &str, lines: &[usize]) -> Option<String> {
    let name = |span: &[usize]| match *span {
        [first, .., last] if first != last => format!("{first}-{last}"),
        _ => span[0].to_string(),
    };
    let spans = lines.chunk_by(|&line, &next| next <= line + 1);
    let mut names: Vec<_> = spans.take(MAX_SPANS + 1).map(name).collect();
    let last = names.pop()?;
    Some(match names.len() {
        0 if lines.first() == lines.last() => format!("Passed over {what}line {last}."),
        0 => format!("Passed over {what}lines {last}."),
        MAX_SPANS => format!("Passed over {what}lines {} and more.", names.join(", ")),
        _ => format!("Passed over {what}lines {} and {last}.", names.join(", ")),
    })
}
