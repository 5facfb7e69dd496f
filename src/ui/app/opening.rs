//! Bringing a game on screen: the first of a session, a new one, or a saved one.

use super::App;
use crate::engine::options::Options;
use crate::engine::record::{self, BadRecord, SAVE_PREFIX, TALLY_PREFIX};
use crate::engine::text::count;
use crate::ui::effect::Effect;
use crate::ui::games;
use crate::ui::play::Table;
use crate::ui::shelf::Saved;

/// How a session opens.
#[derive(Debug, Clone)]
pub enum Opening {
    Title,
    /// The newest unfinished game, of this kind if one is named; or else a new one.
    Last(Option<&'static str>),
    /// The unfinished game with this start if there is one, or else a new one.
    Same(Options),
    Fresh(Options),
    /// The record that a page was showing.
    Record {
        key: String,
        value: String,
    },
}

impl App {
    /// Takes a stored record. One that cannot be read is reported, and is never written to.
    pub fn remember(&mut self, key: &str, value: &str) {
        let read = match () {
            () if !record::is_key(key) => return,
            () if key.starts_with(SAVE_PREFIX) => Saved::read(key, value).map(|saved| self.cx.shelf.put(saved)),
            () if key.starts_with(TALLY_PREFIX) => record::decode(value).map(|tally| self.cx.stats.add(&tally)),
            () => Err(BadRecord::Newer),
        };
        if let Err(why) = read {
            self.unread.get_or_insert((key.to_owned(), why, 0)).2 += 1;
        }
    }

    /// Shows the first screen, once the records are in. After an error that is the title screen.
    pub fn begin(&mut self, opening: Opening) -> Result<(), String> {
        self.show_title();
        let result = match opening {
            Opening::Title => Ok(()),
            Opening::Last(game) => {
                let last = self.cx.shelf.newest(|saved| saved.is_under_way() && game.is_none_or(|g| saved.is_of(g)));
                self.resume_or_start(last, &Options::new(game.unwrap_or(games::GAMES[0].name)))
            }
            Opening::Same(options) => games::start(&options, &mut self.cx).and_then(|table| {
                let open = games::find(options.game())?.incidental.filter(|key| options.get(key).is_none());
                let same = self.unfinished(table.options(), open);
                self.resume_or_start(same, table.options())
            }),
            Opening::Fresh(options) => self.start(&options),
            Opening::Record { key, value } => match Saved::read(&key, &value) {
                Ok(saved) if record::is_key(&key) => self.resume(saved),
                Ok(_) => Err("that saved game has a bad name".to_owned()),
                Err(why) => Err(format!("your last game was not opened, because {why}; it has been kept")),
            },
        };
        if let Some((key, why, total)) = self.unread.take() {
            let others = if total > 1 { format!(" (nor {})", count(total - 1, "other")) } else { String::new() };
            self.cx.refuse(format!("The saved record {key} could not be read{others}: {why}. It has been kept."));
        }
        self.follow();
        result
    }

    /// The key of the newest unfinished game with this start, whatever its value for `open`.
    fn unfinished(&self, start: &Options, open: Option<&str>) -> Option<String> {
        let settled = |options: Options| options.without(open.unwrap_or_default());
        let wanted = settled(start.clone());
        self.cx
            .shelf
            .newest(|saved| saved.is_under_way() && saved.save.start.parse().map(settled).as_ref() == Ok(&wanted))
    }

    fn resume_or_start(&mut self, key: Option<String>, options: &Options) -> Result<(), String> {
        let resumed = key.map(|key| self.resume_key(&key));
        if resumed != Some(Ok(())) {
            self.start(options)?;
        }
        if let Some(Err(why)) = resumed {
            self.warn(&why);
        }
        Ok(())
    }

    pub(super) fn start(&mut self, options: &Options) -> Result<(), String> {
        let table = games::start(options, &mut self.cx)?;
        let start = table.options().clone();
        self.seat(table);
        if self.unfinished(&start, None).is_some() {
            self.cx.add("Your earlier try is under saved.");
        }
        for Saved { key, text, .. } in self.cx.shelf.take_old() {
            self.cx.effects.push(Effect::Forget { key, value: text });
        }
        Ok(())
    }

    pub(super) fn resume_key(&mut self, key: &str) -> Result<(), String> {
        let saved = self.cx.shelf.games().iter().find(|saved| saved.key == key);
        self.resume(saved.ok_or("there is no such saved game")?.clone())
    }

    fn resume(&mut self, saved: Saved) -> Result<(), String> {
        let (key, is_copy) = (saved.key.clone(), saved.save.kept);
        let table = games::restore(saved);
        if !is_copy || table.is_err() {
            self.cx.shelf.take(&key);
        }
        self.seat(table.map_err(|why| format!("the saved game {key} is damaged, and has been kept: {why}"))?);
        Ok(())
    }

    /// Puts the game in play away, and `table` in its place.
    pub(super) fn seat(&mut self, table: Box<dyn Table>) {
        if let Some(mut old) = self.table.take() {
            old.close(&mut self.cx);
        }
        self.screens = Vec::new();
        self.table.insert(table).open(&mut self.cx);
    }
}
