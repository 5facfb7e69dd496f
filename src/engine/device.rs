//! What a player can ask about their devices, and the code that links two of them.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::text::quote;

/// The key of a code in the fragment of a link.
pub const CODE_KEY: &str = "link";
pub const CODE_MINUTES: u64 = 10;
/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Eight characters, or 40 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LinkCode([u8; 8]);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a code. A code has eight letters and digits, as in: link 7K3M-Q9XD", quote(.0))]
pub struct BadCode(String);

/// Each of these changes whose games a device has, so the player is asked first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayerChange {
    /// Merge this device's records into those of the player who showed the code, and become that player.
    Link(LinkCode),
    /// Clear this device, and leave the player as they are.
    Unlink,
    /// Delete the player's records everywhere.
    Erase,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeviceRequest {
    NewCode,
    /// Say when a device has linked by this code, which is on screen. This alone has no reply.
    WatchCode(LinkCode),
    Change(PlayerChange),
}

/// The answer to a request.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DeviceReply {
    Code(LinkCode),
    Changed(PlayerChange),
    /// Why not, as a clause.
    Refused(String),
}

/// What another session has done that leaves this one with no games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clearing {
    Erased,
    /// It had the same SSH key.
    Unlinked,
}

impl LinkCode {
    pub fn from_random(bytes: [u8; 8]) -> Self {
        Self(bytes.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }

    /// The link that leads to this code from a page's address. A fragment is never sent to a server or a proxy.
    pub fn link(self, page: &str) -> String {
        format!("{page}#{CODE_KEY}={self}")
    }
}

impl Display for LinkCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.0.split_at(4);
        write!(f, "{}-{}", first.escape_ascii(), second.escape_ascii())
    }
}

impl FromStr for LinkCode {
    type Err = BadCode;

    /// Reads a code as people type it, or the whole link.
    fn from_str(text: &str) -> Result<Self, BadCode> {
        let typed = text.rsplit('=').next().unwrap_or(text).bytes().filter(|byte| !b"- ".contains(byte));
        let meant = typed.map(|byte| match byte.to_ascii_uppercase() {
            b'O' => b'0',
            b'I' | b'L' => b'1',
            byte => byte,
        });
        let code = <[u8; 8]>::try_from(Vec::from_iter(meant)).ok();
        let is_spelled = |code: &[u8; 8]| code.iter().all(|byte| ALPHABET.contains(byte));
        code.filter(is_spelled).map(Self).ok_or_else(|| BadCode(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_in_any_case_and_spacing_and_with_letters_for_the_digits_that_they_look_like() {
        for typed in ["7K01-Q9X1", "7ko1q9xl", "7K0I Q9X1", "https://example.org/#link=7K01-Q9X1"] {
            assert_eq!(typed.parse::<LinkCode>().unwrap().to_string(), "7K01-Q9X1");
        }
        for typed in ["", "7K01-Q9X", "7K01-Q9X12", "7K01-Q9XU", "7K01-Q9é"] {
            assert!(typed.parse::<LinkCode>().is_err(), "{typed}");
        }
    }
}
