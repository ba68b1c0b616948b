//! The room's time, which is a date and yet must never go back.

use shindig_core::Millis;

/// A smaller step back, as a time service makes, is not worth anyone's reconnecting.
const LONGEST_LEAD: Millis = Millis::seconds(5);

/// Follows the date when that jumps ahead, and goes on steadily when that jumps back.
#[derive(Default)]
pub(super) struct RoomTime {
    /// The last date that it took, and the steady time then.
    anchor: Option<(Millis, Millis)>,
    lead: Millis,
}

impl RoomTime {
    pub fn read(&mut self, steady: Millis, date: Millis) -> Millis {
        let reckoned = self.anchor.map(|(then, steady_then)| then + (steady - steady_then));
        let time = reckoned.map_or(date, |reckoned| reckoned.max(date));
        if reckoned != Some(time) {
            self.anchor = Some((date, steady));
        }
        self.lead = time - date;
        time
    }

    /// The steady time at which the room's will be `time`.
    pub fn steady_at(&self, time: Millis) -> Option<Millis> {
        self.anchor.map(|(then, steady_then)| steady_then + (time - then))
    }

    /// Whether the date has gone so far back that the room should start again from it.
    pub fn is_ahead(&self) -> bool {
        self.lead > LONGEST_LEAD
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_jumps_ahead_with_the_date_and_never_back() {
        let mut time = RoomTime::default();
        assert_eq!(time.read(Millis(10), Millis(1000)), Millis(1000));
        assert_eq!(time.read(Millis(20), Millis(90_000)), Millis(90_000));
        assert_eq!(time.steady_at(Millis(90_250)), Some(Millis(270)));
        assert_eq!(time.read(Millis(30), Millis(89_000)), Millis(90_010));
        assert!(!time.is_ahead());
        assert_eq!(time.read(Millis(40), Millis(1030)), Millis(90_020));
        assert!(time.is_ahead());
    }
}
