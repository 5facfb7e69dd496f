//! The characters and colours that the environment says a terminal has.

use crate::ui::kit::theme::Colours;

/// Terminals whose fonts lack our blocks and signs, whatever the locale.
const CONSOLES: [&str; 5] = ["linux", "vt", "ansi", "cons", "sun"];
const MONOCHROME: [&str; 5] = ["vt52", "vt100", "vt102", "vt220", "vt320"];
/// These have 256 colours without saying so.
const MODERN: [&str; 8] = ["256", "direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty"];

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty()).map(|value| value.to_ascii_lowercase())
}

fn is_console() -> bool {
    variable("TERM").is_some_and(|term| CONSOLES.iter().any(|name| term.starts_with(name)) && !term.starts_with("vte"))
}

/// With no locale set, as in a container, the terminal is nearly always UTF-8.
pub fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    locale.is_none_or(|locale| locale.replace('-', "").contains("utf8")) && !is_console()
}

pub fn colours() -> Colours {
    let term = variable("TERM");
    match term.as_deref() {
        _ if variable("NO_COLOR").is_some() => Colours::None,
        Some(term) if MONOCHROME.contains(&term) || term.ends_with("-m") || term.ends_with("-mono") => Colours::None,
        Some(term) if MODERN.iter().any(|sign| term.contains(sign)) => Colours::Full,
        Some(_) if is_console() || variable("COLORTERM").is_none() => Colours::Eight,
        _ => Colours::Full,
    }
}
