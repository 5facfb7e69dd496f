//! The random secret that a player is, and the digests that the database holds in its place.

use std::fmt::{self, Display};
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest as _, Sha256};

/// It has no `Debug` or `Display`, so that it cannot slip into a log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret([u8; 32]);

/// A secret that only the holder of another secret, or of a link code, can read.
#[derive(Debug, Clone, Copy)]
pub struct Sealed(pub [u8; 32]);

/// Names a secret, a code or an address without holding it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest([u8; 16]);

pub type PlayerId = Digest;

#[derive(Debug, thiserror::Error)]
#[error("it is not base64 of the right length")]
pub struct BadEncoding;

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of entropy");
    bytes
}

/// Text that will never come again.
pub fn new_nonce() -> String {
    URL_SAFE_NO_PAD.encode(random::<16>())
}

/// `purpose` keeps the digests of one input apart.
fn sha256(purpose: &str, input: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(purpose).chain_update([0]).chain_update(input).finalize().into()
}

/// The pad depends only on the key. So a key must seal only one secret: of two, either would give away the other.
fn xor_with_pad(bytes: [u8; 32], key: &[u8]) -> [u8; 32] {
    let pad = sha256("seal", key);
    std::array::from_fn(|at| bytes[at] ^ pad[at])
}

fn decode<const N: usize>(text: &str) -> Result<[u8; N], BadEncoding> {
    URL_SAFE_NO_PAD.decode(text).ok().and_then(|bytes| bytes.try_into().ok()).ok_or(BadEncoding)
}

impl Secret {
    pub fn random() -> Self {
        Self(random())
    }

    /// A secret that only the holder of this one can work out.
    pub fn derive(&self, purpose: &str, input: &[u8]) -> Self {
        Self(sha256(purpose, &[&self.0, input].concat()))
    }

    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(Self)
    }

    pub fn player(&self) -> PlayerId {
        Digest::of("player", &self.0)
    }

    pub fn seal(&self, key: &[u8]) -> Sealed {
        Sealed(xor_with_pad(self.0, key))
    }

    /// For the cookie and the player's own page, and nothing else.
    pub fn reveal(&self) -> String {
        URL_SAFE_NO_PAD.encode(self.0)
    }
}

impl FromStr for Secret {
    type Err = BadEncoding;

    fn from_str(text: &str) -> Result<Self, BadEncoding> {
        decode(text).map(Self)
    }
}

impl Sealed {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(Self)
    }

    pub fn open(self, key: &[u8]) -> Secret {
        Secret(xor_with_pad(self.0, key))
    }
}

impl Digest {
    pub fn of(purpose: &str, input: &[u8]) -> Self {
        let digest = sha256(purpose, input);
        Self(std::array::from_fn(|at| digest[at]))
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&URL_SAFE_NO_PAD.encode(self.0))
    }
}

impl FromStr for Digest {
    type Err = BadEncoding;

    fn from_str(text: &str) -> Result<Self, BadEncoding> {
        decode(text).map(Self)
    }
}
