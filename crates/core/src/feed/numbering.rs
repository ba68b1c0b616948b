//! Replaces a game's keys and order, which may depend on what is hidden, with a group's own.

use crate::EntityTable;

/// Numbers the entities of one table in the order in which one group first saw them.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbering {
    /// The last frame's entities, by key.
    known: Vec<Known>,
    next_id: u32,
    // These are kept only for their memory.
    present: Vec<Known>,
    stayed: Vec<Option<u32>>,
    arrivals: Vec<u32>,
    drawn: Vec<i32>,
    ids: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Known {
    key: u32,
    row: u32,
}

impl Numbering {
    /// Takes a table as the game wrote it, and leaves it as the group may see it.
    pub fn apply(&mut self, table: &mut EntityTable) {
        self.sort_by_key(table);
        self.match_with_known();
        let Self { present, stayed, arrivals, drawn, ids, next_id, .. } = self;
        // Arrivals that look alike keep the order of their keys.
        arrivals.sort_by_key(|&index| table.row(present[index as usize].row as usize));

        let stayed = stayed.iter().zip(&*ids).filter_map(|(&index, &id)| Some((index?, id)));
        let arrived = arrivals.iter().map(|&index| {
            let id = std::mem::replace(next_id, next_id.wrapping_add(1));
            (index, id)
        });
        std::mem::swap(drawn, &mut table.values);
        table.values.clear();
        table.ids.clear();
        for (index, id) in stayed.chain(arrived) {
            let entity = &mut present[index as usize];
            table.values.extend(&drawn[entity.row as usize * table.width..][..table.width]);
            entity.row = table.ids.len() as u32;
            table.ids.push(id);
        }
        ids.clone_from(&table.ids);
        std::mem::swap(&mut self.known, &mut self.present);
    }

    fn sort_by_key(&mut self, table: &EntityTable) {
        self.present.clear();
        self.present.extend(table.ids.iter().zip(0..).map(|(&key, row)| Known { key, row }));
        self.present.sort_unstable_by_key(|entity| entity.key);
        if let Some([twin, _]) = self.present.array_windows().find(|[a, b]| a.key == b.key) {
            panic!("two of a frame's {} have the key {}", table.layout.name, twin.key);
        }
    }

    /// Finds where in `present` each row of the last frame is now, and which are new.
    fn match_with_known(&mut self) {
        self.stayed.clear();
        self.stayed.resize(self.known.len(), None);
        self.arrivals.clear();
        let mut known = self.known.iter().peekable();
        for (entity, index) in self.present.iter().zip(0..) {
            while known.next_if(|old| old.key < entity.key).is_some() {}
            match known.next_if(|old| old.key == entity.key) {
                Some(old) => self.stayed[old.row as usize] = Some(index),
                None => self.arrivals.push(index),
            }
        }
    }
}
