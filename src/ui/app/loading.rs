//! `load`: a file becomes a new game, and the one in play is kept, so a failed load loses nothing.

use super::{App, LoadOptions};
use crate::engine::movefile::logged_start;
use crate::engine::options::Options;
use crate::engine::text::{MAX_FILE, Unreadable, count, decode, escape};
use crate::ui::commands::Command;
use crate::ui::context::Place;
use crate::ui::effect::Effect;
use crate::ui::games::{self, GAMES};
use crate::ui::peg;
use crate::ui::play::{Loaded, Table};

impl App {
    /// `load`, `load last`, or `load [--skip-invalid] [--notation N] PATH`.
    pub(super) fn ask_to_load(&mut self, arguments: &str) {
        let mut how = LoadOptions::default();
        let (mut words, mut path) = (arguments.split(' '), Vec::new());
        while let Some(word) = words.next() {
            match word {
                "--skip-invalid" => how.skip_invalid = true,
                "--notation" => how.notation = words.next().map(str::to_owned),
                _ => path.push(word),
            }
        }
        self.load_options = how;
        let typed = path.join(" ");
        let game = self.table.as_ref().map(|table| table.options().game().to_owned());
        let copy = self.cx.shelf.newest(|saved| saved.save.kept && game.as_ref().is_none_or(|game| saved.is_of(game)));
        let (path, is_local) = (self.path(&typed), self.cx.place == Place::Local);
        match &copy {
            Some(key) if typed == "last" || typed.is_empty() && is_local => {
                return self.execute(Command::Open, key);
            }
            None if typed == "last" || typed.is_empty() => {
                let text =
                    if is_local { "Nothing is saved yet; load FILE opens a file." } else { "Nothing is saved yet." };
                self.with_table(|table, cx| table.nothing_saved(text, cx)).unwrap_or_else(|| self.cx.say(text));
                if is_local {
                    return;
                }
            }
            _ if is_local => {}
            _ => self.cx.say("Choose a file, drop one on the page, or paste its text."),
        }
        self.cx.effects.push(Effect::Load { path, has_copy: copy.is_some() });
    }

    /// Opens a log, a list of moves for the game in play, or a board, position or deal.
    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let how = std::mem::take(&mut self.load_options);
        self.load_as(name, bytes, &how)
    }

    pub fn load_as(&mut self, name: &str, bytes: &[u8], how: &LoadOptions) -> Result<(), String> {
        let name: String = escape(name).chars().take(200).collect();
        let text = if bytes.len() > MAX_FILE { Err(Unreadable::TooLarge(MAX_FILE)) } else { decode(bytes) };
        let result = text.map_err(|why| why.to_string()).and_then(|text| self.load_text(&text, how));
        self.follow();
        result.map_err(|why| format!("could not load {name}: {why}"))
    }

    fn load_text(&mut self, text: &str, how: &LoadOptions) -> Result<(), String> {
        let logged = logged_start(text).transpose()?;
        let current = self.table.as_ref().map_or(Options::new(GAMES[0].name), |table| table.options().clone());
        if logged.is_none()
            && let Some(start) = GAMES.iter().find_map(|game| (game.start_in)(text))
        {
            // A position is played with the opponent and rules already chosen for its game.
            let start = start?;
            let settings = games::find(start.game())?.settings.iter();
            return self.start(&settings.fold(start, |start, key| start.with_any(key, current.get(key))));
        }
        let (mut table, mut loaded) = self.replay(logged.as_ref().unwrap_or(&current), text, how)?;
        if loaded.moves == 0 && logged.is_none() && current.game() == GAMES[0].name {
            let classic = self.replay(&peg::classic(), text, how)?;
            if classic.1.faults.is_empty() || classic.1.moves > 0 && loaded.faults.iter().all(|fault| fault.line == 0) {
                (table, loaded) = classic;
            }
        }
        // A log of a game with no moves is still a start worth opening.
        let is_bare_log = logged.is_some() && crate::engine::tokens::rows(text).is_empty();
        if let Some(fault) = loaded.faults.first().filter(|_| loaded.moves == 0 && !is_bare_log) {
            return Err(fault.to_string());
        }
        let had_game = self.table.as_ref().is_some_and(|table| table.turn() > 0);
        let summary = table.summary();
        self.seat(table);
        let moves = count(loaded.moves, "turn");
        match &loaded.faults[..] {
            _ if is_bare_log => {}
            [] => self.cx.say(format!("Loaded {moves} ({summary}). u and U step through them; replay plays them.")),
            [fault] if !how.skip_invalid => self.cx.refuse(format!("Loaded {moves}, then stopped at {fault}.")),
            faults => {
                self.cx.refuse(format!("Loaded {moves}, and skipped {}:", count(faults.len(), "bad token")));
                faults.iter().take(5).for_each(|fault| self.cx.add(&format!("{fault}.")));
            }
        }
        if had_game {
            self.cx.add("Type saved for your earlier game.");
        }
        Ok(())
    }

    fn replay(&mut self, start: &Options, text: &str, how: &LoadOptions) -> Result<(Box<dyn Table>, Loaded), String> {
        let mut table = games::start(start, &mut self.cx)?;
        let loaded = table.load(text, how);
        Ok((table, loaded))
    }
}
