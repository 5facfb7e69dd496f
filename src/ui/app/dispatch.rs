//! Carries out a typed line: a screen's own word, a command, the start of a game, or moves.

use super::App;
use crate::engine::options::Options;
use crate::engine::text::quote;
use crate::ui::commands::{Action, Command};
use crate::ui::context::{Go, Place};
use crate::ui::effect::Effect;
use crate::ui::games::{self, GAMES, Listing};
use crate::ui::screen::first_word;
use crate::ui::shelf::Saved;
use crate::ui::{help, peg, title};

impl App {
    pub(super) fn run(&mut self, line: &str) {
        let line = line.trim();
        if line.is_empty()
            || line.starts_with('#')
            || self.with_screen(|screen, cx| screen.line(line, cx)) == Some(true)
        {
            return;
        }
        let (word, rest) = first_word(line);
        // A one-letter command takes nothing after it, so that "i 6 d" cannot pass for one.
        let command = Command::named(line).or_else(|| Command::named(&word).filter(|_| word.len() > 1));
        let result = if let Some(command) = command {
            return self.execute(command, rest);
        } else if let Ok(game) = games::find(&word) {
            self.choose_game(game, rest)
        } else if let Some(go) = peg::shorthand(&word, rest) {
            go.map(|go| self.cx.next.extend(go))
        } else if self.table.is_some() {
            let was_covered = !std::mem::take(&mut self.screens).is_empty();
            self.with_table(|table, cx| {
                if !(was_covered && table.line(line, cx)) {
                    table.play_typed(line, cx);
                }
            });
            Ok(())
        } else {
            Err(format!("{} is not a command. Enter starts the marked item, and ? lists the commands", quote(line)))
        };
        result.unwrap_or_else(|why| self.warn(&why));
    }

    pub(super) fn names_a_start(&self, line: &str) -> bool {
        let (word, rest) = first_word(line);
        games::find(&word).is_ok() || peg::shorthand(&word, rest).is_some()
    }

    /// `peg` opens that game's menu, `peg menu KEY=VALUE` opens it with a choice made, and anything
    /// else after the name starts a game, and runs the word in `then=WORD` if there is one.
    fn choose_game(&mut self, game: &Listing, rest: &str) -> Result<(), String> {
        let (first, others) = first_word(rest);
        let pairs = match first.as_str() {
            "" | "menu" => others.to_owned(),
            _ if first.contains('=') => rest.to_owned(),
            _ => format!("{}={rest}", game.main_option),
        };
        let options: Options = format!("game={} {pairs}", game.name).parse()?;
        if matches!(first.as_str(), "" | "menu") {
            self.cx.open((game.menu)(&options, &self.cx));
        } else {
            let then = options.get("then").map(|word| Go::Run(word.to_owned()));
            self.cx.go(Go::Start(options));
            self.cx.next.extend(then);
        }
        Ok(())
    }

    pub(super) fn execute(&mut self, command: Command, rest: &str) {
        match command {
            Command::Game(Action::New) if self.names_a_start(rest) => self.cx.go(Go::Run(rest.to_owned())),
            Command::Game(Action::New) if !rest.is_empty() => {
                self.warn(&format!("{} is not a game or a board", quote(rest)))
            }
            Command::Game(Action::New) if self.table.is_none() => self.cx.go(Go::Start(Options::new(GAMES[0].name))),
            Command::Game(_) if self.table.is_none() => self.warn("there is no game in play yet"),
            Command::Game(action) => {
                self.screens.clear();
                self.with_table(|table, cx| table.act(action, cx));
            }
            Command::Instructions | Command::Help => {
                let manual = self.table.as_ref().map_or_else(peg::default_manual, |table| table.manual());
                self.cx.open(if command == Command::Help { help::help(&manual) } else { help::instructions(manual) });
            }
            Command::Stats => self.cx.open(help::statistics(&self.cx.stats)),
            Command::Menu => {
                self.show_title();
                let text = self.in_words().0;
                self.cx.effects.push(Effect::Show { title: "Menu", text });
            }
            Command::Back => self.back(),
            Command::Continue if self.table.is_some() => {
                self.screens.clear();
                self.cx.say("");
            }
            Command::Continue => match self.cx.shelf.newest(Saved::is_under_way) {
                Some(key) => self.execute(Command::Open, &key),
                None => self.warn("there is no game to continue"),
            },
            Command::Open => {
                if let Err(why) = self.resume_key(rest) {
                    self.show_title();
                    self.warn(&why);
                }
            }
            Command::Saved if self.cx.shelf.games().is_empty() => self.cx.say("There are no other saved games."),
            Command::Saved => self.cx.open(title::saved_games(&self.cx)),
            Command::Delete => self.delete(rest),
            Command::Load => self.ask_to_load(rest),
            Command::Export => {
                let path = self.path(rest);
                self.cx.say("");
                self.cx.effects.push(Effect::Export { path });
            }
            Command::Import => match self.path(rest) {
                None if self.cx.place == Place::Local => self.warn("name the file, as in: import soliterm.json"),
                path => self.cx.effects.push(Effect::Import { path }),
            },
            Command::Quit => self.quit(),
        }
    }

    /// A typed path. In a browser there is never one, so a player cannot name a file on the server.
    pub(super) fn path(&self, typed: &str) -> Option<String> {
        let path = typed.trim().trim_matches(['"', '\'']);
        (self.cx.place == Place::Local && !path.is_empty()).then(|| path.to_owned())
    }

    fn delete(&mut self, key: &str) {
        let Some(saved) = self.cx.shelf.games().iter().find(|saved| saved.key == key).cloned() else {
            return self.warn("type saved, choose a game, and then type delete");
        };
        let question = format!("Delete {} for good? Type delete again.", saved.label());
        if self.cx.notice.1 != question {
            return self.cx.say(question);
        }
        self.cx.shelf.take(key);
        self.show_title();
        if !self.cx.shelf.games().is_empty() {
            self.push(Box::new(title::saved_games(&self.cx)));
        }
        self.cx.say(format!("Deleted {}.", saved.label()));
        self.cx.effects.push(Effect::Forget { key: saved.key, value: saved.text });
    }
}
