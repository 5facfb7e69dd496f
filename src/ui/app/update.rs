//! Carries out an intent: the screen on top may take it, and the app does the rest.

use super::{App, help, title};
use crate::ui::kit::effect::{Effect, Telling, Transfer};
use crate::ui::kit::environment::Files;
use crate::ui::kit::intent::{Action, Destination, Intent};
use crate::ui::kit::screen::Screen;
use crate::ui::play::view::Manual;

/// What follows from an intent, or why it came to nothing.
pub(super) type Next = Result<Option<Intent>, String>;

impl App {
    pub fn follow(&mut self, intent: Option<Intent>) {
        if let Some(Err(why)) = intent.filter(|_| !self.has_quit).map(|intent| self.update(intent)) {
            self.cx.refuse(why);
        }
    }

    /// Carries out `intent`, and all that follows from it.
    fn update(&mut self, intent: Intent) -> Result<(), String> {
        let left_over = match self.stack.top_mut() {
            Some(screen) => screen.obey(intent, &mut self.cx),
            None => Some(intent),
        };
        let doomed = self.doomed.take();
        let next = match left_over {
            Some(Intent::Delete(key)) => self.delete(key, doomed)?,
            Some(intent) => self.obey(intent)?,
            None => None,
        };
        next.map_or(Ok(()), |next| self.update(next))
    }

    fn obey(&mut self, intent: Intent) -> Next {
        match intent {
            Intent::Act(_) | Intent::Moves(_) if self.stack.game.is_some() => {
                self.stack.uncover();
                return Ok(Some(intent));
            }
            Intent::Act(Action::New) => return Ok(Some(Intent::Start((self.games.first().usual)()))),
            Intent::Act(_) | Intent::Moves(_) => return Err("there is no game in play yet".to_owned()),
            Intent::Own(_) | Intent::Delete(_) => {}
            Intent::Start(start) => self.start(&start)?,
            Intent::Prepared(start) => self.start_prepared(&start)?,
            Intent::Open(destination) => self.open(destination)?,
            Intent::Back if self.stack.pop() => self.cx.hush(),
            Intent::Back => {}
            Intent::Continue => return self.continue_playing(),
            Intent::Resume(key) => self.resume_key(&key).inspect_err(|_| self.show_title())?,
            Intent::Load(source, how) => return self.ask_to_load(source, how),
            Intent::Export(path) => {
                self.cx.hush();
                self.transfer(Transfer::Export { path: self.allowed(path) });
            }
            Intent::Import(None) if self.cx.can.files == Files::ByPath => {
                return Err("name the file, as in: import soliterm.json".to_owned());
            }
            Intent::Import(path) => self.transfer(Transfer::Import { path: self.allowed(path) }),
            Intent::Say(text) => self.cx.say(text),
            Intent::Refuse(why) => return Err(why),
            Intent::Series(intents) => intents.into_iter().try_for_each(|intent| self.update(intent))?,
            Intent::Quit => self.quit(),
        }
        Ok(None)
    }

    /// A typed path, where the host takes them. So a web player cannot name a file on the server.
    pub(super) fn allowed(&self, path: Option<String>) -> Option<String> {
        path.filter(|_| self.cx.can.files == Files::ByPath)
    }

    pub(super) fn transfer(&mut self, transfer: Transfer) {
        self.cx.effects.push(Effect::File(transfer));
    }

    fn open(&mut self, destination: Destination) -> Result<(), String> {
        let screen: Box<dyn Screen> = match destination {
            Destination::Title => {
                self.show_title();
                self.read_out_screen("Menu");
                return Ok(());
            }
            Destination::SavedGames if self.cx.shelf.games().is_empty() => {
                self.cx.say("There are no other saved games.");
                return Ok(());
            }
            Destination::SavedGames => Box::new(title::saved_games(&self.cx)),
            Destination::Help => Box::new(help::help(self.manual()?, self.games)),
            Destination::Instructions => Box::new(help::instructions(self.manual()?)),
            Destination::Statistics => Box::new(help::statistics(&self.cx.stats, self.games)),
            Destination::Menu(chosen) => Box::new((self.games.of(&chosen).menu)(&chosen, &self.cx)),
            Destination::Editor(start) => (self.games.of(&start).editor)(&start.settled(&mut self.cx.chance()))?,
        };
        self.show(screen);
        Ok(())
    }

    pub(super) fn show(&mut self, screen: Box<dyn Screen>) {
        let (title, greeting) = (screen.chrome().title, screen.greeting());
        self.stack.push(screen);
        self.read_out_screen(title);
        self.cx.say(greeting.unwrap_or_default());
    }

    fn read_out_screen(&mut self, title: &'static str) {
        let text = self.in_words().text;
        self.cx.effects.push(Effect::Tell(Telling::Show { title, text }));
    }

    /// That of the game in play, or else of the game that is played when none is named.
    fn manual(&self) -> Result<Manual, String> {
        let first = self.games.first();
        match &self.stack.game {
            Some(game) => Ok(game.manual()),
            None => Ok((first.play)(&(first.usual)())?.manual()),
        }
    }

    /// Saves, logs, and tells the host to end the session.
    fn quit(&mut self) {
        self.has_quit = true;
        if let Some(game) = &mut self.stack.game {
            game.close(&mut self.cx);
        }
        self.cx.effects.push(Effect::Quit);
    }
}
