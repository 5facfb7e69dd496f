//! Opens the menus and pages, asking first for whatever they show of the player's records.

use super::choices::draft_key;
use super::code_screen::CodeScreen;
use super::error::AppError;
use super::games::GameEntry;
use super::queries::{PendingQuery, Showing};
use super::{App, challenges, devices, help, lessons, saved, settings, statistics, title};
use crate::engine::device::DeviceRequest;
use crate::engine::record::Kind;
use crate::engine::record::query::{Query, Reply};
use crate::engine::start::{AnyStart, GameId, StartContext};
use crate::ui::kit::effect::Effect;
use crate::ui::kit::environment::{CAN_HAVE_SERVER, NoDevices};
use crate::ui::kit::intent::{Destination, SavedList};
use crate::ui::kit::menu::Menu;
use crate::ui::kit::page::{Block, Page};
use crate::ui::kit::screen::Screen;
use crate::ui::play::view::Manual;

impl App {
    pub(super) fn open(&mut self, destination: Destination) {
        self.save_game();
        let query = self.query_for(&destination);
        if query == Query::default() {
            let shown = self.show(destination, Showing::Anew, Reply::default());
            return self.stop_if_failed(shown);
        }
        self.ask(query, PendingQuery::Show(destination, Showing::Anew));
    }

    /// Builds the top screen again, if it shows records that may have changed.
    pub(super) fn refresh(&mut self) {
        use Destination::{GameScreen, OwnBoard, Saved, Settings, Statistics, Title};
        let shows_records = |destination: &&Destination| match destination {
            GameScreen(game_screen) => game_screen.0.shows_results(),
            other => matches!(other, Title | Saved { .. } | OwnBoard(_) | Statistics | Settings | Destination::Menu(_)),
        };
        if let Some(destination) = self.stack.destination().filter(shows_records).cloned() {
            self.ask(self.query_for(&destination), PendingQuery::Show(destination, Showing::Again));
        }
    }

    /// The records that a screen shows.
    fn query_for(&self, destination: &Destination) -> Query {
        let in_play = self.stack.game.as_ref().and_then(|game| game.overview().key);
        match destination {
            Destination::Title => Query {
                lists: title::filters(in_play, self.other_copies()),
                stats: true,
                records: self.games.iter().filter_map(draft_key).chain([lessons::key(self.games.first().id)]).collect(),
                check: false,
            },
            &Destination::Saved { list, skip } => Query::list(saved::filter(list, skip, in_play)),
            Destination::OwnBoard(key) => Query::record(key),
            Destination::Statistics => Query::stats(),
            &Destination::Menu(game) => {
                Query { stats: true, records: vec![Kind::Choice.key(game), lessons::key(game)], ..Query::default() }
            }
            Destination::Editor(start) => {
                Query { records: Vec::from_iter(draft_key(self.games.of(start))), ..Query::default() }
            }
            Destination::GameScreen(game_screen) => Query { stats: game_screen.0.shows_results(), ..Query::default() },
            Destination::Help
            | Destination::Instructions
            | Destination::Message(_)
            | Destination::ExportImport
            | Destination::Settings
            | Destination::Lesson(..)
            | Destination::Challenge(_)
            | Destination::Result(_)
            | Destination::Code(_)
            | Destination::Confirm(_)
            | Destination::Draft(_) => Query::default(),
        }
    }

    pub(super) fn show(
        &mut self,
        mut destination: Destination,
        showing: Showing,
        reply: Reply,
    ) -> Result<(), AppError> {
        if let Destination::Editor(_) = destination {
            self.keep_drafts_of_earlier_formats(&reply);
        }
        let mut choices: Vec<_> = reply.records.iter().filter_map(|(key, text)| self.read_choice(key, text)).collect();
        let in_play = self.stack.game.as_ref().map(|game| game.overview());
        let screen: Box<dyn Screen> = match &destination {
            // Continue is for the game that was played last, wherever that was.
            Destination::Title
                if self.is_behind(
                    reply.list(title::LAST_UNFINISHED).games.iter().chain(&reply.list(title::OTHER_COPIES).games),
                ) =>
            {
                self.leave_game();
                self.ask(self.query_for(&destination), PendingQuery::Show(destination, showing));
                return Ok(());
            }
            Destination::Title => {
                let turns = self.follow_seats(reply.lists.get(title::SEATS..).unwrap_or_default(), &reply);
                Box::new(title::title(in_play, turns, choices, &reply, self.games, &self.cx))
            }
            &Destination::Saved { list, skip } if reply.list(0).games.is_empty() => {
                self.handle_empty_page(list, skip, showing);
                return Ok(());
            }
            &Destination::Saved { list, skip } => Box::new(saved::menu(list, reply.list(0), skip, self.cx.now.date)),
            Destination::OwnBoard(key) if let Some(text) = reply.records.get(key) => {
                Box::new(self.board_menu(key, text)?)
            }
            Destination::OwnBoard(_) => {
                self.leave_what_is_gone(showing);
                return Ok(());
            }
            Destination::ExportImport => Box::new(saved::export_import_menu(self.cx.capabilities.files)),
            Destination::Settings => Box::new(settings::menu(self.games, &self.cx)),
            Destination::Code(_) if !CAN_HAVE_SERVER => return Err(NoDevices::NoServer.into()),
            &Destination::Code(code) => {
                // After a reload, it is a code that an earlier session asked for.
                self.cx.effects.push(Effect::Device(DeviceRequest::WatchCode(code)));
                Box::new(CodeScreen::new(code, self.cx.capabilities.address.as_deref()))
            }
            &Destination::Confirm(change) => {
                self.cx.capabilities.links_devices?;
                Box::new(devices::question(change, self.cx.capabilities.files))
            }
            Destination::Help
                if let Some(page) = self.stack.editor_or_lesson().and_then(|editor| editor.help(&self.cx)) =>
            {
                Box::new(page)
            }
            Destination::Help => Box::new(help::help(self.game_in_view(), &self.manual()?, self.games, &self.cx)),
            Destination::Instructions => Box::new(help::instructions(&self.manual()?, &self.cx)),
            Destination::Message(text) => {
                Box::new(Page::new("Message", text.iter().cloned().map(Block::Paragraph).collect()))
            }
            Destination::Challenge(start) => Box::new(challenges::menu(start, &(self.games.of(start).subtitle)(start))),
            Destination::Result(link) => Box::new(self.result_menu(link)?),
            Destination::Statistics => Box::new(statistics::page(
                statistics::charts(&reply.stats, self.games, &self.cx),
                &reply.stats,
                self.games,
            )),
            &Destination::Menu(game) => Box::new(self.game_menu(game, choices.pop(), &reply)),
            &Destination::Lesson(game, name) => (self.games.with_id(game).lesson)(name).ok_or(AppError::NoLesson)?,
            Destination::Editor(start) => {
                let (entry, mut draft) = (self.games.of(start), choices.pop());
                // With no move made there is no position to prefer to the draft.
                let is_blank = in_play.is_none_or(|game| game.turns == 0);
                let is_resumed = is_blank && entry.draft_info.is_some_and(|draft_info| draft_info.is_resumed);
                let resumed = draft.take_if(|draft| is_resumed && (entry.title)(draft) == (entry.title)(start));
                let start = resumed.unwrap_or_else(|| start.resolved(&mut self.cx.start_context()));
                let editor = (entry.editor)(&start, draft.as_ref())?.ok_or(AppError::NoEditor)?;
                destination = Destination::Draft(start);
                editor
            }
            Destination::Draft(start) => (self.games.of(start).editor)(start, None)?.ok_or(AppError::NoEditor)?,
            Destination::GameScreen(game_screen) => game_screen.0.build(&reply.stats, &self.cx)?,
        };
        let greeting = screen.greeting(&self.cx);
        self.stack.push(screen, destination);
        if let Some(Destination::Draft(_)) = self.stack.destination() {
            // This editor has made no board yet, and must not replace another's.
            self.draft_board = None;
        }
        if showing == Showing::Anew {
            self.stack.note_rebuilt();
            self.cx.say(greeting.unwrap_or_default());
        }
        Ok(())
    }

    /// A game's own menu, with its lesson. `stored` is what the player last chose in it.
    fn game_menu(&mut self, game: GameId, stored: Option<AnyStart>, reply: &Reply) -> Menu {
        let entry = self.games.with_id(game);
        let chosen = self.menu_choices.insert(stored.unwrap_or_else(entry.usual));
        let mut menu = (entry.menu)(chosen, &reply.stats, &self.cx);
        // With a keyboard each item keeps its number, and the first game's lesson leads the title screen.
        let lesson_leads =
            self.cx.appearance().touch && lessons::is_new_to(entry, reply) && game != self.games.first().id;
        let at = if lesson_leads { 0 } else { menu.items.len() };
        menu.items.splice(at..at, lessons::item(entry));
        menu
    }

    fn leave_what_is_gone(&mut self, showing: Showing) {
        if showing == Showing::Again {
            self.stack.pop();
        }
        self.refresh();
    }

    /// A page of saved games or boards has turned out to be empty.
    fn handle_empty_page(&mut self, list: SavedList, skip: usize, showing: Showing) {
        match (skip, showing) {
            (0, Showing::Anew) => self.cx.say(saved::when_empty(list)),
            (0, Showing::Again) => self.leave_what_is_gone(showing),
            _ => {
                let earlier = Destination::Saved { list, skip: skip.saturating_sub(saved::PAGE) };
                self.ask(self.query_for(&earlier), PendingQuery::Show(earlier, showing));
            }
        }
    }

    /// The game of the editor, lesson or menu that is open.
    fn game_of_overlay(&self) -> Option<GameId> {
        match self.stack.destination_under_pages()? {
            Destination::Draft(start) | Destination::Challenge(start) => Some(start.game()),
            &Destination::Lesson(game, _) | &Destination::Menu(game) => Some(game),
            _ => None,
        }
    }

    /// That game, or else the one in play, or else the one that is played when none is named.
    pub(super) fn game_in_view(&self) -> &'static GameEntry {
        let in_play = || Some(self.stack.game.as_ref()?.overview().start.game());
        self.game_of_overlay().or_else(in_play).map_or(self.games.first(), |game| self.games.with_id(game))
    }

    fn manual(&self) -> Result<Manual, AppError> {
        if let Some(game) = self.stack.game.as_ref().filter(|_| self.game_of_overlay().is_none()) {
            return Ok(game.manual());
        }
        let entry = self.game_in_view();
        let shown = match self.stack.destination_under_pages() {
            Some(Destination::Challenge(start)) => Some(start),
            Some(Destination::Menu(_)) => self.menu_choices.as_ref(),
            _ => None,
        };
        // A game that goes by another name has other rules.
        let usual = (entry.usual)();
        let start = shown
            .filter(|start| (entry.title)(start) != (entry.title)(&usual))
            .unwrap_or(&usual)
            .resolved(&mut StartContext { today: self.cx.today(), rng: &mut self.cx.rng.clone() });
        Ok((entry.play)(&start, 0)?.manual())
    }
}
