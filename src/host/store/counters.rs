//! Limits on how often one address may do something. They are in the database, so they hold across replicas.

use std::net::IpAddr;
use std::time::Duration;

use super::connection::{Connection, values};
use super::secret::Digest;
use crate::host::records::StoreProblem;
use crate::host::system;

#[derive(Clone, Copy)]
pub struct RateLimit {
    pub action: &'static str,
    pub most: u32,
    /// It begins with the first that is counted.
    pub period: Duration,
}

impl RateLimit {
    /// Counts one more, and returns whether that is within the limit.
    pub async fn take(self, db: &mut Connection<'_>, address: IpAddr) -> Result<bool, StoreProblem> {
        let now = system::now().date;
        let sql = "INSERT INTO counters (id, count, expires_at) VALUES ($1, 1, $3) ON CONFLICT (id) DO UPDATE SET
            count = CASE WHEN counters.expires_at > $2 THEN counters.count + 1 ELSE 1 END,
            expires_at = CASE WHEN counters.expires_at > $2 THEN counters.expires_at ELSE $3 END
            RETURNING count";
        let counted =
            db.row::<(i64,)>(sql, values![self.id(address), now, now + self.period.as_millis() as u64]).await?;
        Ok(counted.is_some_and(|(count,)| count <= self.most.into()))
    }

    pub async fn give_back(self, db: &mut Connection<'_>, address: IpAddr) -> Result<(), StoreProblem> {
        db.run("UPDATE counters SET count = count - 1 WHERE id = $1", values![self.id(address)]).await
    }

    fn id(self, address: IpAddr) -> Digest {
        Digest::of(self.action, address.to_string().as_bytes())
    }
}

pub async fn delete_expired(db: &mut Connection<'_>) -> Result<(), StoreProblem> {
    db.run("DELETE FROM counters WHERE expires_at <= $1", values![system::now().date]).await
}
