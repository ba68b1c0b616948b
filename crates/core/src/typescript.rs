//! TypeScript declarations generated from Rust types, for checking a game's screens.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

use ts_rs::{Config, TS, TypeVisitor};

use crate::frame::page_name;
use crate::{EntityField, EntityLayout, FieldKind, Game};

/// Collects the declarations of some types and of all that they mention.
pub struct Declarations {
    config: Config,
    visited: BTreeSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl Default for Declarations {
    fn default() -> Self {
        // JSON.parse gives numbers, whatever their width in Rust.
        let config = Config::new().with_large_int("number");
        Self { config, visited: BTreeSet::new(), by_name: BTreeMap::new() }
    }
}

impl Declarations {
    /// Adds `T`.
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// The text of a `.d.ts` file.
    pub fn finish(self) -> String {
        self.by_name.into_values().collect()
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        // Only derived types have a declaration; the rest are spelled out where they are used.
        if T::output_path().is_some() {
            let text =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), text);
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

/// The declarations of a game's input, view and event, and of its `Entities` if it has any.
pub fn of_game<G: Game<Input: TS, View: TS, Event: TS>>() -> String {
    let types = Declarations::default().with::<G::Input>().with::<G::View>().with::<G::Event>();
    types.finish() + &of_entities(G::INFO.entities)
}

fn of_entities(tables: &[EntityLayout]) -> String {
    if tables.is_empty() {
        return String::new();
    }
    let field = |field: &EntityField| {
        let kind = if field.kind == FieldKind::Flag { "boolean" } else { "number" };
        format!("{}: {kind}, ", page_name(field.name))
    };
    let table = |table: &EntityLayout| {
        let fields = String::from_iter(table.fields.iter().map(field));
        format!("{}: {{ {fields}}}, ", page_name(table.name))
    };
    format!("export type Entities = {{ {}}};\n", String::from_iter(tables.iter().map(table)))
}
