//! A game that edits long lists on request, and counts how often their items are serialised.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, value::RawValue};
use shindig_core::{
    Context, Game, GameInfo, LongList, Past, Rejection, Results, Scene, Seat, Viewer,
};

thread_local! {
    pub static SERIALISED: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Mark(pub Option<f64>, pub String);

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SERIALISED.set(SERIALISED.get() + 1);
        assert_ne!(self.1, "faulty", "this mark cannot be serialised");
        (self.0, &self.1).serialize(to)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sheets {
    pub sheets: BTreeMap<String, LongList<Mark>>,
    pub values: LongList<Value>,
    /// Goes into the view as it is.
    pub raw: Option<Box<RawValue>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Edit {
    Push(usize, String),
    Pop(usize),
    /// Makes an equal list that shares nothing with the old one.
    Rebuild,
    Discard,
    /// Adds a mark, and is then refused.
    Refused,
}

impl Game for Sheets {
    type Settings = ();
    type Content = ();
    type Input = (String, Edit);
    type View = Self;
    type Event = ();
    const INFO: GameInfo = GameInfo::new("sheets", "Sheets", 1, 8);

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self::default())
    }

    fn input(
        &mut self,
        _: Seat,
        (name, edit): Self::Input,
        _: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        let sheet = self.sheets.entry(name.clone()).or_default();
        match edit {
            Edit::Push(count, text) => sheet.extend(vec![Mark(None, text); count]),
            Edit::Pop(count) => sheet.truncate(sheet.len().saturating_sub(count)),
            Edit::Rebuild => *sheet = sheet.iter().cloned().collect(),
            Edit::Discard => drop(self.sheets.remove(&name)),
            Edit::Refused => {
                sheet.push(Mark(None, "refused".into()));
                return Err(Rejection::WRONG_PHASE);
            }
        }
        Ok(())
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> Self {
        self.clone()
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        Results::by_score(scene.players.seats().map(|_| 0))
    }
}
