//! The codes of refusals, as types.

crate::codes! {
    /// The engine's own reasons to refuse.
    ///
    /// A game or a kind of room adds its own with [`codes!`](crate::codes!).
    pub enum ErrorCode {
        // A match.
        /// The match was called off.
        Aborted = "ABORTED",
        /// A save cannot be read.
        CorruptSave = "CORRUPT_SAVE",
        /// The player is not connected.
        Disconnected = "DISCONNECTED",
        /// The match was ended before it had run its course.
        EndedEarly = "ENDED_EARLY",
        /// The game's rules have a fault.
        GameError = "GAME_ERROR",
        /// The input is longer than the game allows.
        InputTooLarge = "INPUT_TOO_LARGE",
        /// The input has the wrong shape, or a value out of range.
        InvalidInput = "INVALID_INPUT",
        /// A setting is unknown or out of range.
        InvalidSetting = "INVALID_SETTING",
        /// The player has left.
        Left = "LEFT",
        /// The match has no free seat.
        MatchFull = "MATCH_FULL",
        /// The match has ended.
        MatchOver = "MATCH_OVER",
        /// The game has no bot.
        NoBot = "NO_BOT",
        /// What was asked for is so already.
        NoChange = "NO_CHANGE",
        /// The game has no pack to play with.
        NoContent = "NO_CONTENT",
        /// The match has no such seat.
        NoSuchSeat = "NO_SUCH_SEAT",
        /// There are too few or too many players for the game.
        PlayerCount = "PLAYER_COUNT",
        /// The match began under rules that this program cannot play.
        RulesChanged = "RULES_CHANGED",
        /// The game lets latecomers watch, but not play.
        SpectateOnly = "SPECTATE_ONLY",
        /// No game has that id.
        UnknownGame = "UNKNOWN_GAME",
        /// The game has no such role.
        UnknownRole = "UNKNOWN_ROLE",
        /// The game has no such team.
        UnknownTeam = "UNKNOWN_TEAM",
        /// The request is well formed, but not wanted now.
        WrongPhase = "WRONG_PHASE",

        // A room.
        /// The match could not be carried on after a restart.
        Interrupted = "INTERRUPTED",
        /// The text is not a room's code.
        InvalidCode = "INVALID_CODE",
        /// The command has the wrong shape.
        InvalidCommand = "INVALID_COMMAND",
        /// The request to join has the wrong shape.
        InvalidJoin = "INVALID_JOIN",
        /// The name cannot be used.
        InvalidName = "INVALID_NAME",
        /// The member was sent out of the room.
        Kicked = "KICKED",
        /// The sender is not in the room.
        NotAMember = "NOT_A_MEMBER",
        /// Only the room's host may do that.
        NotHost = "NOT_HOST",
        /// The sender has no seat in a running match.
        NotPlaying = "NOT_PLAYING",
        /// The match is paused.
        Paused = "PAUSED",
        /// The room has closed.
        RoomClosed = "ROOM_CLOSED",
        /// The room has no free place.
        RoomFull = "ROOM_FULL",
        /// The member's session has ended.
        SignedOut = "SIGNED_OUT",

        // A connection.
        /// Another room has that code.
        CodeTaken = "CODE_TAKEN",
        /// The connection sent far too much.
        Flooding = "FLOODING",
        /// The server no longer knows what became of a request.
        Forgotten = "FORGOTTEN",
        /// The message is not one that the protocol has.
        MalformedMessage = "MALFORMED_MESSAGE",
        /// The message is longer than the server allows.
        MessageTooLarge = "MESSAGE_TOO_LARGE",
        /// Storage keeps refusing the room's changes.
        NotStored = "NOT_STORED",
        /// The sender must wait before asking again.
        RateLimited = "RATE_LIMITED",
        /// Another connection has taken this one's place.
        Replaced = "REPLACED",
        /// No room has that code.
        RoomNotFound = "ROOM_NOT_FOUND",
        /// The server has no capacity left.
        ServerFull = "SERVER_FULL",
        /// The client is of another version than the server.
        StaleClient = "STALE_CLIENT",
        /// Storage takes the room's changes again.
        Stored = "STORED",
        /// The other end was silent for too long.
        TimedOut = "TIMED_OUT",
        /// The server cannot do that just now.
        Unavailable = "UNAVAILABLE",

        // A request over HTTP.
        /// The match cannot be replayed.
        CannotReplay = "CANNOT_REPLAY",
        /// The caller may not do that.
        Forbidden = "FORBIDDEN",
        /// The pack cannot be used.
        InvalidPack = "INVALID_PACK",
        /// The query has a parameter that is unknown or out of range.
        InvalidQuery = "INVALID_QUERY",
        /// The request's body has the wrong shape.
        InvalidRequest = "INVALID_REQUEST",
        /// Some of the match's journal is not kept.
        JournalIncomplete = "JOURNAL_INCOMPLETE",
        /// The request does not open a WebSocket.
        NotAWebSocket = "NOT_A_WEBSOCKET",
        /// There is no such thing.
        NotFound = "NOT_FOUND",
        /// The host program does not know the caller.
        NotSignedIn = "NOT_SIGNED_IN",
        /// The request's body is longer than the server allows.
        TooLarge = "TOO_LARGE",
        /// The request comes from a page on an origin that is not allowed.
        WrongOrigin = "WRONG_ORIGIN",
    }
}
