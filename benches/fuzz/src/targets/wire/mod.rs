//! What a server reads: four clients' messages, through a hub with a live room.
//!
//! The first line names the room: `duel`, a game that is being played, or anything else for a party
//! in its lobby. Each later line is a letter, a client's digit and the rest:
//!
//! | Letter | The client |
//! |---|---|
//! | `i`, `c` | sends the rest as its next input or command |
//! | `o` | opens a new connection, and sends the rest first |
//! | `x`, `s` | is cut off; stops or starts reading |
//! | `t` | waits until that many milliseconds from the start |
//! | `r` | sees the server crash and restore the room |
//! | any other | sends the rest as it is |

mod world;

use shindig_core::Millis;
use world::{CLIENTS, World};

pub fn check(data: &[u8]) {
    let script = String::from_utf8_lossy(data);
    let mut lines = script.lines();
    let mut world = World::new(lines.next().unwrap_or_default());
    for (head, rest) in lines.filter_map(|line| line.split_at_checked(2)) {
        let client = usize::from(head.as_bytes()[1]) % CLIENTS;
        match head.as_bytes()[0] {
            b'i' => world.send(client, "input", rest),
            b'c' => world.send(client, "command", rest),
            b'o' => world.open(client, Some(rest)),
            b'x' => world.cut_off(client),
            b's' => world.toggle_reading(client),
            b't' => world.wait_until(Millis(rest.trim().parse::<u32>().unwrap_or(0).into())),
            b'r' => world.crash(),
            _ => world.say(client, rest),
        }
        world.settle();
        // There are many inputs and waits, and the check costs more than they do.
        if !head.starts_with(['i', 't']) {
            world.check_screens();
        }
    }
    world.check_screens();
    world.finish();
}
