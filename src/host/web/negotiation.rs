//! Reads the request headers that say what a client has already, and what it can take (RFC 9110).

use axum::http::{HeaderMap, HeaderName, header};

/// The members of a list header, which may be spread over several lines.
fn members(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    request
        .get_all(name)
        .into_iter()
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','))
        .map(str::trim)
}

/// Whether `If-None-Match` names `tag`. That comparison is the weak one.
pub fn holds(request: &HeaderMap, tag: &str) -> bool {
    let opaque = |tag: &'_ str| tag.trim_start_matches("W/").to_owned();
    members(request, header::IF_NONE_MATCH).any(|held| held == "*" || opaque(held) == opaque(tag))
}

/// Whether `Accept-Encoding` allows `coding`, by name or by `*`.
pub fn accepts(request: &HeaderMap, coding: &str) -> bool {
    let weight_of = |wanted: &str| {
        members(request, header::ACCEPT_ENCODING).find_map(|member| {
            let (name, parameter) = member.split_once(';').unwrap_or((member, ""));
            let name = name.trim().to_ascii_lowercase();
            let weight =
                parameter.trim().strip_prefix(['q', 'Q']).and_then(|rest| rest.strip_prefix('=')?.parse().ok());
            (name.strip_prefix("x-").unwrap_or(&name) == wanted).then(|| weight.unwrap_or(1.0))
        })
    };
    weight_of(coding).or_else(|| weight_of("*")).is_some_and(|weight: f32| weight > 0.0)
}
