//! Deleting what nothing refers to any more.

use std::collections::BTreeSet;

use shindig_core::Millis;

use crate::error::Result;
use crate::journals::TOUCH_INTERVAL;
use crate::prune::{ROWS_AT_ONCE, give_way};
use crate::sql::{Sql, decompress, row};
use crate::{Pruned, Store, rooms};

/// A room that nothing has saved for this long is in no server's hands.
const ABANDONED_AFTER: Millis = Millis::seconds(30 * 24 * 60 * 60);

/// How long a code is held for a room that was never made.
const RESERVED_FOR: Millis = Millis::seconds(24 * 60 * 60);

/// A pack or a chunk is safe for this long, whatever refers to it. A pack that is being taken up
/// again may have been touched a whole interval ago.
const GRACE: Millis = Millis(2 * TOUCH_INTERVAL.0);

const HAS_NO_JOURNAL: &str = "NOT EXISTS (SELECT 1 FROM shindig_matches AS result \
    JOIN shindig_journals AS kept ON kept.finished_at = result.finished_at \
    AND kept.match_id = result.id WHERE result.id = chunk.match_id)";

const IS_UNPLAYED: &str = "NOT EXISTS (SELECT 1 FROM shindig_journals WHERE pack = hash)";

impl Store {
    pub(crate) async fn delete_leftovers(&self, now: Millis, pruned: &mut Pruned) -> Result<()> {
        pruned.rooms = self.delete_abandoned_rooms(now).await?;
        let before = now - GRACE;
        let mut matches = self.stray_matches(before).await?;
        let unplayed =
            format!("SELECT hash FROM shindig_packs WHERE used_at < ? AND {IS_UNPLAYED}");
        let mut packs = self.names(Sql::new(&unplayed, row![before])).await?;
        self.spare_what_rooms_name(&mut matches, &mut packs).await?;

        // Each is checked again, since a match may have ended meanwhile.
        let chunks = format!(
            "DELETE FROM shindig_journal_chunks AS chunk WHERE match_id = ? AND {HAS_NO_JOURNAL}"
        );
        self.run_in_turns(matches.into_iter().map(|id| Sql::new(&chunks, row![id]))).await?;
        let pack =
            format!("DELETE FROM shindig_packs WHERE hash = ? AND used_at < ? AND {IS_UNPLAYED}");
        let packs = packs.into_iter().map(|hash| Sql::new(&pack, row![hash, before]));
        pruned.packs = self.run_in_turns(packs).await?;
        Ok(())
    }

    async fn delete_abandoned_rooms(&self, now: Millis) -> Result<u64> {
        let mut transaction = self.write().await?;
        let never_made = "DELETE FROM shindig_rooms WHERE length(state) = 0 AND saved_at < ?";
        Sql::new(never_made, row![now - RESERVED_FOR]).execute(&mut transaction).await?;
        let abandoned = "DELETE FROM shindig_rooms AS room WHERE saved_at < ? AND NOT EXISTS \
            (SELECT 1 FROM shindig_room_edits WHERE code = room.code AND saved_at >= ?)";
        let before = now - ABANDONED_AFTER;
        let deleted = Sql::new(abandoned, row![before, before]).execute(&mut transaction).await?;
        let of_no_room = "DELETE FROM shindig_room_edits AS edit \
            WHERE NOT EXISTS (SELECT 1 FROM shindig_rooms WHERE code = edit.code)";
        Sql::new(of_no_room, row![]).execute(&mut transaction).await?;
        transaction.commit().await?;
        Ok(deleted)
    }

    /// The matches whose chunks are all old and are no finished match's journal.
    async fn stray_matches(&self, before: Millis) -> Result<BTreeSet<String>> {
        // It hops through the index from one match to the next, however many chunks each has.
        let find = format!(
            "WITH RECURSIVE chunk (match_id) AS (SELECT MIN(match_id) FROM shindig_journal_chunks \
             UNION ALL SELECT (SELECT MIN(later.match_id) FROM shindig_journal_chunks AS later \
             WHERE later.match_id > chunk.match_id) FROM chunk WHERE chunk.match_id IS NOT NULL) \
             SELECT match_id FROM chunk WHERE CASE WHEN {HAS_NO_JOURNAL} \
             THEN (SELECT MAX(written_at) FROM shindig_journal_chunks AS own \
             WHERE own.match_id = chunk.match_id) < ? END"
        );
        self.names(Sql::new(&find, row![before])).await
    }

    async fn names(&self, find: Sql) -> Result<BTreeSet<String>> {
        let rows = find.all::<(String,)>(&mut self.read().await?).await?;
        Ok(rows.into_iter().map(|(name,)| name).collect())
    }

    /// A room's state has the id of its match and the hashes of its packs, as JSON strings.
    async fn spare_what_rooms_name(
        &self,
        matches: &mut BTreeSet<String>,
        packs: &mut BTreeSet<String>,
    ) -> Result<()> {
        let state = rooms::state_column(self);
        let page =
            format!("SELECT code, {state} FROM shindig_rooms WHERE code > ? ORDER BY code LIMIT ?");
        let mut last = String::new();
        while !(matches.is_empty() && packs.is_empty()) {
            let page = Sql::new(&page, row![&*last, ROWS_AT_ONCE as u64]);
            let rooms: Vec<(String, Vec<u8>)> = page.all(&mut self.read().await?).await?;
            let Some((code, _)) = rooms.last() else { break };
            last.clone_from(code);
            for state in rooms.iter().filter_map(|(_, state)| decompress(state).ok()) {
                for name in state.split(['"', '\\']) {
                    matches.remove(name);
                    packs.remove(name);
                }
                tokio::task::yield_now().await;
            }
        }
        Ok(())
    }

    /// Runs the statements in short transactions, and returns how many rows they changed.
    async fn run_in_turns(&self, statements: impl Iterator<Item = Sql>) -> Result<u64> {
        let mut statements = statements.peekable();
        let mut changed = 0;
        while statements.peek().is_some() {
            let mut transaction = self.write().await?;
            for statement in statements.by_ref().take(ROWS_AT_ONCE) {
                changed += statement.execute(&mut transaction).await?;
            }
            transaction.commit().await?;
            give_way().await;
        }
        Ok(changed)
    }
}
