//! Colours, and what stands in for them and for non-ASCII characters.
//!
//! Text on the terminal's own background uses its default colour or a mid-tone, so it reads on dark
//! and light terminals alike. Boards and cards bring their own background.

use ratatui_core::style::{Color, Modifier, Style};

/// What the player's terminal should be sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub colour: bool,
    pub ascii: bool,
}

const fn ink(index: u8) -> Style {
    Style::new().fg(Color::Indexed(index))
}

const fn ground(index: u8) -> Style {
    Style::new().bg(Color::Indexed(index))
}

const fn bold(style: Style) -> Style {
    style.add_modifier(Modifier::BOLD)
}

pub const TEXT: Style = Style::new();
pub const STRONG: Style = bold(TEXT);
pub const QUIET: Style = ink(244);
pub const ACCENT: Style = bold(ink(166));
pub const CLICKABLE: Style = ink(166);
pub const GOOD: Style = bold(ink(29));
pub const BAD: Style = ink(167);
pub const CHOSEN: Style = STRONG.add_modifier(Modifier::REVERSED);
pub const WON: Style = bold(ground(28).fg(Color::Indexed(231)));
pub const OVER: Style = bold(ground(124).fg(Color::Indexed(231)));

pub const WOOD: Style = ground(180);
pub const GROOVE: Style = ink(94);
pub const PEG: Style = ink(52);
pub const CURSOR: Style = bold(ink(16));
pub const SELECTED: Style = bold(ink(19));
pub const HINT: Style = bold(ink(22));
pub const LAST: Style = ink(124);
pub const RED_DISC: Style = ink(124);
pub const BLUE_DISC: Style = ink(19);

pub const FELT: Style = ground(22);
pub const ON_FELT: Style = ink(151);
pub const MARK_ON_FELT: Style = bold(ink(226));
pub const CARD: Style = ground(231).fg(Color::Indexed(247));
pub const CARD_BACK: Style = ground(25).fg(Color::Indexed(111));
pub const ON_BACK: Style = bold(ink(231));
pub const CARD_SELECTED: Style = ground(228).fg(Color::Indexed(16));
pub const CARD_MARKED: Style = ground(194).fg(Color::Indexed(22));
pub const RED_SUIT: Style = bold(ink(160));
pub const BLACK_SUIT: Style = bold(ink(16));

/// The ASCII for each other character that the screens use.
pub fn to_ascii(c: char) -> char {
    match c {
        '●' => 'o',
        '○' => '*',
        '┌' | '┐' | '└' | '┘' | '┬' | '┴' | '├' | '┤' => '+',
        '·' => '.',
        '‹' | '«' | '←' => '<',
        '›' | '»' | '→' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '─' | '–' => '-',
        '═' => '=',
        '│' | '║' => '|',
        '╭' | '╮' => '.',
        '╰' | '╯' => '\'',
        '╔' | '╗' | '╚' | '╝' | '░' | '■' => '#',
        '♣' => 'C',
        '♦' | '♢' => 'd',
        '♥' | '♡' => 'h',
        '♠' => 'S',
        c if c.is_ascii() => c,
        _ => '?',
    }
}
