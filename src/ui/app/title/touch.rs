//! The top of the title screen on a touch screen, or its left half on one that lies on its side.

use chrono::{Datelike, Weekday};
use ratatui_core::layout::Rect;

use super::logo;
use crate::engine::daily::{Date, Streak, Win};
use crate::engine::stats::Stats;
use crate::ui::kit::canvas::{Canvas, Hit, centre, is_narrow, split_left, split_top};
use crate::ui::kit::days::Days;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::Decor;
use crate::ui::kit::picture::Picture;
use crate::ui::kit::theme;

/// The columns for the words beside a picture.
const CAPTION: u16 = 20;
/// A short screen gives these rows to the list before it gives any to the picture.
const LEAST_LIST: u16 = 12;

/// What goes under the logo: a picture, perhaps some lines beside it, and what a tap on them does.
pub struct Feature {
    pub picture: Picture,
    pub lines: Vec<String>,
    pub intent: Intent,
}

impl Feature {
    pub fn daily(days: Days, stats: &Stats, today: Date) -> Option<Self> {
        let ((picture, caption), results) = (days.thumbnail?(today)?, stats.daily(days.game));
        let standing = if Win::best_of(&results, today).is_some() { "Solved".to_owned() } else { caption };
        let streak = match Streak::of(&results, today) {
            Streak(0) => "Start a streak".to_owned(),
            streak => format!("Streak: {}", streak.text()),
        };
        let lines = vec!["Today's puzzle".to_owned(), weekday_name(today.weekday()), standing, String::new(), streak];
        Some(Self { picture, lines, intent: days.item("", stats, today).intent })
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let caption = if self.lines.is_empty() { 0 } else { CAPTION };
        let whole = centre(area, self.picture.size.width + caption, self.picture.size.height);
        self.picture.draw(canvas, whole.as_position());
        let words = centre(split_left(whole, self.picture.size.width + 2).1, CAPTION, self.lines.len() as u16);
        for (line, y) in self.lines.iter().zip(words.y..) {
            let is_first_or_last = y == words.y || y + 1 == words.bottom();
            canvas.text(words.x, y, line, if is_first_or_last { theme::ACCENT } else { theme::TEXT });
        }
        canvas.clickable(whole, || Hit::Intent(self.intent.clone()));
    }
}

fn weekday_name(weekday: Weekday) -> String {
    let names = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
    names[weekday.num_days_from_monday() as usize].to_owned()
}

pub fn decor(feature: Option<Feature>) -> Decor {
    Box::new(move |_, canvas, area| {
        let (room, beside) = split_left(area, if is_narrow(area) { area.width } else { area.width / 2 });
        let logo = logo::rows(canvas, room);
        let heading_rows = logo.len() as u16 + 2;
        let kept_for_list = if beside.is_empty() { LEAST_LIST } else { 0 };
        let fits = |feature: &&Feature| heading_rows + feature.picture.size.height + kept_for_list <= room.height;
        let feature = feature.as_ref().filter(fits);
        let rows = heading_rows + feature.map_or(0, |feature| feature.picture.size.height + 1);
        let (top, list) =
            if beside.is_empty() { split_top(room, rows) } else { (centre(room, room.width, rows), beside) };

        logo.iter().zip(top.y..).for_each(|(row, y)| canvas.centred(top, y, row, theme::CLICKABLE));
        canvas.centred(top, top.y + logo.len() as u16, logo::TAGLINE, theme::STRONG);
        feature.inspect(|feature| feature.draw(canvas, split_top(top, heading_rows).1));
        list
    })
}
