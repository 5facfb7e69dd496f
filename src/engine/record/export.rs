//! The export file: `{"soliterm": 3, "records": {KEY: TEXT}}`.
//!
//! It is written and read a piece at a time, so that a server never holds a whole one. Each record is copied as it is
//! stored, so even one that this version does not understand is carried over.

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{MAX_STORED, VERSION, encode, is_key};

/// Room for a few hundred thousand games.
pub const MAX_EXPORT: usize = 256 << 20;
/// JSON may spell one byte as six.
const MAX_SPELLED_RECORD: usize = 7 * MAX_STORED;

/// A record's key and text.
pub type Record = (String, String);

#[derive(Default)]
pub struct ExportWriter {
    pub records: usize,
}

impl ExportWriter {
    pub fn begin(&self, text: &mut String) {
        *text += &format!("{{\n  \"soliterm\": {VERSION},\n  \"records\": {{");
    }

    pub fn add(&mut self, key: &str, value: &str, text: &mut String) {
        let separator = if self.records == 0 { "" } else { "," };
        *text += &format!("{separator}\n    {}: {}", encode(&key), encode(&value));
        self.records += 1;
    }

    pub fn end(&self, text: &mut String) {
        *text += "\n  }\n}\n";
    }
}

/// Why a file cannot be imported.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadExport {
    #[error("it is not a Soliterm export (line {line})")]
    Malformed { line: usize },
    #[error("it is from a newer version of Soliterm")]
    Newer,
    #[error("it is larger than {} MiB", MAX_EXPORT >> 20)]
    TooLarge,
    #[error("a record in it has a bad name")]
    BadKey,
    #[error("its record {key} is not text")]
    NotText { key: String },
    #[error("its record at line {line} is larger than {} MiB", MAX_STORED >> 20)]
    RecordTooLarge { line: usize },
}

/// Follows the two outer objects, and leaves each name and value within them to serde.
#[derive(Default)]
pub struct ExportReader {
    /// The beginning of a member whose end has not come.
    unread: Vec<u8>,
    place: Place,
    has_version: bool,
    bytes_taken: usize,
    lines_read: usize,
}

/// What comes next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    #[default]
    OpeningBrace,
    Field,
    Record,
    AfterRecords,
    Nothing,
}

/// Why a member was not read.
enum Stop {
    Incomplete,
    Malformed,
    Bad(BadExport),
}

impl ExportReader {
    /// Whether a file says that it is an export, whatever else is wrong with it.
    pub fn recognises(bytes: &[u8]) -> bool {
        let mut reader = Self::default();
        _ = reader.read(bytes);
        reader.has_version
    }

    /// Takes the next piece of the file, in UTF-8 and cut anywhere. Returns the records that it completes.
    pub fn read(&mut self, piece: &[u8]) -> Result<Vec<Record>, BadExport> {
        self.bytes_taken += piece.len();
        if self.bytes_taken > MAX_EXPORT {
            return Err(BadExport::TooLarge);
        }
        let text = [&std::mem::take(&mut self.unread), piece].concat();
        let (mut rest, mut records) = (&text[..], Vec::new());
        loop {
            rest = self.pass(rest, rest.trim_ascii_start());
            let mut cursor = Cursor(rest);
            match self.read_member(&mut cursor) {
                Ok(record) => records.extend(record),
                Err(Stop::Incomplete) if rest.len() <= MAX_SPELLED_RECORD => break,
                Err(Stop::Incomplete) => return Err(BadExport::RecordTooLarge { line: self.line() }),
                Err(Stop::Malformed) => return Err(BadExport::Malformed { line: self.line() }),
                Err(Stop::Bad(why)) => return Err(why),
            }
            rest = self.pass(rest, cursor.0);
        }
        self.unread = rest.to_vec();
        Ok(records)
    }

    /// Checks that the file was whole.
    pub fn finish(self) -> Result<(), BadExport> {
        let is_whole = self.place == Place::Nothing && self.has_version;
        if is_whole { Ok(()) } else { Err(BadExport::Malformed { line: self.line() }) }
    }

    pub fn heap_bytes(&self) -> usize {
        self.unread.capacity()
    }

    fn line(&self) -> usize {
        self.lines_read + 1
    }

    /// Counts the lines from `text` up to its `rest`.
    fn pass<'a>(&mut self, text: &[u8], rest: &'a [u8]) -> &'a [u8] {
        self.lines_read += text[..text.len() - rest.len()].iter().filter(|&&byte| byte == b'\n').count();
        rest
    }

    /// Reads up to the next place, or leaves `place` as it was.
    fn read_member(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, Stop> {
        let mut record = None;
        self.place = match self.place {
            Place::OpeningBrace => cursor.mark(b"{").map(|_| Place::Field)?,
            Place::Field => self.read_field(cursor)?,
            Place::Record => {
                record = Some(self.read_record(cursor)?);
                cursor.separator(Place::Record, Place::AfterRecords)?
            }
            Place::AfterRecords => cursor.separator(Place::Field, Place::Nothing)?,
            Place::Nothing => cursor.mark(b"").map(|_| Place::Nothing)?,
        };
        Ok(record)
    }

    fn read_field(&mut self, cursor: &mut Cursor) -> Result<Place, Stop> {
        match cursor.name()?.as_str() {
            "records" => {
                cursor.mark(b"{")?;
                let is_empty = cursor.peek()? == b'}';
                return if is_empty { cursor.mark(b"}").map(|_| Place::AfterRecords) } else { Ok(Place::Record) };
            }
            "soliterm" => {
                let version: u32 = cursor.value()?;
                self.has_version = true;
                if version > VERSION {
                    return Err(Stop::Bad(BadExport::Newer));
                }
            }
            _ => _ = cursor.value::<IgnoredAny>()?,
        }
        cursor.separator(Place::Field, Place::Nothing)
    }

    fn read_record(&self, cursor: &mut Cursor) -> Result<Record, Stop> {
        let key = cursor.name()?;
        if !is_key(&key) {
            return Err(Stop::Bad(BadExport::BadKey));
        } else if cursor.peek()? != b'"' {
            return Err(Stop::Bad(BadExport::NotText { key }));
        }
        let text: String = cursor.value()?;
        if text.len() > MAX_STORED {
            return Err(Stop::Bad(BadExport::RecordTooLarge { line: self.line() }));
        }
        Ok((key, text))
    }
}

/// The text that is still to be read.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn peek(&mut self) -> Result<u8, Stop> {
        self.0 = self.0.trim_ascii_start();
        self.0.first().copied().ok_or(Stop::Incomplete)
    }

    /// Takes one of these punctuation marks.
    fn mark(&mut self, allowed: &[u8]) -> Result<u8, Stop> {
        let mark = self.peek()?;
        self.0 = &self.0[1..];
        if allowed.contains(&mark) { Ok(mark) } else { Err(Stop::Malformed) }
    }

    fn separator(&mut self, after_comma: Place, after_brace: Place) -> Result<Place, Stop> {
        Ok(if self.mark(b",}")? == b',' { after_comma } else { after_brace })
    }

    fn name(&mut self) -> Result<String, Stop> {
        let name = self.value()?;
        self.mark(b":")?;
        Ok(name)
    }

    fn value<T: DeserializeOwned>(&mut self) -> Result<T, Stop> {
        let mut values = serde_json::Deserializer::from_slice(self.0).into_iter();
        let value = values.next().ok_or(Stop::Incomplete)?;
        let value = value.map_err(|error| if error.is_eof() { Stop::Incomplete } else { Stop::Malformed })?;
        self.0 = &self.0[values.byte_offset()..];
        Ok(value)
    }
}
