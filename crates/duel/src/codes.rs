//! Why a duel refuses.

shindig_core::codes! {
    /// The duel's own reasons to refuse.
    pub enum DuelCode {
        /// The account may no longer play.
        AccountRevoked = "ACCOUNT_REVOKED",
        /// The account is in a duel already.
        AlreadySeated = "ALREADY_SEATED",
        /// Both seats are taken.
        DuelFull = "DUEL_FULL",
        /// The sender has had no opponent.
        NobodyToReport = "NOBODY_TO_REPORT",
        /// The operator has made no accounts.
        NoAccounts = "NO_ACCOUNTS",
        /// The session has run out.
        SessionExpired = "SESSION_EXPIRED",
        /// No duel has that invitation.
        UnknownInvitation = "UNKNOWN_INVITATION",
        /// No account has that key.
        UnknownKey = "UNKNOWN_KEY",
    }
}
