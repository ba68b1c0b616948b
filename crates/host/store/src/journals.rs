//! Journals' lines, and the packs that they are played with.

use shindig_core::Millis;
use shindig_lobby::{JournalChunk, MatchId};
use shindig_server::Batch;

use crate::connection::Connection;
use crate::error::Result;
use crate::sql::{Sql, compress, decompress, insert, row};

/// Every node uses the same packs, and would wait on one that froze with such a row locked.
pub(crate) const TOUCH_INTERVAL: Millis = Millis::seconds(60 * 60);

pub(crate) async fn save(connection: &mut Connection, batch: &Batch) -> Result<()> {
    // Nodes that locked these rows in different orders would deadlock.
    let mut packs: Vec<_> = batch.packs.iter().collect();
    packs.sort_by_key(|edition| &edition.id.pack);
    for edition in packs {
        let hash = &*edition.id.pack;
        let find = Sql::new("SELECT used_at FROM shindig_packs WHERE hash = ?", row![hash]);
        let used_at = find.value::<i64>(connection).await?.map(|at| Millis(at as u64));
        let touch =
            Sql::new("UPDATE shindig_packs SET used_at = ? WHERE hash = ?", row![batch.at, hash]);
        if used_at.is_none_or(|at| at + TOUCH_INTERVAL <= batch.at)
            && touch.execute(connection).await? == 0
        {
            let rows = vec![row![hash, batch.at, compress(edition.game.pack().json.get())]];
            let into = "shindig_packs (hash, used_at, content)";
            insert(connection, into, rows, "ON CONFLICT DO NOTHING").await?;
        }
    }
    // In the order of the index, so that each of its pages is read and written once.
    let mut chunks = Vec::from_iter(&batch.journal);
    chunks.sort_by_key(|chunk| &chunk.match_id);
    let rows = chunks.into_iter().map(|JournalChunk { match_id, offset, text }| {
        row![&*match_id.0, *offset, text.len() as u64, batch.at, compress(text)]
    });
    let into = "shindig_journal_chunks (match_id, start, bytes, written_at, lines)";
    insert(connection, into, rows.collect(), "ON CONFLICT DO NOTHING").await.map(drop)
}

pub(crate) async fn pack(connection: &mut Connection, hash: &str) -> Result<Option<String>> {
    let find = Sql::new("SELECT content FROM shindig_packs WHERE hash = ?", row![hash]);
    // A damaged pack is as good as missing, and must not keep other rooms from coming back.
    Ok(find.value::<Vec<u8>>(connection).await?.and_then(|bytes| decompress(&bytes).ok()))
}

/// A match's chunks from an offset on. Any of them may be damaged.
pub(crate) async fn chunks<'a>(
    connection: &mut Connection,
    id: &'a MatchId,
    from: u64,
) -> Result<impl Iterator<Item = Result<JournalChunk>> + use<'a>> {
    let find = "SELECT start, lines FROM shindig_journal_chunks \
        WHERE match_id = ? AND start >= ? ORDER BY start";
    let rows: Vec<(i64, Vec<u8>)> = Sql::new(find, row![&*id.0, from]).all(connection).await?;
    let chunk = |(start, lines): (i64, Vec<u8>)| {
        Ok(JournalChunk { match_id: id.clone(), offset: start as u64, text: decompress(&lines)? })
    };
    Ok(rows.into_iter().map(chunk))
}

pub(crate) async fn bytes(connection: &mut Connection, id: &MatchId) -> Result<u64> {
    let sum = "SELECT CAST(SUM(bytes) AS BIGINT) FROM shindig_journal_chunks WHERE match_id = ?";
    Ok(Sql::new(sum, row![&*id.0]).value::<i64>(connection).await?.unwrap_or(0) as u64)
}
