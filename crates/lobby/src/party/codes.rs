//! Why a party refuses.

shindig_core::codes! {
    /// A party's own reasons to refuse.
    pub enum PartyCode {
        /// The seat cannot be given to that member.
        CannotGiveBack = "CANNOT_GIVE_BACK",
        /// That member cannot be the host.
        CannotHost = "CANNOT_HOST",
        /// The game keeps the chat closed for now.
        ChatClosed = "CHAT_CLOSED",
        /// The line of chat is empty or too long.
        InvalidChat = "INVALID_CHAT",
        /// The roster cannot be seated.
        InvalidRoster = "INVALID_ROSTER",
        /// That cannot be done to the host.
        IsHost = "IS_HOST",
        /// That cannot be done to a spectator.
        IsSpectator = "IS_SPECTATOR",
        /// A newcomer must give a name.
        NameNeeded = "NAME_NEEDED",
        /// The game is not in the vote.
        NotACandidate = "NOT_A_CANDIDATE",
        /// That player is not barred.
        NotBarred = "NOT_BARRED",
        /// That player is still connected.
        NotDropped = "NOT_DROPPED",
        /// That member is not a spectator.
        NotWatching = "NOT_WATCHING",
        /// The game does not let a bot stand in.
        NoStandIns = "NO_STAND_INS",
        /// The room has no such member.
        NoSuchMember = "NO_SUCH_MEMBER",
        /// The sender is not on a team that has a chat.
        NoTeamChat = "NO_TEAM_CHAT",
        /// The host has locked the room.
        RoomLocked = "ROOM_LOCKED",
        /// A big screen only watches.
        ScreenOnly = "SCREEN_ONLY",
        /// The host has put the player on a team.
        TeamAssigned = "TEAM_ASSIGNED",
        /// The game needs more players.
        TooFewPlayers = "TOO_FEW_PLAYERS",
    }
}
