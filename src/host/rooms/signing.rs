//! Signs rooms and checks their signatures, so that a server that has lost a room can trust a player's copy of it.
//!
//! A token is an Ed25519 secret key. A room's name is a digest of its start and the host's public key, and each seat
//! signs all the actions up to its own last. So nobody can add, change or leave out an action before the other's last.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use sha2::{Digest, Sha256};

use crate::engine::room::{NAME_LENGTH, Role, Room, RoomName, Token};

/// A public key, and then its signature.
const SIGNED_KEY: usize = 96;

/// The private key of one seat, which its player holds as a token.
pub struct SeatKey(SigningKey);

impl SeatKey {
    pub fn new() -> Option<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).ok().map(|()| Self(SigningKey::from_bytes(&bytes)))
    }

    pub fn read(token: &Token) -> Option<Self> {
        Some(Self(SigningKey::from_bytes(&BASE64.decode(&token.0).ok()?.try_into().ok()?)))
    }

    pub fn token(&self) -> Token {
        Token(BASE64.encode(self.0.to_bytes()))
    }

    pub fn role_in(&self, room: &Room) -> Option<Role> {
        let at = keys(room).iter().position(|key| key == self.0.verifying_key().as_bytes())?;
        [Role::Host, Role::Guest].get(at).copied()
    }

    pub fn create_room(&self, start: String) -> Option<(RoomName, Room)> {
        let mut room = Room { start, actions: String::new(), proof: String::new() };
        self.sign(&mut room, Role::Host);
        Some((name_of(&room)?, room))
    }

    /// Signs the room as it stands. Its last action, if it has any, must be this seat's.
    pub fn sign(&self, room: &mut Room, role: Role) {
        let (mut signed_keys, at) = (signed_keys(room), role as usize);
        signed_keys.resize(signed_keys.len().max(at + 1), [0; SIGNED_KEY]);
        signed_keys[at][..32].copy_from_slice(self.0.verifying_key().as_bytes());
        let signature = self.0.sign(&signed_part(room, &signed_keys, role));
        signed_keys[at][32..].copy_from_slice(&signature.to_bytes());
        room.proof = BASE64.encode(signed_keys.as_flattened());
    }
}

/// The host's, and the guest's if there is one.
fn signed_keys(room: &Room) -> Vec<[u8; SIGNED_KEY]> {
    BASE64.decode(&room.proof).unwrap_or_default().as_chunks().0.to_vec()
}

pub fn keys(room: &Room) -> Vec<[u8; 32]> {
    signed_keys(room).iter().filter_map(|signed_key| signed_key.first_chunk().copied()).collect()
}

fn name_of(room: &Room) -> Option<RoomName> {
    let digest = Sha256::new().chain_update(keys(room).first()?).chain_update(&room.start).finalize();
    let digits: String = digest.iter().take(NAME_LENGTH / 2).map(|byte| format!("{byte:02x}")).collect();
    digits.try_into().ok()
}

/// The start, the actions up to the seat's last, and the keys of those who had come by then.
fn signed_part(room: &Room, signed_keys: &[[u8; SIGNED_KEY]], role: Role) -> Vec<u8> {
    let count = room.actions().zip(1..).filter(|&((by, _), _)| by == role).last().map_or(0, |(_, count)| count);
    let mut seen = Room { start: room.start.clone(), actions: String::new(), proof: String::new() };
    room.actions().take(count).for_each(|(by, action)| seen.push(by, &action));
    let keys = signed_keys.iter().take(1 + usize::from(seen.has_guest())).flat_map(|signed_key| &signed_key[..32]);
    format!("soliterm room\n{}\n{}\n", seen.start, seen.actions).bytes().chain(keys.copied()).collect()
}

/// Whether `room` is the one with this name, as its players have signed it.
pub fn is_genuine(name: &RoomName, room: &Room) -> bool {
    let signed_keys = signed_keys(room);
    let is_signed = |(signed_key, role): (&[u8; SIGNED_KEY], Role)| {
        let (Ok(key), Ok(signature)) =
            (VerifyingKey::try_from(&signed_key[..32]), Signature::from_slice(&signed_key[32..]))
        else {
            return false;
        };
        key.verify_strict(&signed_part(room, &signed_keys, role), &signature).is_ok()
    };
    let is_whole = room.proof == BASE64.encode(signed_keys.as_flattened())
        && (room.actions.is_empty() || room.actions.ends_with(' '));
    is_whole
        && signed_keys.len() == 1 + usize::from(room.has_guest())
        && name_of(room).as_ref() == Some(name)
        && signed_keys.iter().zip([Role::Host, Role::Guest]).all(is_signed)
}
