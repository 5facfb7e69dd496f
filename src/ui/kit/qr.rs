//! A QR code, drawn two modules to a cell so that they come out square.

use qrcode::{Color, EcLevel};
use ratatui_core::layout::{Rect, Size};

use super::canvas::Canvas;
use super::theme;

/// The light margin that the standard asks for, in modules. Cameras manage with less.
const QUIET_ZONE: u16 = 4;

pub struct QrCode {
    side: u16,
    is_dark: Vec<bool>,
}

impl QrCode {
    /// A screen is neither torn nor dirty, so the least error correction will do, and gives the smallest code.
    pub fn of(text: &str) -> Option<Self> {
        let code = qrcode::QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        let is_dark = code.to_colors().into_iter().map(|colour| colour == Color::Dark).collect();
        Some(Self { side: code.width().try_into().ok()?, is_dark })
    }

    /// The largest that it can be in `room`, if it fits with any margin at all.
    pub fn size_within(&self, room: Size) -> Option<Size> {
        let mut sizes = (1..=QUIET_ZONE).rev().map(|margin| self.size_with(margin));
        sizes.find(|size| size.width <= room.width && size.height <= room.height)
    }

    fn size_with(&self, margin: u16) -> Size {
        let side = self.side + 2 * margin;
        Size::new(side, side.div_ceil(2))
    }

    /// `area` has one of its sizes.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let margin = (area.width - self.side) / 2;
        let is_dark = |x: u16, y: u16| {
            let inside = |at: u16| at.checked_sub(margin).filter(|&at| at < self.side).map(usize::from);
            inside(x).zip(inside(y)).is_some_and(|(x, y)| self.is_dark[y * usize::from(self.side) + x])
        };
        for y in 0..area.height {
            for x in 0..area.width {
                let block = match (is_dark(x, 2 * y), is_dark(x, 2 * y + 1)) {
                    (true, true) => '█',
                    (true, false) => '▀',
                    (false, true) => '▄',
                    (false, false) => ' ',
                };
                canvas.put(area.x + x, area.y + y, block, theme::PRINT);
            }
        }
    }
}
