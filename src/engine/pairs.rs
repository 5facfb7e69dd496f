//! `key=value` words: how a start is spelled in a save, a log, a link or at the prompt.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::text::quote;

const MAX_PAIRS: usize = 16;
const MAX_VALUE: usize = 600;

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

    /// Adds a pair from outside, if it is short and needs no quoting anywhere.
    pub fn with_checked(self, key: &str, value: &str) -> Result<Self, PairsError> {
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

    /// The query of a link. Values hold nothing that needs encoding.
    pub fn query(&self) -> String {
        self.joined("&")
    }

    fn joined(&self, between: &str) -> String {
        self.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(between)
    }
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
