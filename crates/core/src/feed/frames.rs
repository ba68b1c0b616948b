//! The latest frame of each group that is watched.

use super::numbering::Numbering;
use crate::{AnyMatch, Frame, Group, Players, Sharing, To, Viewer};

#[derive(Clone, Debug, Default)]
pub(crate) struct LatestFrames {
    public: Picture,
    /// By [`Group::index`]. It is empty in a game whose frames are all public, as `groups` is.
    private: Vec<Picture>,
    /// By [`Viewer::index`].
    groups: Vec<Group>,
}

/// What one group sees.
#[derive(Clone, Debug, Default)]
struct Picture {
    frame: Frame,
    /// It is false while the game draws, so that a panic leaves no half-made frame to be sent.
    is_current: bool,
    numberings: Vec<Numbering>,
}

impl Picture {
    /// Call it when the game has written `frame`.
    #[inline]
    fn finish(&mut self) {
        if !self.frame.tables.is_empty() {
            self.number();
        }
        self.is_current = true;
    }

    /// Call it when a new frame is due.
    fn expire(&mut self) {
        // An id that outlasted a frame that was not drawn could follow its entity through the fog.
        if !std::mem::take(&mut self.is_current) {
            self.numberings.iter_mut().for_each(Numbering::forget);
        }
    }

    fn number(&mut self) {
        self.numberings.resize_with(self.frame.tables.len(), Numbering::default);
        for (numbering, table) in self.numberings.iter_mut().zip(&mut self.frame.tables) {
            numbering.apply(table);
        }
    }
}

impl LatestFrames {
    pub fn get(&self, viewer: Viewer) -> Option<&Frame> {
        let picture = match self.groups.get(viewer.index()) {
            None | Some(Group::Everyone) => &self.public,
            Some(group) => self.private.get(group.index())?,
        };
        picture.is_current.then_some(&picture.frame)
    }

    /// Draws the frames that have come due, if any have, and gives the public one.
    #[inline]
    pub fn take(&mut self, game: &mut dyn AnyMatch, watched: To) -> Option<&Frame> {
        let was_current = std::mem::take(&mut self.public.is_current);
        if !game.take_frame(&mut self.public.frame) {
            self.public.is_current = was_current;
            return None;
        }
        self.public.finish();
        self.private.iter_mut().for_each(Picture::expire);
        self.draw_missing(game, watched);
        Some(&self.public.frame)
    }

    /// Draws for each of `viewers` whose group has no frame, as when one comes during a pause.
    pub fn draw_missing(&mut self, game: &dyn AnyMatch, viewers: To) {
        let sharing = game.info().frame_sharing;
        if sharing == Sharing::Everyone || !self.public.is_current {
            return;
        }
        let seats = game.players().count();
        self.groups.resize(Viewer::count(seats), Group::Everyone);
        for viewer in To::ALL.viewers(seats) {
            let group = sharing.group_of(viewer, game.players());
            self.groups[viewer.index()] = group;
            if viewers.contains(viewer) && self.get(viewer).is_none() {
                self.draw(game, group);
            }
        }
    }

    fn draw(&mut self, game: &dyn AnyMatch, group: Group) {
        if self.private.len() <= group.index() {
            self.private.resize_with(group.index() + 1, Picture::default);
        }
        let picture = &mut self.private[group.index()];
        game.write_frame(group, &mut picture.frame);
        picture.finish();
    }
}

impl Sharing {
    /// The group whose frames `viewer` gets.
    pub fn group_of(self, viewer: Viewer, players: &Players) -> Group {
        match (viewer, self) {
            (Viewer::Audience, _) | (_, Sharing::Everyone) => Group::Everyone,
            (Viewer::Spectator, _) => Group::Spectator,
            (Viewer::Player(seat), Sharing::Seat) => Group::Seat(seat),
            (Viewer::Player(seat), Sharing::Team) => {
                players.team(seat).map_or(Group::Everyone, Group::Team)
            }
        }
    }
}
