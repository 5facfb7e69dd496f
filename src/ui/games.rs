//! The list of games. A new game needs a line here and one in `games::advise`.

use super::context::Context;
use super::klondike::KlondikeView;
use super::menu::Menu;
use super::morris::MorrisView;
use super::peg::PegView;
use super::play::{Play, Table};
use super::shelf::Saved;
use super::view::View;
use crate::engine::game::Game;
use crate::engine::options::Options;
use crate::engine::text::quote;

type Opened = Result<Box<dyn Table>, String>;

/// The parts of a `View` that are needed before there is a game to play.
pub struct Listing {
    pub name: &'static str,
    pub title: &'static str,
    pub menu_label: &'static str,
    pub blurb: &'static str,
    pub left: &'static str,
    pub main_option: &'static str,
    pub settings: &'static [&'static str],
    pub incidental: Option<&'static str>,
    pub record: fn(&str) -> Option<usize>,
    pub menu: fn(&Options, &Context) -> Menu,
    pub start_in: fn(&str) -> Option<Result<Options, String>>,
    pub start: fn(&Options, &mut Context) -> Opened,
    pub restore: fn(Saved) -> Opened,
}

const fn listing<V: View>() -> Listing {
    Listing {
        name: V::Game::NAME,
        title: V::TITLE,
        menu_label: V::MENU_ITEM.0,
        blurb: V::MENU_ITEM.1,
        left: V::LEFT,
        main_option: V::MAIN_OPTION,
        settings: V::SETTINGS,
        incidental: V::INCIDENTAL,
        record: V::record,
        menu: V::menu,
        start_in: V::start_in,
        start: |options, cx| Ok(Box::new(Play::<V>::start(options, cx)?)),
        restore: |saved| Ok(Box::new(Play::<V>::restore(saved)?)),
    }
}

pub static GAMES: [Listing; 3] = [listing::<PegView>(), listing::<MorrisView>(), listing::<KlondikeView>()];

pub fn find(name: &str) -> Result<&'static Listing, String> {
    let found = GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("there is no game called {}", quote(name)))
}

pub fn start(options: &Options, cx: &mut Context) -> Opened {
    let game = find(options.game())?;
    (game.start)(&options.clone().with("game", game.name), cx)
}

pub fn restore(saved: Saved) -> Opened {
    (find(saved.save.start.parse::<Options>()?.game())?.restore)(saved)
}
