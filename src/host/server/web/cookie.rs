//! The cookie that holds a player's secret.
//!
//! It names no path, so it belongs to the folder that the page is in, which behind a proxy only the browser knows.

use axum::http::{HeaderMap, HeaderValue, Uri, header};
use headers::{Cookie, HeaderMapExt};

use super::admission;
use crate::host::store::Secret;

/// The longest that browsers allow. Each visit sets it again.
const MAX_AGE_SECONDS: u32 = 400 * 24 * 60 * 60;

#[derive(Debug, Clone, Copy)]
pub enum PlayerCookie {
    Usual,
    /// In a frame, a browser that blocks third-party cookies still takes one that it keeps apart for each site around
    /// it.
    Partitioned,
}

impl PlayerCookie {
    /// A page in a frame adds `?framed` to its requests, since a websocket's handshake has no header that tells.
    pub fn for_request(uri: &Uri) -> Self {
        if uri.query() == Some("framed") { Self::Partitioned } else { Self::Usual }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Usual => "soliterm",
            Self::Partitioned => "soliterm-framed",
        }
    }

    pub fn read(self, request: &HeaderMap) -> Option<Secret> {
        request.typed_get::<Cookie>()?.get(self.name())?.parse().ok()
    }

    pub fn set(self, secret: &Secret, request: &HeaderMap, response: &mut HeaderMap) {
        let scope = match self {
            Self::Usual if admission::is_https(request) => "SameSite=Lax; Secure",
            Self::Usual => "SameSite=Lax",
            Self::Partitioned => "SameSite=None; Secure; Partitioned",
        };
        let cookie = format!("{}={}; Max-Age={MAX_AGE_SECONDS}; HttpOnly; {scope}", self.name(), secret.reveal());
        response.extend(HeaderValue::try_from(cookie).ok().map(|cookie| (header::SET_COOKIE, cookie)));
    }
}
