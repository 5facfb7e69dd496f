//! What surrounds every screen: the header above, and the message, prompt and footer below.

use ratatui_core::layout::{Margin, Position, Rect, Size};

use super::canvas::{Canvas, Target, centre, is_narrow, split_top, width, wrap};
use super::context::{Context, Tone};
use super::prompt::Prompt;
use super::screen::{Button, Chrome};
use super::theme;

const SMALLEST: Size = Size::new(40, 22);
/// On a larger terminal the screen is centred, which also bounds what a session holds.
const LARGEST: Size = Size::new(96, 44);

pub struct Frame {
    /// All that is drawn on.
    pub stage: Rect,
    /// What is left for the screen.
    pub body: Rect,
    header: Option<Rect>,
    /// The rows kept for the message, the prompt and the footer.
    foot: Rect,
}

impl Frame {
    /// On the smallest screens, a game needs the header's row for its board.
    pub fn new(size: Size, is_game: bool) -> Self {
        let stage = centre(Rect::new(0, 0, size.width, size.height), LARGEST.width, LARGEST.height);
        let inner = stage.inner(Margin::new(u16::from(stage.width >= 42), 0));
        let (header, foot) = match (stage.height, is_narrow(inner)) {
            (..=22, true) if is_game => (0, 3),
            (23, true) if is_game => (0, 4),
            (..=25, true) | (..=23, false) => (1, 4),
            (24..=25, false) => (2, 4),
            (26..=29, true) => (1, 5),
            (_, true) => (2, 6),
            (_, false) => (2, 5),
        };
        let (top, rest) = split_top(inner, header);
        let (body, foot) = split_top(rest, rest.height.saturating_sub(foot));
        Self { stage, body, header: (header > 0).then_some(top), foot }
    }

    pub fn is_too_small(&self) -> bool {
        self.stage.width < SMALLEST.width || self.stage.height < SMALLEST.height
    }

    pub fn ask_for_room(&self, canvas: &mut Canvas) {
        let Rect { width, height, .. } = self.stage;
        let text = format!("Soliterm needs more room: {SMALLEST}, not {width}x{height}. Your game is safe.");
        let lines = wrap(&text, width);
        for (line, y) in lines.iter().zip(centre(self.stage, width, lines.len() as u16).y..) {
            canvas.centred(self.stage, y, line, theme::TEXT);
        }
    }

    /// Draws over the screen, and returns where the cursor belongs.
    pub fn draw(&self, canvas: &mut Canvas, chrome: &Chrome, cx: &Context, prompt: &Prompt) -> Position {
        if let Some(area) = self.header {
            draw_header(canvas, area, &chrome.heading);
        }
        let notice = &cx.notice;
        let verdict = chrome.badge.filter(|_| notice.0 != Tone::Bad);
        let badge = verdict.map_or(String::new(), |(text, _)| format!(" {text} "));
        // The badge is drawn over these stand-ins, which wrapping cannot split or trim.
        let lead = if badge.is_empty() { String::new() } else { "_".repeat(badge.len()) + " " };
        let lines = wrap(&(lead + &notice.1), self.foot.width);
        // A message may cover some of the board, but only until the player next does something.
        let most = if cx.is_notice_new { self.foot.height + self.body.height / 2 } else { self.foot.height.max(4) - 2 };
        let lines = &lines[..lines.len().min(most.into())];
        // A long message takes the footer's row before it covers any of the board.
        let crowded = lines.len() as u16 + 2 > self.foot.height && self.foot.height < 4 && chrome.is_in_play;
        let prompt_y = self.foot.bottom() - if crowded { 1 } else { 2 };
        let top = prompt_y - lines.len() as u16;
        let covered = Rect { y: top, height: lines.len() as u16, ..self.foot };
        canvas.fill(covered, theme::TEXT);
        let style = [theme::TEXT, theme::GOOD, theme::BAD, theme::TEXT][notice.0 as usize];
        for (line, y) in lines.iter().zip(top..) {
            canvas.text(self.foot.x, y, line, style);
        }
        if let Some((_, good)) = verdict {
            let style = if canvas.look.colour { [theme::OVER, theme::WON][usize::from(good)] } else { theme::CHOSEN };
            canvas.text(self.foot.x, top, &badge, style);
        }
        if !crowded {
            draw_footer(canvas, Rect { y: prompt_y + 1, height: 1, ..self.foot }, &chrome.buttons);
        }
        draw_prompt(canvas, Rect { y: prompt_y, height: 1, ..self.foot }, chrome.prompt, prompt)
    }
}

fn draw_header(canvas: &mut Canvas, area: Rect, (left, right): &(&str, String)) {
    if left.is_empty() {
        return;
    }
    let x = canvas.text(area.x, area.y, "SOLITERM", theme::ACCENT) + 2;
    canvas.clickable(Rect { width: 8, height: 1, ..area }, || Target::Line("menu".to_owned()));
    let right_x = area.right().saturating_sub(width(right)).max(x);
    if x + width(left) + 2 <= right_x || right.is_empty() {
        canvas.text(x, area.y, left, theme::TEXT);
    }
    canvas.text(right_x, area.y, right, theme::QUIET);
}

fn draw_prompt(canvas: &mut Canvas, area: Rect, label: &str, prompt: &Prompt) -> Position {
    let x = canvas.text(area.x, area.y, label, theme::STRONG) + 1;
    let room = usize::from(area.right().saturating_sub(x + 1));
    let hidden = prompt.column().saturating_sub(room);
    let shown: String = prompt.text().chars().skip(hidden).take(room + 1).collect();
    canvas.text(x, area.y, &shown, theme::TEXT);
    Position::new(x + (prompt.column() - hidden) as u16, area.y)
}

fn draw_footer(canvas: &mut Canvas, area: Rect, buttons: &[Button]) {
    const GAP: &str = " · ";
    let spaced = |button: &Button| !button.key.is_empty() && !button.label.is_empty();
    let length = |button: &Button| width(&button.key) + width(&button.label) + u16::from(spaced(button));
    let mut shown: Vec<_> = buttons.iter().collect();
    while shown.iter().map(|button| length(button) + width(GAP)).sum::<u16>() > area.width + width(GAP) {
        let least = (0..shown.len()).max_by_key(|&at| shown[at].ranks[usize::from(is_narrow(area))]).unwrap_or(0);
        shown.remove(least);
    }
    let mut x = area.x;
    for (at, button) in shown.into_iter().enumerate() {
        if at > 0 {
            x = canvas.text(x, area.y, GAP, theme::QUIET);
        }
        if !button.line.is_empty() {
            let place = Rect::new(x.saturating_sub(1), area.y, length(button) + 2, 1);
            canvas.clickable(place, || Target::Line(button.line.clone()));
        }
        let (key, label) = if button.focused { (theme::CHOSEN, theme::CHOSEN) } else { (theme::ACCENT, theme::QUIET) };
        x = canvas.text(x, area.y, &button.key, key);
        x = canvas.text(x, area.y, if spaced(button) { " " } else { "" }, label);
        x = canvas.text(x, area.y, &button.label, label);
    }
}
