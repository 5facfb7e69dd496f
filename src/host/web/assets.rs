//! The page's files, embedded in the binary and compressed once.
//!
//! The page is checked with the server on every visit, and names its other files under a digest of
//! them all. So they can be cached for good, and a new release is never hidden by an old cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::negotiation;

macro_rules! embed {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../static/", $name)))),*] };
}

const PAGE: &str = include_str!("../../../static/index.html");
const FILES: [(&str, &str); 17] = embed![
    "app.js",
    "carrying.js",
    "files.js",
    "ledger.js",
    "library.js",
    "records.js",
    "summary.js",
    "tab.js",
    "socket.js",
    "status.js",
    "storage.js",
    "terminal.js",
    "style.css",
    "icon.svg",
    "vendor/xterm.mjs",
    "vendor/addon-fit.mjs",
    "vendor/xterm.css"
];

struct Asset {
    name: &'static str,
    plain: Bytes,
    gzipped: Option<Bytes>,
}

pub struct Site {
    digest: String,
    page: Asset,
    files: Vec<Asset>,
}

pub static SITE: LazyLock<Site> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    (PAGE, FILES).hash(&mut hasher);
    let digest = format!("{:016x}", hasher.finish());
    let page = Asset::new("index.html", PAGE.replace("\"assets/", &format!("\"assets/{digest}/")).into());
    Site { digest, page, files: FILES.iter().map(|&(name, text)| Asset::new(name, text.into())).collect() }
});

impl Asset {
    fn new(name: &'static str, plain: Bytes) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let gzipped = encoder.write_all(&plain).and_then(|()| encoder.finish()).ok().map(Bytes::from);
        Self { name, plain, gzipped }
    }

    fn respond(&self, request: &HeaderMap, cache: &'static str) -> Response {
        let kind = match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let tag = format!("W/\"{}\"", SITE.digest);
        let headers = [(header::CACHE_CONTROL, cache), (header::ETAG, &tag), (header::VARY, "Accept-Encoding")];
        if negotiation::holds(request, &tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let kind = [(header::CONTENT_TYPE, kind)];
        match self.gzipped.clone().filter(|_| negotiation::accepts(request, "gzip")) {
            Some(body) => (headers, kind, [(header::CONTENT_ENCODING, "gzip")], body).into_response(),
            None => (headers, kind, self.plain.clone()).into_response(),
        }
    }
}

pub async fn page(request: HeaderMap) -> Response {
    SITE.page.respond(&request, "no-cache")
}

pub async fn file(Path((digest, name)): Path<(String, String)>, request: HeaderMap) -> Response {
    // In a rolling deploy, another release's page may ask this replica for its files.
    let cache = if digest == SITE.digest { "public, max-age=31536000, immutable" } else { "no-store" };
    match SITE.files.iter().find(|asset| asset.name == name) {
        Some(asset) => asset.respond(&request, cache),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
