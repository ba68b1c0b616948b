//! Shares a match's players out among its teams.

use shindig_core::Team;

/// Teams that are being filled, one player at a time.
pub(super) struct Balance {
    sizes: Vec<usize>,
    /// How many players have no team yet.
    unplaced: usize,
}

impl Balance {
    pub fn new(teams: usize, players: usize) -> Self {
        Self { sizes: vec![0; teams], unplaced: players }
    }

    /// Adds a player, unless the rest would be too few to keep the teams within one of each other.
    pub fn add_if_even(&mut self, team: Team) -> Option<Team> {
        self.can_fill_to(self.sizes[team.index()]).then(|| self.add(team))
    }

    /// Adds a player, unless the rest would be too few to give each team someone.
    pub fn add_if_opposed(&mut self, team: Team) -> Option<Team> {
        self.can_fill_to(self.sizes[team.index()].min(1)).then(|| self.add(team))
    }

    /// `None` if there are no teams.
    pub fn add_to_smallest(&mut self) -> Option<Team> {
        let smallest = Team::all(self.sizes.len()).min_by_key(|team| self.sizes[team.index()]);
        smallest.map(|team| self.add(team))
    }

    /// Whether every team could reach `size` without the player who is being placed.
    fn can_fill_to(&self, size: usize) -> bool {
        let missing: usize = self.sizes.iter().map(|&has| size.saturating_sub(has)).sum();
        missing < self.unplaced
    }

    fn add(&mut self, team: Team) -> Team {
        self.sizes[team.index()] += 1;
        self.unplaced -= 1;
        team
    }
}
