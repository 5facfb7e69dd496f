//! Joins the page's script and the modules that it imports into one file, which saves a request for each.
//!
//! It knows only the forms that our own modules use: an import on one line, and `export` before a
//! function or a constant. Each module becomes a function that returns its exports.

use std::io;

/// These stay imports. The transport is loaded by itself, and must share the status line with the rest.
const APART: [&str; 2] = ["status.js", "vendor/xterm.mjs"];

pub fn bundle(entry: &str, read: &dyn Fn(&str) -> io::Result<String>) -> io::Result<String> {
    let mut bundle = Bundle { read, joined: Vec::new(), text: String::new() };
    let (body, _) = bundle.rewrite(entry)?;
    Ok(bundle.text + &body)
}

struct Bundle<'a> {
    read: &'a dyn Fn(&str) -> io::Result<String>,
    joined: Vec<String>,
    text: String,
}

impl Bundle<'_> {
    /// Adds a module if it is not there yet, and returns the constant that holds its exports.
    fn add(&mut self, name: &str) -> io::Result<String> {
        let constant = format!("${}", name.replace(|c: char| !c.is_alphanumeric(), "_"));
        if self.joined.contains(&constant) {
            return Ok(constant);
        }
        self.joined.push(constant.clone());
        let text = if APART.contains(&name) {
            format!("import * as {constant} from \"./{name}\";\n")
        } else {
            let (body, exports) = self.rewrite(name)?;
            format!("const {constant} = (() => {{\n{body}return {{ {} }};\n}})();\n", exports.join(", "))
        };
        self.text += &text;
        Ok(constant)
    }

    /// A module's text with no `import` or `export` in it, and the names that it exports.
    fn rewrite(&mut self, name: &str) -> io::Result<(String, Vec<String>)> {
        let (mut body, mut exports) = (String::new(), Vec::new());
        for line in (self.read)(name)?.lines() {
            let unknown = || io::Error::other(format!("{name} has a line that cannot be bundled: {line}"));
            if let Some(import) = line.strip_prefix("import ") {
                let (names, path) = import.split_once(" from \"./").ok_or_else(unknown)?;
                let constant = self.add(path.strip_suffix("\";").ok_or_else(unknown)?)?;
                body += &format!("const {} = {constant};\n", names.trim_start_matches("* as ").replace(" as ", ": "));
            } else if let Some(declaration) = line.strip_prefix("export ") {
                let named = ["const ", "function ", "async function "].map(|kind| declaration.strip_prefix(kind));
                let name = named.into_iter().flatten().next().and_then(|rest| rest.split([' ', '(']).next());
                exports.push(name.ok_or_else(unknown)?.to_owned());
                body.extend([declaration, "\n"]);
            } else {
                body.extend([line, "\n"]);
            }
        }
        Ok((body, exports))
    }
}
