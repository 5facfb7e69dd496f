//! The cookie that holds a player's secret.
//!
//! It names no path, so it belongs to the folder that the page is in, which behind a proxy only the browser knows.

use axum::http::{HeaderMap, HeaderValue, header};
use headers::{Cookie, HeaderMapExt};

use super::admission;
use crate::host::store::Secret;

const NAME: &str = "soliterm";
/// The longest that browsers allow. Each visit sets it again.
const MAX_AGE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub fn read(request: &HeaderMap) -> Option<Secret> {
    request.typed_get::<Cookie>()?.get(NAME)?.parse().ok()
}

pub fn set(secret: &Secret, request: &HeaderMap, response: &mut HeaderMap) {
    let secure = if admission::is_https(request) { "; Secure" } else { "" };
    let cookie = format!("{NAME}={}; Max-Age={MAX_AGE_SECONDS}; HttpOnly; SameSite=Lax{secure}", secret.reveal());
    response.extend(HeaderValue::try_from(cookie).ok().map(|cookie| (header::SET_COOKIE, cookie)));
}
