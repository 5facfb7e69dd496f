//! The title screen.

use ratatui_core::layout::Rect;

use super::games::Games;
use crate::engine::record::query::Reply;
use crate::engine::record::save::label;
use crate::engine::start::AnyStart;
use crate::ui::kit::canvas::{Canvas, centre, is_narrow, split_top, width, wrap};
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::theme;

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
const IN_SHORT: &str = "Jump a peg over its neighbour into an empty hole, and the neighbour is taken. \
    Leave as few as you can. Type a move, use the arrows, or click.";

/// `in_play` describes the game behind it. `records` lists the last unfinished game, and then all but that in play.
pub fn title(in_play: Option<String>, draft: Option<AnyStart>, records: &Reply, games: Games) -> Menu {
    let resume = in_play.or_else(|| records.list(0).games.first().map(|head| label(&head.summary)));
    let open = |label, detail, destination| Item::new(label, detail, Intent::Open(destination));
    let mut items = Vec::from_iter(resume.map(|summary| Item::new("Continue", summary, Intent::Continue)));
    items.extend(draft.map(|draft| open("Your set-up", "as you left it in the editor", Destination::Draft(draft))));
    items.extend(games.iter().flat_map(|game| (game.featured)(&records.stats)));
    items.extend(games.iter().map(|game| open(game.about.item.0, game.about.item.1, Destination::Menu(game.name))));
    if records.list(1).total > 0 {
        items.push(open("Saved games", "", Destination::SavedGames { skip: 0 }));
    }
    items.push(open("Statistics", "", Destination::Statistics));
    items.push(open("Export and import", "", Destination::Carrying));
    Menu { decor: Box::new(draw_logo), ..Menu::new("", items) }
}

fn draw_logo(menu: &Menu, canvas: &mut Canvas, area: Rect) -> Rect {
    let logo: &[&str] = match () {
        () if canvas.look.ascii => &ASCII_LOGO,
        () if area.width >= width(LOGO[0]) => &LOGO,
        () => &SMALL_LOGO,
    };
    let lines = wrap(IN_SHORT, area.width.min(74));
    let (above, items) = (logo.len() as u16 + lines.len() as u16 + 3, menu.items.len() as u16);
    let is_roomy = area.height >= above + items + 4;
    let list = if is_narrow(area) && area.height > above + 2 * items + 1 { 2 * items - 1 } else { items };
    let block = centre(area, area.width, above + list + 2 * u16::from(is_roomy));
    let mut y = block.y;
    if is_roomy {
        canvas.centred(area, y, "●  ●  ·   →   ·  ·  ●", theme::QUIET);
        y += 2;
    }
    for row in logo {
        canvas.centred(area, y, row, theme::ACCENT);
        y += 1;
    }
    canvas.centred(area, y, TAGLINE, theme::STRONG);
    for (line, y) in lines.iter().zip(y + 2..) {
        canvas.centred(area, y, line, theme::TEXT);
    }
    split_top(block, y - block.y + lines.len() as u16 + 3).1
}
