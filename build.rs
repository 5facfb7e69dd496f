//! Prepares the page's files for the server to embed: minified, and beside each text its `.br` and `.gz`.
//! Brotli at its best is too slow to run each time the server starts.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The page itself is filled in for each request, and the other three are only for the static build.
const NOT_EMBEDDED: [&str; 4] = ["index.html", "offline.js", "wasm.js", "worker.js"];

fn main() -> Fallible<()> {
    println!("cargo::rerun-if-changed=static");
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        return Ok(());
    }
    let assets = PathBuf::from(env::var("OUT_DIR")?).join("assets");
    if assets.exists() {
        fs::remove_dir_all(&assets)?;
    }
    fs::create_dir_all(assets.join("vendor"))?;

    let mut digest = DefaultHasher::new();
    for source in source_files()? {
        let name = source.strip_prefix("static")?;
        (name, fs::read(&source)?).hash(&mut digest);
        if !NOT_EMBEDDED.iter().any(|other| name == Path::new(other)) {
            prepare(&source, &assets.join(name))?;
        }
    }
    println!("cargo::rustc-env=ASSETS_DIGEST={:016x}", digest.finish());
    Ok(())
}

/// In order, so that the same files give the same digest.
fn source_files() -> Fallible<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir("static")?.chain(fs::read_dir("static/vendor")?) {
        files.push(entry?.path());
    }
    files.retain(|path| path.is_file());
    files.sort();
    Ok(files)
}

fn prepare(source: &Path, target: &Path) -> Fallible<()> {
    let text = || fs::read_to_string(source);
    match source.extension().and_then(|extension| extension.to_str()) {
        Some("js") => write_compressed(target, &minifier::js::minify(&text()?)?.to_string()),
        Some("css") => write_compressed(target, &minifier::css::minify(without_licence(&text()?))?.to_string()),
        // The only `.mjs` is xterm.js, which comes minified.
        Some("json" | "mjs" | "svg") => write_compressed(target, &text()?),
        // These formats are compressed already.
        Some("png" | "woff2") => Ok(fs::copy(source, target).map(drop)?),
        // Licences and type declarations.
        _ => Ok(()),
    }
}

/// xterm.css begins with its whole licence, which is most of its size. xterm.mjs carries the notice for both.
fn without_licence(css: &str) -> &str {
    match css.split_once("*/") {
        Some((comment, rules)) if comment.contains("@license") => rules,
        _ => css,
    }
}

fn write_compressed(target: &Path, text: &str) -> Fallible<()> {
    let (mut brotli, mut gzip) = (Vec::new(), Vec::new());
    brotli::BrotliCompress(&mut text.as_bytes(), &mut brotli, &Default::default())?;
    flate2::read::GzEncoder::new(text.as_bytes(), flate2::Compression::best()).read_to_end(&mut gzip)?;
    fs::write(target, text)?;
    fs::write(target.with_added_extension("br"), brotli)?;
    fs::write(target.with_added_extension("gz"), gzip)?;
    Ok(())
}
