//! The routes, and the headers on every response.

use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::{ConnectInfo, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tower_http::set_header::SetResponseHeaderLayer;

use super::admission::{self, Ticket};
use super::{Server, assets, socket};

/// xterm.js writes style elements, so inline styles must be allowed. Inline scripts are not.
const SECURITY_HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("permissions-policy", "camera=(), geolocation=(), microphone=()"),
];

pub fn router(server: &Arc<Server>) -> Router {
    LazyLock::force(&assets::SITE);
    let mut router = Router::new()
        .route("/", get(assets::page))
        .route("/assets/{digest}/{*name}", get(assets::file))
        .route("/ws", get(upgrade))
        .route("/healthz", get("ok\n"));
    if server.settings.metrics {
        router = router.route("/metrics", get(metrics));
    }
    let secured = SECURITY_HEADERS.into_iter().fold(router, |router, (name, value)| {
        router.layer(SetResponseHeaderLayer::overriding(HeaderName::from_static(name), HeaderValue::from_static(value)))
    });
    secured.with_state(Arc::clone(server))
}

async fn metrics(State(server): State<Arc<Server>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], server.metrics.report(server.tickets.taken()))
}

async fn upgrade(
    State(server): State<Arc<Server>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !admission::allows_origin(&headers, &server.settings) {
        tracing::warn!(origin = ?headers.get(header::ORIGIN), "refused a page from another origin; see --allow-origin");
        return (StatusCode::FORBIDDEN, "This origin may not connect.\n").into_response();
    }
    let ticket = Ticket::take(&server, admission::client(peer, &headers, &server.settings));
    let limit = server.settings.max_message as usize;
    // By default each socket gets a 128 KiB read buffer, and takes messages of 64 MiB.
    let upgrade = upgrade.read_buffer_size(1024).max_message_size(limit).max_frame_size(limit);
    upgrade.on_upgrade(|socket| socket::attend(socket, server, ticket))
}
