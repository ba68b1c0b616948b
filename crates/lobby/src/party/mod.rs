//! The party: one room, many games, a host and running standings.

mod absence;
mod admission;
mod balance;
mod bots;
mod by_member;
mod casting;
mod chat;
mod choice;
mod choosing;
mod codes;
mod command;
mod draw;
mod flow;
mod give_back;
mod host;
mod kind;
mod member;
mod members;
mod outside;
mod packs;
mod pause;
mod phase;
mod places;
mod roster;
mod seating;
mod state;
mod team_chat;
mod too_few;
mod update;
mod view;
mod watchers;

pub use admission::Join;
pub use codes::PartyCode;
pub use command::Command;
pub use member::Role;
pub use outside::{OutsideReason, OutsiderView};
pub use roster::Roster;
pub use state::Party;
pub use view::{
    Candidate, ChatLine, LastMatch, MatchView, MemberView, PartView, PartyPhase, PartyView,
    PartyYou, PauseReason, Plays, Remedy, SeatView, TeamChatView, Waiting,
};
