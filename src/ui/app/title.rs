//! The title screen, and the list of saved games behind it.

use ratatui_core::layout::Rect;

use super::games::Games;
use crate::ui::kit::canvas::{Canvas, centre, is_narrow, split_top, width, wrap};
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::menu::{Extra, Item, Menu};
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

/// `resume` describes the game that Enter continues, if there is one.
pub fn title(resume: Option<String>, games: Games, cx: &Context) -> Menu {
    let mut items = Vec::from_iter(resume.map(|summary| Item::new("Continue", summary, Intent::Continue)));
    items.extend(games.iter().flat_map(|game| (game.featured)(&cx.stats)));
    items
        .extend(games.iter().map(|game| Item::new(game.about.item.0, game.about.item.1, Intent::menu((game.usual)()))));
    if !cx.shelf.games().is_empty() {
        items.push(Item::new("Saved games", "", Intent::Open(Destination::SavedGames)));
    }
    items.push(Item::new("Statistics", "", Intent::Open(Destination::Statistics)));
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

pub fn saved_games(cx: &Context) -> Menu {
    let items = cx.shelf.games().iter().map(|saved| {
        let age = match cx.now.date.saturating_sub(saved.save.updated) / 60_000 {
            0 => "just now".to_owned(),
            minutes @ ..120 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        };
        let kind = match () {
            () if saved.save.kept => "copy, ",
            () if saved.save.over => "finished, ",
            () => "",
        };
        let item = Item::new(saved.label(), format!("{kind}{age}"), Intent::Resume(saved.key.clone()));
        Item { extra: Some(Intent::Delete(saved.key.clone())), ..item }
    });
    Menu { extra: Some(Extra { word: "delete", label: "" }), ..Menu::new("Saved games", items.collect()) }
}
