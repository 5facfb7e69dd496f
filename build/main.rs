//! Packs the page's files for the server to embed. Brotli at its best is too slow to run at each start.

mod bundle;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The page itself is filled in for each request, and the rest are the static build's.
const NOT_PACKED: [&str; 4] = ["index.html", "offline.js", "wasm.js", "worker.js"];
/// It is served as it came, with its licence.
const MINIFIED: &str = "vendor/xterm.mjs";
/// The script that the page names, which is served with its imports in it.
const ENTRY: &str = "app.js";
const TEXTS: [&str; 5] = ["css", "js", "json", "mjs", "svg"];
const COMPRESSED_ALREADY: [&str; 2] = ["png", "woff2"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=static");
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut entries = Vec::new();
    for name in names()?.iter().filter(|name| !NOT_PACKED.contains(&name.as_str())) {
        let (source, extension) = (Path::new("static").join(name), name.rsplit('.').next().unwrap_or_default());
        let (plain, brotli) = if TEXTS.contains(&extension) {
            let text = match name.as_str() {
                MINIFIED => fs::read_to_string(source)?,
                ENTRY => bundle::bundle(ENTRY, &read_bare)?,
                _ => read_bare(name)?,
            };
            (text.clone().into_bytes(), format!("Some({})", embed(&out, &format!("{name}.br"), &squeeze(&text)?)?))
        } else if COMPRESSED_ALREADY.contains(&extension) {
            (fs::read(source)?, "None".to_owned())
        } else {
            continue;
        };
        entries.push(format!("Packed {{ name: {name:?}, plain: {}, brotli: {brotli} }}", embed(&out, name, &plain)?));
    }
    Ok(fs::write(out.join("packed.rs"), format!("&[{}]", entries.join(",\n")))?)
}

fn read_bare(name: &str) -> std::io::Result<String> {
    fs::read_to_string(Path::new("static").join(name)).map(|text| without_comments(&text))
}

fn names() -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for folder in ["", "vendor/"] {
        for entry in fs::read_dir(Path::new("static").join(folder))? {
            names.push(format!("{folder}{}", entry?.file_name().display()));
        }
    }
    names.sort();
    Ok(names)
}

/// Writes a file, and gives the expression that includes it.
fn embed(out: &Path, name: &str, bytes: &[u8]) -> std::io::Result<String> {
    let path = out.join(name.replace('/', "-"));
    fs::write(&path, bytes)?;
    Ok(format!("include_bytes!({path:?})"))
}

fn squeeze(text: &str) -> std::io::Result<Vec<u8>> {
    let mut squeezed = Vec::new();
    brotli::BrotliCompress(&mut text.as_bytes(), &mut squeezed, &Default::default())?;
    Ok(squeezed)
}

/// Drops indentation, and the comments that begin a line. No string in our files may span lines.
fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text.trim_start());
    while !rest.is_empty() {
        let end = if rest.starts_with("/*") { "*/" } else { "\n" };
        let (part, after) = rest.split_once(end).unwrap_or((rest, ""));
        if !part.starts_with("/*") && !part.starts_with("//") {
            kept.extend([part, "\n"]);
        }
        rest = after.trim_start();
    }
    kept
}
