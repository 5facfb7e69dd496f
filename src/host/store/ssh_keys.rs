//! The server's own secret, and which player each SSH key is.
//!
//! A public key is no secret, so a key's first player is worked out from it and the server's secret. That needs no row.

use std::net::IpAddr;

use super::connection::{Connection, values};
use super::secret::{Digest, Sealed, Secret, new_nonce};
use super::{Store, Visitor};
use crate::host::records::StoreProblem;

/// A client's key, as the secret of its first player.
#[derive(Clone, Copy)]
pub struct SshKey(Secret);

impl SshKey {
    fn id(self) -> Digest {
        Digest::of("ssh key", self.0.as_bytes())
    }

    /// The secret of the player that it is now.
    pub(super) async fn player(self, db: &mut Connection<'_>) -> Result<Secret, StoreProblem> {
        let sql = "SELECT secret, nonce FROM ssh_keys WHERE id = $1";
        let found = db.row::<(Vec<u8>, String)>(sql, values![self.id()]).await?;
        let open =
            |(sealed, nonce): (Vec<u8>, String)| Some(Sealed::from_bytes(&sealed)?.open(&self.sealing_key(&nonce)));
        Ok(found.and_then(open).unwrap_or(self.0))
    }

    /// A key may become one player after another, and no two of them may be sealed alike.
    fn sealing_key(self, nonce: &str) -> Vec<u8> {
        [self.0.as_bytes(), nonce.as_bytes()].concat()
    }

    /// The player that it becomes when `erased` is. Each of its sessions must come to the same one.
    pub fn successor_of(self, erased: Secret) -> Secret {
        self.0.derive("after erasing", erased.as_bytes())
    }
}

impl Store {
    /// The first replica to ask decides it. `known` is stored if the database has none, as when it has been replaced.
    pub async fn server_secret(&self, known: Secret) -> Result<Secret, StoreProblem> {
        server_secret(&mut self.database.for_session().await?, known).await
    }

    /// Who the holder of `public_key` is.
    pub async fn ssh_visitor(
        &self,
        known: Secret,
        public_key: &[u8],
        address: IpAddr,
    ) -> Result<Visitor, StoreProblem> {
        let mut db = self.database.for_session().await?;
        let key = SshKey(server_secret(&mut db, known).await?.derive("ssh player", public_key));
        Ok(Visitor { secret: key.player(&mut db).await?, can_return: true, ssh_key: Some(key), address })
    }

    /// A player who is new is given a row, so that the quotas bound this table too.
    pub(super) async fn set_player_of(&self, key: SshKey, player: Secret, address: IpAddr) -> Result<(), StoreProblem> {
        let mut db = self.database.for_session().await?;
        db.begin().await?;
        let admitted = self.lock_players(&mut db, vec![(player.player(), address)]).await?[&player.player()];
        let refusal = admitted.err().filter(|&problem| problem != StoreProblem::Retired);
        if refusal.is_none() {
            let sql = "INSERT INTO ssh_keys (id, secret, nonce) VALUES ($1, $2, $3)
                ON CONFLICT (id) DO UPDATE SET secret = excluded.secret, nonce = excluded.nonce";
            let nonce = new_nonce();
            db.run(sql, values![key.id(), player.seal(&key.sealing_key(&nonce)), nonce.as_str()]).await?;
        }
        db.commit().await?;
        refusal.map_or(Ok(()), Err)
    }
}

async fn server_secret(db: &mut Connection<'_>, known: Secret) -> Result<Secret, StoreProblem> {
    let select = "SELECT secret FROM server_secrets WHERE name = 'ssh'";
    let mut found = db.row::<(Vec<u8>,)>(select, Vec::new()).await?;
    if found.is_none() {
        db.take_turn_to_write().await;
        let insert = "INSERT INTO server_secrets (name, secret) VALUES ('ssh', $1) ON CONFLICT (name) DO NOTHING";
        db.run(insert, values![Some(&known.as_bytes()[..])]).await?;
        found = db.row(select, Vec::new()).await?;
    }
    found.and_then(|(bytes,)| Secret::from_bytes(&bytes)).ok_or(StoreProblem::Away)
}
