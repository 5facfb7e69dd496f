//! The pictures in the statistics. Each fits the narrowest screen, and two fit side by side on a wide one.

use chrono::{Datelike, Month, TimeDelta};
use ratatui_core::layout::Rect;

use super::canvas::{Canvas, width};
use super::picture::Picture;
use super::pieces::{Piece, Size};
use super::theme;
use crate::engine::daily::Date;
use crate::engine::stats::Stats;
use crate::engine::text::count;

const WIDTH: u16 = 38;
const WEEKS: u16 = 17;
const WEEKDAYS: [&str; 7] = ["Mon", "", "Wed", "", "Fri", "", "Sun"];
const WEEKDAY_WIDTH: u16 = 4;
const BAR_NAME_WIDTH: u16 = 16;
const BAR_WIDTH: u16 = 15;

/// One row of a chart.
pub struct Bar {
    pub name: &'static str,
    pub value: usize,
    /// The value that would fill it.
    pub full: usize,
    pub figure: String,
}

/// A column for each of the latest weeks, with a peg on each day that has been played.
pub fn days_played(stats: &Stats, today: Date) -> Picture {
    let days_back = 7 * (i64::from(WEEKS) - 1) + i64::from(today.weekday().num_days_from_monday());
    let days = (today - TimeDelta::days(days_back)).iter_days().take_while(|&day| day <= today);
    let days: Vec<_> = days.map(|day| (day, stats.has_played_on(day))).collect();
    let total = count(days.iter().filter(|&&(_, is_played)| is_played).count(), "day");
    Picture::new(WIDTH, 2 + WEEKDAYS.len() as u16, move |canvas, area| {
        draw_heading(canvas, area, "Days played", &total);
        WEEKDAYS.iter().zip(area.y + 2..).for_each(|(name, y)| _ = canvas.text(area.x, y, name, theme::QUIET));
        for (week, x) in days.chunks(7).zip((area.x + WEEKDAY_WIDTH..).step_by(2)) {
            let (monday, _) = week[0];
            if let Ok(month) = Month::try_from(monday.month() as u8)
                && monday.day() <= 7
            {
                canvas.text(x.min(area.right() - 3), area.y + 1, &month.name()[..3], theme::QUIET);
            }
            week.iter().zip(area.y + 2..).for_each(|(&(_, is_played), y)| draw_day(canvas, x, y, is_played));
        }
    })
}

fn draw_day(canvas: &mut Canvas, x: u16, y: u16, is_played: bool) {
    let size = if canvas.appearance.font { Size::Font(1) } else { Size::Glyph };
    let faint = if canvas.appearance.font { theme::TRACK } else { theme::QUIET };
    let (piece, style) = if is_played { (Piece::Marble, theme::CLICKABLE) } else { (Piece::Hole, faint) };
    piece.draw(canvas, size, size.at(x, y), style, None);
}

pub fn bars(title: &'static str, summary: String, bars: Vec<Bar>) -> Picture {
    Picture::new(WIDTH, 1 + bars.len() as u16, move |canvas, area| {
        draw_heading(canvas, area, title, &summary);
        for (Bar { name, value, full, figure }, y) in bars.iter().zip(area.y + 1..) {
            canvas.text(area.x, y, name, theme::TEXT);
            // Any progress at all shows, and only the whole of it fills the bar.
            let filled = (value * usize::from(BAR_WIDTH) / full.max(&1)).max(usize::from(*value > 0));
            for at in 0..BAR_WIDTH {
                let (sign, style) = match usize::from(at) < filled {
                    true => ('━', theme::CLICKABLE),
                    false if canvas.appearance.font => ('━', theme::TRACK),
                    false => ('·', theme::QUIET),
                };
                canvas.put(area.x + BAR_NAME_WIDTH + at, y, sign, style);
            }
            canvas.text(area.right() - width(figure), y, figure, theme::QUIET);
        }
    })
}

fn draw_heading(canvas: &mut Canvas, area: Rect, title: &str, summary: &str) {
    canvas.text(area.x, area.y, title, theme::ACCENT);
    canvas.text(area.right() - width(summary), area.y, summary, theme::QUIET);
}
