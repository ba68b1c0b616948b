//! Seats that pass to a new device after their match.

use shindig_core::Seat;
use shindig_server::{Batch, HistoryQuery, Measure, Period, SeatTransfer, Storage};

use crate::leaderboards::top;
use crate::records::{id, played};

suite!(everywhere: a_seat_passes_to_one_new_device_and_its_points_do_not);

fn transfer(match_id: &str, seat: u8, player: &str) -> SeatTransfer {
    SeatTransfer { match_id: id(match_id), seat: Seat(seat), player: player.into() }
}

async fn seat_of(storage: &dyn Storage, player: &str) -> Option<u8> {
    let page = storage.history(&HistoryQuery::new(player.into())).await.unwrap();
    page.matches.first().map(|entry| entry.seat.0)
}

async fn a_seat_passes_to_one_new_device_and_its_points_do_not(storage: &dyn Storage) {
    let finished = played("m", "quiz", 1, &[("Ana", 2), ("Bo", 1), ("Bot", 0)]);
    let transfers = vec![transfer("m", 0, "tablet")];
    let first = Batch { finished: vec![finished.clone()], transfers, ..Batch::default() };
    for _ in 0..2 {
        storage.commit(&first).await.unwrap();
    }
    assert_eq!(seat_of(storage, "tablet").await, Some(0));

    let transfers = vec![
        transfer("m", 0, "laptop"),
        transfer("m", 0, "bo"),
        transfer("m", 2, "eve"),
        transfer("m", 9, "eve"),
        transfer("unknown", 0, "eve"),
    ];
    storage.commit(&Batch { transfers, ..Batch::default() }).await.unwrap();
    for (player, seat) in [("ana", Some(0)), ("bo", Some(1)), ("laptop", Some(0))] {
        assert_eq!(seat_of(storage, player).await, seat, "{player}");
    }
    for (player, seat) in [("laptop", Some(Seat(0))), ("tablet", None), ("eve", None)] {
        assert_eq!(storage.transferred_seat(&finished, &player.into()).await.unwrap(), seat);
    }
    assert_eq!(top(storage, None, Period::All, Measure::Best).await, "Ana 2 2 1 1, Bo 1 1 0 1");
}
