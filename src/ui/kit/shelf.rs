//! The saved games that are not on screen.

use crate::engine::record::{self, BadRecord, MAX_RECORD, Save};
use crate::engine::text::escape;

/// A session holds only the newest saves. Older ones stay stored, and come back as these go.
const MAX_GAMES: usize = 30;
const MAX_FINISHED: usize = 10;
const MAX_BYTES: usize = 2 * MAX_RECORD;

#[derive(Debug, Clone)]
pub struct Saved {
    pub key: String,
    /// The record as it is stored.
    pub text: String,
    pub save: Save,
}

impl Saved {
    pub fn read(key: &str, text: &str) -> Result<Self, BadRecord> {
        Ok(Self { key: key.to_owned(), text: text.to_owned(), save: record::decode(text)? })
    }

    pub fn write(key: String, save: Save) -> Self {
        Self { key, text: record::encode(&save), save }
    }

    /// The summary came from storage, so it is not trusted.
    pub fn label(&self) -> String {
        escape(&self.save.summary).chars().take(48).collect()
    }

    pub fn is_of(&self, game: &str) -> bool {
        self.save.start.split(' ').next().and_then(|pair| pair.strip_prefix("game=")) == Some(game)
    }

    fn is_finished(&self) -> bool {
        self.save.over && !self.save.kept
    }

    /// Whether "continue" should mean this game.
    pub fn is_under_way(&self) -> bool {
        !self.save.over && !self.save.kept
    }
}

/// Newest first.
#[derive(Debug, Default)]
pub struct Shelf(Vec<Saved>);

impl Shelf {
    pub fn put(&mut self, saved: Saved) {
        self.take(&saved.key);
        let at = self.0.partition_point(|other| other.save.updated > saved.save.updated);
        self.0.insert(at, saved);
        while self.0.len() > MAX_GAMES || self.0.iter().map(|saved| saved.text.len()).sum::<usize>() > MAX_BYTES {
            let finished = self.0.iter().rposition(Saved::is_finished);
            self.0.remove(finished.unwrap_or(self.0.len() - 1));
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Saved> {
        self.0.iter().position(|saved| saved.key == key).map(|at| self.0.remove(at))
    }

    /// Takes the finished games but for the newest few.
    pub fn take_old(&mut self) -> Vec<Saved> {
        let mut newer = 0;
        let is_old = |saved: &mut Saved| {
            newer += usize::from(saved.is_finished());
            saved.is_finished() && newer > MAX_FINISHED
        };
        self.0.extract_if(.., is_old).collect()
    }

    pub fn games(&self) -> &[Saved] {
        &self.0
    }

    /// The key of the newest game that is `wanted`.
    pub fn newest(&self, wanted: impl Fn(&Saved) -> bool) -> Option<String> {
        self.0.iter().find(|saved| wanted(saved)).map(|saved| saved.key.clone())
    }
}
