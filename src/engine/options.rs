//! How a game starts, as `key=value` pairs. Saves, logs, links and the command line all use them.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::text::quote;

const MAX_PAIRS: usize = 16;
const MAX_VALUE: usize = 600;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options(Vec<(String, String)>);

impl Options {
    pub fn new(game: &str) -> Self {
        Self::default().with("game", game)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs().find(|&(k, _)| k == key).map(|(_, value)| value)
    }

    pub fn game(&self) -> &str {
        self.get("game").unwrap_or_default()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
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

    /// Sets `key` unless it is set already.
    pub fn or(self, key: &str, value: impl Display) -> Self {
        if self.get(key).is_some() { self } else { self.with(key, value) }
    }

    pub fn without(mut self, key: &str) -> Self {
        self.0.retain(|(k, _)| k != key);
        self
    }

    /// Drops every key but `game` and `keys`, and puts those in order, so equal starts are equal.
    pub fn only(&self, keys: &[&str]) -> Self {
        keys.iter().fold(Self::new(self.game()), |kept, key| kept.with_any(key, self.get(key)))
    }

    pub fn in_lower_case(mut self) -> Self {
        self.0.iter_mut().for_each(|(_, value)| value.make_ascii_lowercase());
        self
    }

    /// The value among `choices` that `key` names; the first if `key` is not set.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let wanted = self.get(key);
        let found = choices.iter().find(|(name, _)| wanted.is_none_or(|w| w.eq_ignore_ascii_case(name)));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            format!("{key} must be {}, not {}", names.join(" or "), quote(wanted.unwrap_or_default()))
        })
    }

    /// The query of a link that opens this start. Values hold nothing that needs encoding.
    pub fn query(&self) -> String {
        self.to_string().replace(' ', "&")
    }
}

impl Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.pairs().map(|(key, value)| format!("{key}={value}")).collect();
        f.write_str(&pairs.join(" "))
    }
}

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = |word: &str| {
            (1..=MAX_VALUE).contains(&word.len())
                && word.chars().all(|c| c.is_ascii_alphanumeric() || ":,._-".contains(c))
        };
        let mut options = Self::default();
        for pair in text.split_whitespace() {
            match pair.split_once('=') {
                Some((key, value)) if plain(key) && plain(value) && options.0.len() < MAX_PAIRS => {
                    options = options.with(&key.to_ascii_lowercase(), value);
                }
                _ => return Err(format!("{} is not a setting such as board=english", quote(pair))),
            }
        }
        Ok(options)
    }
}
