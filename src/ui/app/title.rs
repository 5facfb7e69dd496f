//! The title screen.

use ratatui_core::layout::Rect;

use super::games::Games;
use super::seats;
use crate::engine::record::query::{Filter, Reply};
use crate::engine::record::save::{State, label};
use crate::engine::start::AnyStart;
use crate::ui::kit::canvas::{Canvas, centre, split_top, width, wrap};
use crate::ui::kit::commands::LINK;
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::pieces::{Piece, Size};
use crate::ui::kit::theme;
use crate::ui::play::Overview;

const LOGO: [&str; 4] = [
    "▄█▀▀▀▀  ▄█▀▀█▄  ██      ██  ▀▀██▀▀  ██▀▀▀▀  ██▀▀█▄  ██▄  ▄██",
    "▀█▄▄▄   ██  ██  ██      ██    ██    ██▄▄▄   ██▄▄█▀  ██▀██▀██",
    "    ██  ██  ██  ██      ██    ██    ██      ██ ▀█▄  ██    ██",
    "▀▀▀▀▀    ▀▀▀▀   ▀▀▀▀▀▀  ▀▀    ▀▀    ▀▀▀▀▀▀  ▀▀  ▀▀  ▀▀    ▀▀",
];
const SMALL_LOGO: [&str; 3] = [
    "▄▀▀▀ ▄▀▀▄ █    █ ▀█▀ █▀▀▀ █▀▀▄ █▄ ▄█",
    " ▀▀▄ █  █ █    █  █  █▀▀  █▀▀▄ █ ▀ █",
    "▀▀▀   ▀▀  ▀▀▀▀ ▀  ▀  ▀▀▀▀ ▀  ▀ ▀   ▀",
];
const ASCII_LOGO: [&str; 3] = [
    " __   _        ___ ___  __  _       ",
    "(_   / \\  |     |   |  |_  |_) |\\/| ",
    "__)  \\_/  |__  _|_  |  |__ | \\ |  | ",
];
const TAGLINE: &str = "Soliterm: jump, take, think again.";
/// It stands for the logo where there is no screen.
const SPOKEN: &str = "Soliterm: games to play by typing. help lists the commands.";
const IN_SHORT: &str = "Jump a peg over its neighbour into an empty hole, and the neighbour is taken. \
    Leave as few as you can. Type a move, use the arrows, or click.";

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
    let open = |label, detail, destination| Item::new(label, detail, Intent::Open(destination));
    let mut items = Vec::from_iter(resume.map(|summary| Item::new("Continue", summary, Intent::Continue)));
    items.extend(turns.into_iter().take(MAX_TURNS));
    for draft in drafts {
        let label = games.of(&draft).draft_info.map_or("", |draft_info| draft_info.label);
        items.push(open(label, "as you left it in the editor", Destination::Draft(draft)));
    }
    items.extend(games.iter().flat_map(|game| (game.featured)(&records.stats, cx.today())));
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
    if cx.capabilities.links_devices {
        items.push(Item::new("Link a device", "the same games on another", LINK.intent()));
    }
    let mut menu = Menu::new("", items).with_decor(Box::new(draw_logo));
    menu.subtitle = SPOKEN.to_owned();
    menu
}

fn draw_logo(menu: &Menu, canvas: &mut Canvas, area: Rect) -> Rect {
    // Someone with a game to continue knows how to play, and has more to choose from.
    let is_new = !matches!(menu.items[0].intent, Intent::Continue | Intent::Join(_));
    let lines = if is_new { wrap(IN_SHORT, area.width.min(74)) } else { Vec::new() };
    let logo: &[&str] = match () {
        () if canvas.appearance.ascii => &ASCII_LOGO,
        () if area.width >= width(LOGO[0]) => &LOGO,
        () => &SMALL_LOGO,
    };
    let needed = (logo.len() + 2 + lines.len()) as u16;
    let gap = u16::from(is_new && needed + (menu.items.len() as u16) != area.height);
    let above = needed + gap;
    let list = menu.items.len() as u16 * menu.pitch(Rect { height: area.height.saturating_sub(above), ..area }, canvas);
    let picture = if canvas.appearance.font { 3 } else { 2 };
    let picture = if area.height >= picture + above + list { picture } else { 0 };
    let block = centre(area, area.width, picture + above + list);
    if picture > 0 {
        draw_jump(canvas, block);
    }
    let mut y = block.y + picture;
    for row in logo {
        canvas.centred(area, y, row, theme::CLICKABLE);
        y += 1;
    }
    canvas.centred(area, y, TAGLINE, theme::STRONG);
    for (line, y) in lines.iter().zip(y + 1 + gap..) {
        canvas.centred(area, y, line, theme::TEXT);
    }
    split_top(block, picture + above).1
}

/// One jump, before and after.
fn draw_jump(canvas: &mut Canvas, area: Rect) {
    if !canvas.appearance.font {
        return canvas.centred(area, area.y, "●  ●  ·   →   ·  ·  ●", theme::QUIET);
    }
    let (size, left) = (Size::Font(2), centre(area, 28, 1).x);
    let (before, after) = ([Piece::Marble, Piece::Marble, Piece::Hole], [Piece::Hole, Piece::Hole, Piece::Marble]);
    canvas.text(left + 13, area.y + 1, "→", theme::QUIET);
    for (piece, x) in before.into_iter().zip((left..).step_by(4)).chain(after.into_iter().zip((left + 16..).step_by(4)))
    {
        let style = if piece == Piece::Marble { theme::CLICKABLE } else { theme::QUIET };
        piece.draw(canvas, size, size.at(x, area.y), style, None);
    }
}
