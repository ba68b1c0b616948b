//! Replaces a game's keys and order, which may depend on what is hidden, with a group's own.

use crate::EntityTable;

/// Numbers the entities of one table in the order in which one group first saw them.
///
/// A cohort is a run of entities that came together and have looked alike ever since, such as a
/// pile of cards. Only their keys tell them apart, so they share a run of ids and take them anew
/// in each frame, in the order of their values.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbering {
    /// The last frame's entities, by key.
    known: Vec<Known>,
    /// The last frame's rows, in order.
    rows: Vec<Row>,
    next_id: u32,
    // These are kept only for their memory.
    present: Vec<Known>,
    drawn: Vec<i32>,
}

#[derive(Clone, Copy, Debug)]
struct Known {
    key: u32,
    row: u32,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    /// The first id of its cohort.
    cohort: u32,
    /// Its entity's place in `present`.
    entity: u32,
}

const GONE: u32 = u32::MAX;

impl Numbering {
    /// Takes a table as the game wrote it, and leaves it as the group may see it.
    pub fn apply(&mut self, table: &mut EntityTable) {
        self.sort_by_key(table);
        self.match_with_known();
        self.rewrite(table);
        for (row, place) in self.rows.iter().zip(0..) {
            self.present[row.entity as usize].row = place;
        }
        std::mem::swap(&mut self.known, &mut self.present);
    }

    /// Has every entity of the next frame count as new.
    pub fn forget(&mut self) {
        self.known.clear();
    }

    fn sort_by_key(&mut self, table: &EntityTable) {
        self.present.clear();
        self.present.extend(table.ids.iter().zip(0..).map(|(&key, row)| Known { key, row }));
        self.present.sort_unstable_by_key(|entity| entity.key);
        if let Some([twin, _]) = self.present.array_windows().find(|[a, b]| a.key == b.key) {
            panic!("two of a frame's {} have the key {}", table.layout.name, twin.key);
        }
    }

    /// Keeps the rows whose entities are still present, and adds the new ones as one cohort.
    fn match_with_known(&mut self) {
        self.rows.iter_mut().for_each(|row| row.entity = GONE);
        let cohort = self.next_id;
        let mut known = self.known.iter().peekable();
        for (&Known { key, .. }, entity) in self.present.iter().zip(0..) {
            while known.next_if(|old| old.key < key).is_some() {}
            if let Some(old) = known.next_if(|old| old.key == key) {
                self.rows[old.row as usize].entity = entity;
            } else {
                self.rows.push(Row { cohort, entity });
                self.next_id = self.next_id.wrapping_add(1);
            }
        }
        self.rows.retain(|row| row.entity != GONE);
    }

    /// Writes the rows with their ids, and splits each cohort where its entities now differ.
    fn rewrite(&mut self, table: &mut EntityTable) {
        let Self { rows, present, drawn, .. } = self;
        std::mem::swap(drawn, &mut table.values);
        table.values.clear();
        table.ids.clear();
        let width = table.width;
        let values =
            |row: &Row| &drawn[present[row.entity as usize].row as usize * width..][..width];
        for cohort in rows.chunk_by_mut(|a, b| a.cohort == b.cohort) {
            cohort.sort_unstable_by_key(values);
            let mut id = cohort[0].cohort;
            for alike in cohort.chunk_by_mut(|a, b| values(a) == values(b)) {
                let first_id = id;
                for row in alike {
                    row.cohort = first_id;
                    table.values.extend(values(row));
                    table.ids.push(id);
                    id = id.wrapping_add(1);
                }
            }
        }
    }
}
