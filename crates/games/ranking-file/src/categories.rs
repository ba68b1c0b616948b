//! Finds categories without searching the pack.

use crate::Category;

/// A pack's positions in two orders; see [`Pack::index`](shindig_core::Pack::index).
#[derive(Debug, Default)]
pub struct Categories {
    by_size: Vec<u32>,
    by_name: Vec<u32>,
}

impl Categories {
    pub(crate) fn of(pack: &[Category]) -> Self {
        let mut by_size: Vec<u32> = (0..pack.len() as u32).collect();
        let mut by_name = by_size.clone();
        by_size.sort_by_key(|&position| pack[position as usize].items.len());
        by_name.sort_by_key(|&position| &pack[position as usize].name);
        Self { by_size, by_name }
    }

    /// The positions of those with `items` or more.
    pub(crate) fn with_at_least(&self, items: usize, pack: &[Category]) -> &[u32] {
        let smaller = self.by_size.partition_point(|&one| pack[one as usize].items.len() < items);
        &self.by_size[smaller..]
    }

    /// The first with this name.
    pub(crate) fn named<'a>(&self, name: &str, pack: &'a [Category]) -> Option<&'a Category> {
        let place = self.by_name.partition_point(|&one| pack[one as usize].name.as_str() < name);
        let category = &pack[*self.by_name.get(place)? as usize];
        (category.name == name).then_some(category)
    }
}
