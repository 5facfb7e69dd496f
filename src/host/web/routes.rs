//! The routes, and the headers on every response.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Extension, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tower_http::set_header::SetResponseHeaderLayer;

use super::connection_limit::ConnectionPermit;
use super::http::Stream;
use super::player::Service;
use super::websocket::WebSocket;
use super::{Server, admission, assets, player};

/// xterm.js writes style elements, so inline styles must be allowed. Inline scripts are not.
const SECURITY_HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; \
         font-src 'self'; manifest-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("permissions-policy", "camera=(), geolocation=(), microphone=()"),
];

pub fn router(server: &Arc<Server>) -> Router {
    let mut router = assets::router()
        .route("/ws", get(upgrade).layer(Extension(Service::Session)))
        .route("/room", get(upgrade).layer(Extension(Service::Room)))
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
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], server.report())
}

async fn upgrade(
    State(server): State<Arc<Server>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Extension(service): Extension<Service>,
    Extension(permit): Extension<Arc<ConnectionPermit>>,
    mut request: Request,
) -> Response {
    let Ok(response) = tungstenite::handshake::server::create_response_with_body(&request, Body::empty) else {
        return (StatusCode::BAD_REQUEST, "This is for a websocket.\n").into_response();
    };
    let headers = request.headers();
    if !admission::allows_origin(headers, &server.settings) {
        tracing::warn!(origin = ?headers.get(header::ORIGIN), "refused a page from another origin; see --allow-origin");
        return (StatusCode::FORBIDDEN, "This origin may not connect.\n").into_response();
    }
    let address = admission::client(peer, headers, &server.settings);
    tokio::spawn(admit(hyper::upgrade::on(&mut request), address, server, service, permit));
    response
}

/// Takes the connection back from hyper, so that its buffers can go.
async fn admit(
    upgrade: OnUpgrade,
    address: IpAddr,
    server: Arc<Server>,
    service: Service,
    permit: Arc<ConnectionPermit>,
) {
    let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<Stream>>()) else { return };
    let mut stream = parts.io.into_inner();
    stream.as_mut().set_timeout_pinned(Some(server.settings.write_timeout()));
    let socket = WebSocket::new(stream, parts.read_buf.to_vec(), server.settings.max_message as usize);
    match server.budget.admit(address) {
        Ok(permit) => _ = tokio::spawn(player::serve(socket, server, permit, service)),
        Err(full) => player::refuse(socket, &server, full).await,
    }
    drop(permit);
}
