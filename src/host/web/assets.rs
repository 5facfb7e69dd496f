//! The page's files, which the build script packs into the binary.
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

const PAGE: &str = include_str!("../../../static/index.html");
const FILES: &[Packed] = include!(concat!(env!("OUT_DIR"), "/packed.rs"));
/// Where the page names its picture for previews of a link. Those need the whole address.
const PREVIEW: &str = "content=\"assets/";

#[derive(Hash)]
struct Packed {
    name: &'static str,
    plain: &'static [u8],
    /// `None` for a format that is compressed already.
    brotli: Option<&'static [u8]>,
}

struct Asset {
    name: &'static str,
    plain: Bytes,
    /// By the name of the encoding, best first.
    encoded: Vec<(&'static str, Bytes)>,
}

pub struct Site {
    digest: String,
    files: Vec<Asset>,
}

pub static SITE: LazyLock<Site> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    (PAGE, FILES).hash(&mut hasher);
    Site { digest: format!("{:016x}", hasher.finish()), files: FILES.iter().map(Asset::from).collect() }
});

fn gzip(plain: &[u8]) -> Option<(&'static str, Bytes)> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    Some(("gzip", encoder.write_all(plain).and_then(|()| encoder.finish()).ok()?.into()))
}

impl From<&Packed> for Asset {
    fn from(&Packed { name, plain, brotli }: &Packed) -> Self {
        let encoded = brotli.into_iter().flat_map(|brotli| [Some(("br", brotli.into())), gzip(plain)]);
        Self { name, plain: plain.into(), encoded: encoded.flatten().collect() }
    }
}

impl Asset {
    fn respond(&self, request: &HeaderMap, cache: &'static str) -> Response {
        let kind = match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("json") => "application/manifest+json",
            Some("png") => "image/png",
            Some("svg") => "image/svg+xml",
            Some("woff2") => "font/woff2",
            _ => "text/javascript; charset=utf-8",
        };
        let tag = format!("W/\"{}\"", SITE.digest);
        let headers = [(header::CACHE_CONTROL, cache), (header::ETAG, &tag), (header::VARY, "Accept-Encoding")];
        if negotiation::holds(request, &tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let kind = [(header::CONTENT_TYPE, kind)];
        match self.encoded.iter().find(|(encoding, _)| negotiation::accepts(request, encoding)).cloned() {
            Some((encoding, body)) => (headers, kind, [(header::CONTENT_ENCODING, encoding)], body).into_response(),
            None => (headers, kind, self.plain.clone()).into_response(),
        }
    }
}

/// The address that the request was sent to, if it holds nothing but a host's name and port.
fn home(request: &HeaderMap) -> Option<String> {
    let host = request.get(header::HOST)?.to_str().ok()?;
    let is_plain = host.len() <= 260 && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:[]".contains(c));
    let is_secure = request.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    is_plain.then(|| format!("{}://{host}/", if is_secure { "https" } else { "http" }))
}

pub async fn page(request: HeaderMap) -> Response {
    let (home, folder) = (home(&request).unwrap_or_default(), format!("assets/{}/", SITE.digest));
    let text = PAGE.replace("assets/", &folder).replace(PREVIEW, &format!("content=\"{home}assets/"));
    let encoded = gzip(text.as_bytes()).into_iter().collect();
    Asset { name: "index.html", plain: text.into(), encoded }.respond(&request, "no-cache")
}

pub async fn file(Path((digest, name)): Path<(String, String)>, request: HeaderMap) -> Response {
    // In a rolling deploy, another release's page may ask this replica for its files.
    let cache = if digest == SITE.digest { "public, max-age=31536000, immutable" } else { "no-store" };
    match SITE.files.iter().find(|asset| asset.name == name) {
        Some(asset) => asset.respond(&request, cache),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
