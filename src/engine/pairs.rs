//! `key=value` words: how a start is spelled in a save, a log, a link or at the prompt.

use std::fmt::{self, Display};
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::text::quote;
use super::user_text::Field;

const MAX_PAIRS: usize = 16;
const MAX_VALUE: usize = 600;
/// What is percent-encoded in a text. A space is then written as `+`, as in any link.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b' ').remove(b'-');

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PairsError {
    #[error("{} is not a setting, which is a name, = and a value", quote(.0))]
    NotAPair(String),
    #[error("{key} must be {}, not {}", choices.join(" or "), quote(given))]
    NotAChoice { key: String, choices: Vec<String>, given: String },
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pairs(Vec<(String, String)>);

impl Pairs {
    /// Reads pairs whose first may be a bare value, which is then that of `main`.
    pub fn typed(main: &str, text: &str) -> Result<Self, PairsError> {
        match text.split_whitespace().next().filter(|word| !word.contains('=')) {
            Some(value) => text.trim_start()[value.len()..].parse::<Self>()?.with_checked(main, value),
            None => text.parse(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|&(k, _)| k == key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        match self.0.iter_mut().find(|(k, _)| k == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.0.push((key.to_owned(), value.to_string())),
        }
        self
    }

    /// Sets `key` if there is a value for it.
    pub fn with_any(self, key: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Adds a pair from outside, if it is short and needs no quoting anywhere. A title, a note or a name may be
    /// any text, percent-encoded, and its own reader checks it.
    pub fn with_checked(self, key: &str, value: &str) -> Result<Self, PairsError> {
        if is_text(key) {
            return Ok(
                self.with(&key.to_ascii_lowercase(), percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy())
            );
        }
        let is_plain = |word: &str| {
            (1..=MAX_VALUE).contains(&word.len())
                && word.chars().all(|c| c.is_ascii_alphanumeric() || ":,._-".contains(c))
        };
        if is_plain(key) && is_plain(value) && self.0.len() < MAX_PAIRS {
            Ok(self.with(&key.to_ascii_lowercase(), value))
        } else {
            Err(PairsError::NotAPair(format!("{key}={value}")))
        }
    }

    pub fn keeping(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        self.0.retain(|(key, _)| is_wanted(key));
        self
    }

    /// The value of `key`, if it is set.
    pub fn parsed<T: FromStr>(&self, key: &str) -> Result<Option<T>, T::Err> {
        self.get(key).map(str::parse).transpose()
    }

    /// The one of `choices` that `key` names, if it is set.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, PairsError> {
        let Some(wanted) = self.get(key) else { return Ok(None) };
        match choices.iter().find(|(name, _)| wanted.eq_ignore_ascii_case(name)) {
            Some(&(_, value)) => Ok(Some(value)),
            None => Err(PairsError::NotAChoice {
                key: key.to_owned(),
                choices: choices.iter().map(|&(name, _)| name.to_owned()).collect(),
                given: wanted.to_owned(),
            }),
        }
    }

    /// The same pairs in lower case, but for any text.
    pub fn in_lower_case(mut self) -> Self {
        self.0.iter_mut().filter(|(key, _)| !is_text(key)).for_each(|(_, value)| value.make_ascii_lowercase());
        self
    }

    /// The query of a link.
    pub fn query(&self) -> String {
        self.joined("&")
    }

    fn joined(&self, between: &str) -> String {
        let word = |(key, value)| match is_text(key) {
            true => format!("{key}={}", utf8_percent_encode(value, ENCODED)).replace(' ', "+"),
            false => format!("{key}={value}"),
        };
        self.iter().map(word).collect::<Vec<_>>().join(between)
    }
}

fn is_text(key: &str) -> bool {
    Field::ALL.iter().any(|field| field.key().eq_ignore_ascii_case(key))
}

/// The name that `choices` give to `value`.
pub fn name_of<T: PartialEq>(value: &T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|(_, choice)| choice == value).map_or("", |&(name, _)| name)
}

impl Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.joined(" "))
    }
}

impl FromStr for Pairs {
    type Err = PairsError;

    fn from_str(text: &str) -> Result<Self, PairsError> {
        text.split_whitespace().try_fold(Self::default(), |pairs, word| {
            let (key, value) = word.split_once('=').ok_or_else(|| PairsError::NotAPair(word.to_owned()))?;
            pairs.with_checked(key, value)
        })
    }
}
