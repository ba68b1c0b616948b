//! What a check covered.

use std::collections::BTreeSet;
use std::fmt;

/// What a check that passed had covered, for a test to assert on. Printed, it says in sentences
/// what was and was not checked.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many matches were played.
    pub matches: u32,
    /// Each `phase` that a view had or, for a secret, in which a fork was made and compared.
    pub phases: BTreeSet<String>,
    /// The codes that probing inputs were refused with. Empty for a secret.
    pub refusals: BTreeSet<String>,
    /// How many messages were compared: with their replay, or across a changed secret. For
    /// recordings, how many checksums.
    pub compared: u64,
    /// How many of those messages were frames. For a secret, only those that the match went on to
    /// send after the change are counted.
    pub frames: u64,
    /// For a secret, how many of the kit's own guesses at it had an outcome that a viewer could
    /// see. At 0, nothing is known of what a right guess gives away.
    pub guesses: u64,
    pub(crate) subject: Subject,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Subject {
    #[default]
    Contracts,
    Secret,
    Recordings,
}

impl Report {
    pub(crate) fn on(subject: Subject) -> Self {
        Self { subject, ..Self::default() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { matches, phases, compared, frames, guesses, .. } = self;
        match self.subject {
            Subject::Contracts => write!(
                f,
                "Checked: {matches} matches end, restore, replay and survive bad input, in the \
                 phases {phases:?}.\n\
                 Not checked: leaks. Describe each secret to `check_secret`.\n\
                 Not checked: arithmetic that differs between platforms, such as `sin`. Ban it \
                 with Clippy."
            ),
            Subject::Secret => {
                writeln!(
                    f,
                    "Checked: {compared} messages of {matches} matches are the same with another \
                     secret, in the phases {phases:?}."
                )?;
                if *frames > 0 {
                    writeln!(
                        f,
                        "Checked: {frames} of them are frames, alike in every value, length, id \
                         and time."
                    )?;
                }
                match guesses {
                    0 => writeln!(f, "Not checked: what a right guess sends. None was seen.")?,
                    _ => writeln!(f, "Checked: {guesses} good guesses do not spell it out.")?,
                }
                write!(
                    f,
                    "Not checked: other secrets, and a disguised form of this one in what is sent \
                     by its deal or after an input that `until_input` names."
                )
            }
            Subject::Recordings => write!(
                f,
                "Checked: {matches} recordings give their {compared} checksums and their results.\n\
                 Not checked: any rule that those matches do not use."
            ),
        }
    }
}
