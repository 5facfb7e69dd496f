//! Bringing a game on screen: the first of a session, a new one, a saved one, or one from a file.

use super::loading::{Contents, Loader, Report};
use super::update::Next;
use super::{App, title};
use crate::engine::movefile::ReadAs;
use crate::engine::record::{self, BadRecord, SAVE_PREFIX, TALLY_PREFIX};
use crate::engine::start::AnyStart;
use crate::engine::text::{count, escape};
use crate::ui::kit::effect::{Change, Transfer};
use crate::ui::kit::environment::Files;
use crate::ui::kit::intent::{Action, Intent, Source};
use crate::ui::kit::shelf::Saved;
use crate::ui::play::Playing;

const MAX_FILE_NAME: usize = 200;

/// How a session opens.
pub enum Opening {
    Title,
    /// The newest unfinished game, of this kind if one is named; or else a new one.
    Last(Option<&'static str>),
    /// The unfinished game with this start if there is one, or else a new one.
    Same(AnyStart),
    Fresh(AnyStart),
    /// The record that a page was showing.
    Record {
        key: String,
        value: String,
    },
    /// A file, which is taken to be for `start` unless it names its own.
    File {
        start: AnyStart,
        name: String,
        bytes: Vec<u8>,
        how: ReadAs,
    },
    Given(Box<dyn Playing>),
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
            Opening::Last(name) => {
                let last =
                    self.cx.shelf.newest(|saved| saved.is_under_way() && name.is_none_or(|name| saved.is_of(name)));
                let game = name.map_or(Ok(self.games.first()), |name| self.games.named(name))?;
                self.resume_or_start(last, &(game.usual)())
            }
            Opening::Same(start) => {
                let start = start.settled(&mut self.cx.chance());
                let opened = self.resume_or_start(self.unfinished(&start), &start);
                self.resumes_when_prepared = true;
                opened
            }
            Opening::Fresh(start) => self.start(&start),
            Opening::Record { key, value } => match Saved::read(&key, &value) {
                Ok(saved) if record::is_key(&key) => self.resume(saved),
                Ok(_) => Err("that saved game has a bad name".to_owned()),
                Err(why) => Err(format!("your last game was not opened, because {why}; it has been kept")),
            },
            Opening::File { start, name, bytes, how } => self.load(&name, &bytes, &how, Some(start)),
            Opening::Given(game) => {
                self.seat(game);
                Ok(())
            }
        };
        if let Some((key, why, total)) = self.unread.take() {
            let others = if total > 1 { format!(" (nor {})", count(total - 1, "other")) } else { String::new() };
            self.cx.refuse(format!("The saved record {key} could not be read{others}: {why}. It has been kept."));
        }
        result
    }

    pub(super) fn show_title(&mut self) {
        let stored = || self.cx.shelf.games().iter().find(|saved| saved.is_under_way()).map(Saved::label);
        let resume = self.stack.game.as_ref().map(|game| game.overview().summary).or_else(stored);
        self.stack.uncover();
        self.stack.push(Box::new(title::title(resume, self.games, &self.cx)));
        self.cx.hush();
    }

    /// The key of the newest unfinished game with this start.
    fn unfinished(&self, start: &AnyStart) -> Option<String> {
        let alike = start.alike();
        let start_of = |saved: &Saved| self.games.read_start(&saved.save.start.parse()?);
        self.cx.shelf.newest(|saved| saved.is_under_way() && start_of(saved).is_ok_and(|start| alike.contains(&start)))
    }

    fn resume_or_start(&mut self, key: Option<String>, start: &AnyStart) -> Result<(), String> {
        let resumed = key.map(|key| self.resume_key(&key));
        if resumed != Some(Ok(())) {
            self.start(start)?;
        }
        if let Some(Err(why)) = resumed {
            self.cx.refuse(why);
        }
        Ok(())
    }

    pub(super) fn start(&mut self, start: &AnyStart) -> Result<(), String> {
        let start = start.settled(&mut self.cx.chance());
        self.start_settled(&start)
    }

    pub(super) fn start_prepared(&mut self, start: &AnyStart) -> Result<(), String> {
        match self.unfinished(start).filter(|_| self.resumes_when_prepared) {
            Some(key) => self.resume_key(&key),
            None => self.start_settled(start),
        }
    }

    fn start_settled(&mut self, start: &AnyStart) -> Result<(), String> {
        self.seat((self.games.of(start).play)(start)?);
        if self.unfinished(start).is_some() {
            self.cx.add("Your earlier try is under saved.");
        }
        for Saved { key, text, .. } in self.cx.shelf.take_old() {
            self.cx.change(Change::Forget { key, value: text });
        }
        Ok(())
    }

    pub(super) fn continue_playing(&mut self) -> Next {
        if self.stack.game.is_none() {
            return Ok(Some(Intent::Resume(
                self.cx.shelf.newest(Saved::is_under_way).ok_or("there is no game to continue")?,
            )));
        }
        self.stack.uncover();
        self.cx.hush();
        Ok(None)
    }

    pub(super) fn resume_key(&mut self, key: &str) -> Result<(), String> {
        let saved = self.cx.shelf.games().iter().find(|saved| saved.key == key);
        self.resume(saved.ok_or("there is no such saved game")?.clone())
    }

    fn resume(&mut self, saved: Saved) -> Result<(), String> {
        let (key, is_copy) = (saved.key.clone(), saved.save.kept);
        let listing = saved.save.start.parse().and_then(|pairs| self.games.in_pairs(&pairs));
        let game = listing.and_then(|listing| (listing.restore)(saved));
        if !is_copy || game.is_err() {
            self.cx.shelf.take(&key);
        }
        self.seat(game.map_err(|why| format!("the saved game {key} is damaged, and has been kept: {why}"))?);
        Ok(())
    }

    /// Puts the game in play away, and `game` in its place.
    fn seat(&mut self, game: Box<dyn Playing>) {
        if let Some(mut old) = self.stack.game.take() {
            old.close(&mut self.cx);
        }
        self.resumes_when_prepared = false;
        self.stack.uncover();
        self.stack.game.insert(game).open(&mut self.cx);
    }

    /// Deletes a saved game, if it is the one that the player was last asked about.
    pub(super) fn delete(&mut self, key: String, doomed: Option<String>) -> Next {
        let saved = self.cx.shelf.games().iter().find(|saved| saved.key == key).cloned();
        let saved = saved.ok_or("type saved, choose a game, and then type delete")?;
        if doomed.as_ref() != Some(&key) {
            self.doomed = Some(key);
            self.cx.say(format!("Delete {} for good? Type delete again.", saved.label()));
            return Ok(None);
        }
        self.cx.shelf.take(&key);
        self.show_title();
        if !self.cx.shelf.games().is_empty() {
            self.show(Box::new(title::saved_games(&self.cx)));
        }
        self.cx.say(format!("Deleted {}.", saved.label()));
        self.cx.change(Change::Forget { key, value: saved.text });
        Ok(None)
    }

    pub(super) fn ask_to_load(&mut self, source: Source, how: ReadAs) -> Next {
        let listing = self.stack.game.as_ref().map(|game| self.games.of(&game.overview().start));
        let copy = self.cx.shelf.newest(|saved| saved.save.kept && listing.is_none_or(|game| saved.is_of(game.name)));
        let (has_copy, by_path) = (copy.is_some(), self.cx.can.files == Files::ByPath);
        self.read_as = how;
        match (source, copy) {
            (Source::LastCopy, Some(key)) => Ok(Some(Intent::Resume(key))),
            (Source::Unnamed, Some(key)) if by_path => Ok(Some(Intent::Resume(key))),
            (Source::Path(path), _) if by_path => {
                self.transfer(Transfer::Load { path: Some(path), has_copy });
                Ok(None)
            }
            (Source::Path(_), _) | (_, Some(_)) => {
                self.transfer(Transfer::Load { path: None, has_copy });
                Ok(Some(Intent::Say("Choose a file, drop one on the page, or paste its text.".to_owned())))
            }
            (_, None) => {
                if !by_path {
                    self.transfer(Transfer::Load { path: None, has_copy });
                }
                let text =
                    if by_path { "Nothing is saved yet; load FILE opens a file." } else { "Nothing is saved yet." };
                Ok(Some(if listing.is_some_and(|game| game.about.is_blank_if_unsaved) {
                    Intent::Series(vec![
                        Intent::Act(Action::New),
                        Intent::Say(format!("{text} Here is a blank board.")),
                    ])
                } else {
                    Intent::Say(text.to_owned())
                }))
            }
        }
    }

    /// Opens a log, a list of moves, or a board, position or deal. A list is for `start`, or else
    /// for the game in play.
    pub(super) fn load(
        &mut self,
        name: &str,
        bytes: &[u8],
        how: &ReadAs,
        start: Option<AnyStart>,
    ) -> Result<(), String> {
        let in_play = self.stack.game.as_ref().map(|game| game.overview());
        let had_moves = in_play.as_ref().is_some_and(|game| game.turns > 0);
        let current = start.or(in_play.map(|game| game.start)).unwrap_or_else(self.games.first().usual);
        let loader = Loader { games: self.games, current, how, chance: self.cx.chance() };
        let loaded = loader.read(bytes).and_then(|contents| match contents {
            Contents::Start(start) => self.start(&start),
            Contents::Moves(replayed) => {
                let report = Report::of(&replayed, how);
                self.seat(replayed.game);
                report.tell(&mut self.cx);
                if had_moves {
                    self.cx.add("Type saved for your earlier game.");
                }
                Ok(())
            }
        });
        loaded.map_err(|why| {
            format!("could not load {}: {why}", escape(name).chars().take(MAX_FILE_NAME).collect::<String>())
        })
    }
}
