//! The `link_codes` table. A code hands its player's secret to one more device.

use std::net::IpAddr;
use std::time::Duration;

use super::connection::{Connection, values};
use super::counters::RateLimit;
use super::secret::{Digest, PlayerId, Sealed, Secret, random};
use crate::engine::device::{CODE_MINUTES, LinkCode};
use crate::host::records::StoreProblem;
use crate::host::system;

const LIFETIME: Duration = Duration::from_secs(60 * CODE_MINUTES);
/// One address would need two million years of these to hit a given code.
const WRONG_CODES: RateLimit = RateLimit { action: "wrong code", most: 10, period: LIFETIME };

#[derive(Debug, thiserror::Error)]
pub enum CodeError {
    #[error(transparent)]
    Store(#[from] StoreProblem),
    #[error(
        "that code is wrong, or used, or more than {CODE_MINUTES} minutes old. The other device can show a new one"
    )]
    Unknown,
    #[error("too many wrong codes have come from your network. Try again in {CODE_MINUTES} minutes")]
    TooManyGuesses,
}

pub fn id(code: LinkCode) -> Digest {
    Digest::of("code", code.to_string().as_bytes())
}

/// It takes the place of the player's last code.
pub async fn create(db: &mut Connection<'_>, secret: &Secret) -> Result<LinkCode, StoreProblem> {
    let code = LinkCode::from_random(random());
    let (text, expires_at) = (code.to_string(), system::now().date + LIFETIME.as_millis() as u64);
    let sql = "INSERT INTO link_codes (player, id, secret, expires_at) VALUES ($1, $2, $3, $4) ON CONFLICT (player)
        DO UPDATE SET id = excluded.id, secret = excluded.secret, expires_at = excluded.expires_at";
    db.run(sql, values![secret.player(), id(code), secret.seal(text.as_bytes()), expires_at]).await?;
    Ok(code)
}

/// Uses up a code. The guess is counted first, so that guesses made at the same moment cannot pass the limit.
pub async fn redeem(db: &mut Connection<'_>, code: LinkCode, address: IpAddr) -> Result<Secret, CodeError> {
    db.take_turn_to_write().await;
    if !WRONG_CODES.take(db, address).await? {
        return Err(CodeError::TooManyGuesses);
    }
    let text = code.to_string();
    let sql = "DELETE FROM link_codes WHERE id = $1 AND expires_at > $2 RETURNING secret";
    let found = db.row::<(Vec<u8>,)>(sql, values![id(code), system::now().date]).await?;
    let sealed = found.and_then(|(sealed,)| Sealed::from_bytes(&sealed)).ok_or(CodeError::Unknown)?;
    WRONG_CODES.give_back(db, address).await?;
    Ok(sealed.open(text.as_bytes()))
}

/// Notes that a device has linked to `player` by `code`.
pub async fn note_used(db: &mut Connection<'_>, code: LinkCode, player: PlayerId) -> Result<(), StoreProblem> {
    let sql = "UPDATE players SET used_code = $2, changed_at = $3 WHERE id = $1";
    db.run(sql, values![player, id(code), system::now().date]).await
}

/// The id of the last code by which a device linked to `player`.
pub async fn last_used(db: &mut Connection<'_>, player: PlayerId) -> Result<Option<Digest>, StoreProblem> {
    let found = db.row::<(String,)>("SELECT used_code FROM players WHERE id = $1", values![player]).await?;
    Ok(found.and_then(|(code,)| code.parse().ok()))
}

/// The players who have changed since `date`, each with the id of the last code by which a device linked to them.
pub async fn used_since(db: &mut Connection<'_>, date: u64) -> Result<Vec<(PlayerId, Digest)>, StoreProblem> {
    let sql = "SELECT id, used_code FROM players WHERE changed_at >= $1 AND used_code <> ''";
    let rows = db.rows::<(String, String)>(sql, values![date]).await?;
    Ok(rows.into_iter().filter_map(|(player, code)| Some((player.parse().ok()?, code.parse().ok()?))).collect())
}

pub async fn delete_expired(db: &mut Connection<'_>) -> Result<(), StoreProblem> {
    db.run("DELETE FROM link_codes WHERE expires_at <= $1", values![system::now().date]).await
}
