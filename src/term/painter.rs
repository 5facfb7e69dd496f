//! Turns cell buffers into the few bytes that bring a terminal up to date.
//!
//! A ratatui `Terminal` keeps two full buffers, 184 KB at 80x24, and asks the process's own tty for
//! its size. This keeps two bytes a cell and asks nothing.

use std::fmt::Write;

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Modifier};

/// The alternate screen, mouse presses in SGR form, and bracketed paste.
pub const ENTER: &str = "\x1b[?1049h\x1b[?1002h\x1b[?1006h\x1b[?2004h";
pub const LEAVE: &str = "\x1b[m\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1049l\x1b[?25h";

/// A character takes 21 bits of a packed cell, and its pen's number the rest.
const CHAR_BITS: u32 = 21;
const BLANK: u32 = ' ' as u32;
/// A game uses a few hundred different cells. Past this many, a full repaint starts the list again.
const MAX_PALETTE: usize = 1024;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    /// One of the 256 colours, or the terminal's own.
    fg: Option<u8>,
    bg: Option<u8>,
    bold: bool,
    reversed: bool,
}

#[derive(Default)]
pub struct Painter {
    area: Rect,
    /// What the terminal shows, as places in `palette`. Empty if that is not known.
    shown: Vec<u16>,
    /// Every packed cell shown since the last full repaint.
    palette: Vec<u32>,
    /// Every pen used so far. The theme has a few dozen.
    pens: Vec<Pen>,
    pen: Pen,
    cursor: Option<Position>,
    cursor_shown: bool,
}

/// Where `item` is in `list`, to which it is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Painter {
    /// Makes the next frame a full repaint.
    pub fn forget(&mut self) {
        self.shown = Vec::new();
    }

    /// Appends to `out` what shows `frame`, whose characters must each be one cell wide. The
    /// terminal outside the frame's area stays blank.
    pub fn paint(&mut self, frame: &Buffer, cursor: Option<Position>, out: &mut String) {
        if self.shown.is_empty() || self.area != frame.area || self.palette.len() > MAX_PALETTE {
            let (shown, palette) = (vec![0; frame.content.len()], vec![BLANK]);
            *self = Self { area: frame.area, shown, palette, pens: vec![Pen::default()], ..Self::default() };
            out.push_str("\x1b[?25l\x1b[m\x1b[2J");
        }
        let mut row = Vec::new();
        for (cells, y) in frame.content.chunks(self.area.width.max(1).into()).zip(0..) {
            row.clear();
            let mut last_pen = 0;
            row.extend(cells.iter().map(|cell| self.pack(cell, &mut last_pen)));
            self.paint_row(y, &row, out);
        }
        if let Some(at) = cursor {
            self.go_to(at, out);
        }
        if self.cursor_shown != cursor.is_some() {
            self.cursor_shown = cursor.is_some();
            out.push_str(if self.cursor_shown { "\x1b[?25h" } else { "\x1b[?25l" });
        }
    }

    #[inline]
    fn pack(&mut self, cell: &Cell, last_pen: &mut usize) -> u32 {
        let c = cell.symbol().chars().next().unwrap_or(' ');
        let reversed = cell.modifier.contains(Modifier::REVERSED);
        let [fg, bg] =
            [cell.fg, cell.bg].map(|colour| if let Color::Indexed(index) = colour { Some(index) } else { None });
        let pen = match (c, reversed, bg) {
            (' ', false, None) => return BLANK,
            (' ', false, _) => Pen { bg, ..Pen::default() },
            _ => Pen { fg, bg, bold: cell.modifier.contains(Modifier::BOLD), reversed },
        };
        if self.pens[*last_pen] != pen {
            *last_pen = place_in(&mut self.pens, pen);
        }
        c as u32 | (*last_pen as u32) << CHAR_BITS
    }

    fn unpack(&self, cell: u32) -> (char, Pen) {
        (char::from_u32(cell & ((1 << CHAR_BITS) - 1)).unwrap_or(' '), self.pens[(cell >> CHAR_BITS) as usize])
    }

    /// Whether `cell` looks right when written with the current pen.
    fn suits(&self, cell: u32) -> bool {
        let (c, pen) = self.unpack(cell);
        pen == self.pen || c == ' ' && pen.bg == self.pen.bg && !pen.reversed && !self.pen.reversed
    }

    fn paint_row(&mut self, y: u16, row: &[u32], out: &mut String) {
        let start = usize::from(y) * row.len();
        let is_shown = |(&place, &cell): (&u16, &u32)| self.palette[usize::from(place)] == cell;
        if self.shown[start..].iter().zip(row).all(is_shown) {
            return;
        }
        let blank_from = row.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1);
        for (x, &cell) in row.iter().enumerate() {
            if self.palette[usize::from(self.shown[start + x])] == cell {
                continue;
            }
            let at = Position::new(self.area.x + x as u16, self.area.y + y);
            // Writing a short gap again is cheaper than moving over it, and keeps words whole.
            let gap = self.cursor.filter(|from| from.y == at.y && from.x >= self.area.x && from.x <= at.x);
            match gap.map(|from| &row[usize::from(from.x - self.area.x)..x]) {
                Some(gap) if gap.len() < 4 && gap.iter().all(|&cell| self.suits(cell)) => {
                    out.extend(gap.iter().map(|&cell| self.unpack(cell).0));
                    self.cursor = Some(at);
                }
                _ => self.go_to(at, out),
            }
            let (c, pen) = self.unpack(cell);
            if !self.suits(cell) {
                self.take_pen(pen, out);
            }
            if x >= blank_from {
                out.push_str("\x1b[K");
                self.shown[start + x..start + row.len()].fill(0);
                break;
            }
            out.push(c);
            self.shown[start + x] = place_in(&mut self.palette, cell) as u16;
            // Terminals disagree on where the cursor is after the last column.
            self.cursor = (x + 1 < row.len()).then_some(Position::new(at.x + 1, at.y));
        }
    }

    fn go_to(&mut self, to: Position, out: &mut String) {
        _ = match self.cursor.replace(to) {
            Some(from) if from == to => Ok(()),
            Some(from) if from.y == to.y => write!(out, "\x1b[{}G", to.x + 1),
            _ => write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1),
        };
    }

    fn take_pen(&mut self, pen: Pen, out: &mut String) {
        let mut old = std::mem::replace(&mut self.pen, pen);
        let drops = |was: Option<u8>, is: Option<u8>| was.is_some() && is.is_none();
        out.push_str("\x1b[");
        if old.bold && !pen.bold || old.reversed && !pen.reversed || drops(old.fg, pen.fg) || drops(old.bg, pen.bg) {
            old = Pen::default();
            out.push_str(if pen == old { ";" } else { "0;" });
        }
        out.push_str(if pen.bold && !old.bold { "1;" } else { "" });
        out.push_str(if pen.reversed && !old.reversed { "7;" } else { "" });
        for (layer, was, is) in [(38, old.fg, pen.fg), (48, old.bg, pen.bg)] {
            if let (true, Some(index)) = (was != is, is) {
                _ = write!(out, "{layer};5;{index};");
            }
        }
        out.pop();
        out.push('m');
    }
}
