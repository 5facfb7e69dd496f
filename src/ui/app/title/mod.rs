//! The title screen.

mod logo;
mod touch;

use self::touch::Feature;
use super::games::Games;
use super::{lessons, seats};
use crate::engine::record::query::{Filter, Reply};
use crate::engine::record::save::{State, label};
use crate::engine::start::AnyStart;
use crate::ui::kit::commands::LINK;
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::play::Overview;

/// It stands for the logo where there is no screen.
const SPOKEN: &str = "Soliterm: games to play by typing. help lists the commands.";

/// The places of its lists in a query.
pub const LAST_UNFINISHED: usize = 0;
const OTHER_GAMES: usize = 1;
const BOARDS: usize = 2;
pub const OTHER_COPIES: usize = 3;
/// This one and all that follow.
pub const SEATS: usize = 4;
/// Any more rooms that await the player are under the saved games.
const MAX_TURNS: usize = 3;

/// `in_play` is the key of the game behind it.
pub fn filters(in_play: Option<String>, other_copies: Filter) -> Vec<Filter> {
    let lists = [
        Filter::first(State::UnderWay),
        Filter { except: in_play, ..Filter::default() },
        Filter { state: Some(State::Board), ..Filter::default() },
        other_copies,
    ];
    lists.into_iter().chain(seats::filters()).collect()
}

/// `in_play` is the game behind it, and `turns` lead to the rooms that await the player.
pub fn title(
    in_play: Option<Overview>,
    turns: Vec<Item>,
    drafts: Vec<AnyStart>,
    records: &Reply,
    games: Games,
    cx: &Context,
) -> Menu {
    let (finished, under_way) = match in_play {
        Some(game) if game.is_finished => (Some(game.summary), None),
        game => (None, game.map(|game| game.summary)),
    };
    let resume = under_way.or_else(|| records.list(LAST_UNFINISHED).games.first().map(|head| label(&head.summary)));
    let first = games.first();
    let is_new = resume.is_none() && turns.is_empty() && records.stats.is_empty() && lessons::is_new_to(first, records);
    let open = |label, detail, destination| Item::new(label, detail, Intent::Open(destination));
    let mut items = Vec::from_iter(resume.map(|summary| Item::new("Continue", summary, Intent::Continue)));
    items.extend(turns.into_iter().take(MAX_TURNS));
    for draft in drafts {
        let label = games.of(&draft).draft_info.map_or("", |draft_info| draft_info.label);
        items.push(open(label, "as you left it in the editor", Destination::Draft(draft)));
    }
    items.extend(games.iter().flat_map(|game| (game.featured)(&records.stats, cx)));
    items.extend(games.iter().map(|game| open(game.about.item.0, game.about.item.1, Destination::Menu(game.id))));
    items.extend(finished.map(|summary| Item::new("Last game", summary, Intent::Back)));
    if records.list(OTHER_GAMES).total > 0 {
        items.push(open("Saved games", "to open or delete", Destination::SAVED_GAMES));
    }
    if records.list(BOARDS).total > 0 {
        items.push(open("My boards", "made or loaded by you", Destination::MY_BOARDS));
    }
    items.push(open("Statistics", "your wins and your bests", Destination::Statistics));
    items.push(open("Export and import", "carry your games elsewhere", Destination::ExportImport));
    items.push(open("Settings", "theme, motion and coach", Destination::Settings));
    if cx.capabilities.links_devices.is_ok() {
        items.push(Item::new("Link a device", "the same games on another", LINK.intent()));
    }
    let lesson = lessons::item(first).filter(|_| is_new);
    let mut menu = if cx.appearance().touch {
        let feature = match &lesson {
            Some(Item { intent, .. }) => (first.picture_of_a_move)(cx.appearance()).map(|picture| Feature {
                picture,
                lines: Vec::new(),
                intent: intent.clone(),
            }),
            None => first.days.and_then(|days| Feature::daily(days, &records.stats, cx.today())),
        };
        Menu::new("", lesson.into_iter().chain(items).collect()).with_decor(touch::decor(feature))
    } else {
        // With a keyboard, Enter starts the first game, and each item keeps its number.
        Menu::new("", items.into_iter().chain(lesson).collect()).with_decor(Box::new(logo::draw))
    };
    menu.subtitle = cx.keys_or_touch(SPOKEN, "Soliterm.").to_owned();
    menu
}
