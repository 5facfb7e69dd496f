//! The `indexes` table, which spares a query from reading all of a long history.

use super::connection::{Connection, values};
use super::database::Database;
use super::players::{self, Player};
use super::records;
use super::secret::PlayerId;
use crate::engine::record::VERSION;
use crate::engine::record::index::{Index, WrittenIndex};
use crate::host::records::{StoreProblem, index_entries, off_thread};

/// The stored index is written again once this many records are newer than it.
const WORTH_WRITING: usize = 100;

/// The player's index: the stored one if there is any, with the records that have changed since.
///
/// No connection is held while it is worked on, since that may have to wait its turn.
pub async fn current(database: &Database, player: PlayerId) -> Result<Index, StoreProblem> {
    let mut db = database.for_session().await?;
    let (mut index, revision) = read(&mut db, player).await?.unwrap_or_default();
    let mut page = records::page(&mut db, player, records::after(revision), None).await?;
    drop(db);
    let mut changes = 0;
    loop {
        index_entries(&mut index, &page.entries).await;
        changes += page.entries.len();
        if page.is_last {
            break;
        }
        page = records::page(&mut database.for_session().await?, player, records::after(page.revision), None).await?;
    }
    if changes >= WORTH_WRITING {
        let compact_and_write = || {
            index.compact();
            index.clone().write()
        };
        let written = off_thread(compact_and_write).await;
        write(&mut database.for_session().await?, player, written, page.revision).await?;
    }
    Ok(index)
}

async fn read(db: &mut Connection<'_>, player: PlayerId) -> Result<Option<(Index, u64)>, StoreProblem> {
    let sql = "SELECT revision, head, attempts, games FROM indexes WHERE player = $1 AND format = $2";
    let from_row = |(revision, head, attempts, games): (i64, Vec<u8>, Vec<u8>, Vec<u8>)| {
        let [head, attempts, games] = [head, attempts, games].map(|part| String::from_utf8(part).ok());
        Some((Index::read(WrittenIndex { head: head?, attempts: attempts?, games: games? })?, revision as u64))
    };
    Ok(db.row(sql, values![player, u64::from(VERSION)]).await?.and_then(from_row))
}

/// The player is locked meanwhile, so that nothing is left of one who is being erased.
async fn write(
    db: &mut Connection<'_>,
    player: PlayerId,
    index: WrittenIndex,
    revision: u64,
) -> Result<(), StoreProblem> {
    db.begin().await?;
    if let Some(Player::Active(_)) = players::lock(db, vec![player]).await?.get(&player) {
        let sql =
            "INSERT INTO indexes (player, format, revision, head, attempts, games) VALUES ($1, $2, $3, $4, $5, $6)
            ON CONFLICT (player) DO UPDATE SET format = excluded.format, revision = excluded.revision,
            head = excluded.head, attempts = excluded.attempts, games = excluded.games";
        let [head, attempts, games] = [&index.head, &index.attempts, &index.games].map(|part| Some(part.as_bytes()));
        db.run(sql, values![player, u64::from(VERSION), revision, head, attempts, games]).await?;
    }
    db.commit().await
}
