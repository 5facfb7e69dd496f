//! The top of the title screen, with a keyboard.

use ratatui_core::layout::Rect;

use crate::ui::kit::canvas::{Canvas, centre, split_top, width, wrap};
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::Menu;
use crate::ui::kit::pieces::{Piece, Size};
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
pub const TAGLINE: &str = "Soliterm: jump, take, think again.";
const IN_SHORT: &str = "Jump a peg over its neighbour into an empty hole, and the neighbour is taken. \
    Leave as few as you can. Type a move, use the arrows, or click.";

/// The rows of the largest logo that fits.
pub fn rows(canvas: &Canvas, area: Rect) -> &'static [&'static str] {
    match () {
        () if canvas.appearance.ascii => &ASCII_LOGO,
        () if area.width >= width(LOGO[0]) => &LOGO,
        () => &SMALL_LOGO,
    }
}

pub fn draw(menu: &Menu, canvas: &mut Canvas, area: Rect) -> Rect {
    // Someone with a game to continue knows how to play, and has more to choose from.
    let is_new = !matches!(menu.items[0].intent, Intent::Continue | Intent::Join(_));
    let lines = if is_new { wrap(IN_SHORT, area.width.min(74)) } else { Vec::new() };
    let logo = rows(canvas, area);
    let needed = (logo.len() + 2 + lines.len()) as u16;
    let gap = u16::from(is_new && needed + (menu.items.len() as u16) < area.height);
    let above = needed + gap;
    let list = menu.height_in(Rect { height: area.height.saturating_sub(above), ..area }, canvas);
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
