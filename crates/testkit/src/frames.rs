//! Says in plain words how two frames differ.
//!
//! An encoder is given nothing but a group's frames. So two viewers whose frames have been the same
//! in time, ids and values get the same bytes, both as changes and in a key frame with its slopes.

use shindig_core::{EntityTable, Frame, FrameLayout};

/// Replaces a game's keys and order as a new feed would, for a group that has seen nothing yet.
pub fn as_first_seen(mut frame: Frame) -> Frame {
    for table in &mut frame.tables {
        table.values = sorted_rows(table).concat();
        table.ids = (0..).take(table.ids.len()).collect();
    }
    frame
}

/// Which of a time, a length, a value and an id differs, and where.
pub fn difference(one: &Frame, other: &Frame) -> Option<String> {
    if one.at != other.at {
        return Some(format!("the time of a frame: {} ms against {} ms", one.at.0, other.at.0));
    }
    if one.values.len() != other.values.len() {
        let counts =
            format!("{} world and seat values against {}", one.values.len(), other.values.len());
        return Some(format!("the length of a frame: it has {counts}"));
    }
    let tables = || one.tables.iter().zip(&other.tables);
    let length = tables().find_map(|(one, other)| length(one, other));
    length
        .or_else(|| fixed_value(one.layout, &one.values, &other.values))
        .or_else(|| tables().find_map(|(one, other)| entity_value(one, other)))
        .or_else(|| tables().find_map(|(one, other)| id(one, other)))
}

fn length(one: &EntityTable, other: &EntityTable) -> Option<String> {
    let [rows, other_rows] = [one, other].map(|table| table.ids.len());
    let table = one.layout.name;
    (rows != other_rows).then(|| {
        format!("the length of a frame: the table `{table}` has {rows} rows against {other_rows}")
    })
}

fn fixed_value(layout: FrameLayout, one: &[i32], other: &[i32]) -> Option<String> {
    let index = first_unequal(one, other)?;
    let Some(index) = index.checked_sub(layout.world.len()) else {
        return Some(format!(
            "a value of a frame: the world's field `{}`",
            layout.world[index].name
        ));
    };
    let seat = index.checked_div(layout.seat.len())?;
    let field = layout.seat[index % layout.seat.len()].name;
    Some(format!("a value of a frame: the field `{field}` of seat {seat}"))
}

/// Sets aside the rows that both tables have, which may be in another order.
fn entity_value(one: &EntityTable, other: &EntityTable) -> Option<String> {
    let odd_row = |one: &EntityTable, other| {
        let mut unmatched = sorted_rows(other);
        let mut rows = one.rows().map(|(_, row)| row);
        let odd =
            rows.find(|row| unmatched.binary_search(row).map(|at| unmatched.remove(at)).is_err());
        odd.map(<[i32]>::to_vec)
    };
    let column = first_unequal(&odd_row(one, other)?, &odd_row(other, one)?)?;
    let field = one.layout.fields[column].name;
    Some(format!("a value of a frame: the field `{field}` of the table `{}`", one.layout.name))
}

fn id(one: &EntityTable, other: &EntityTable) -> Option<String> {
    (one != other).then(|| {
        format!(
            "an id in a frame: the table `{}` has the same rows under other ids, so something in \
             view changed its key. A key must not be a place in a list",
            one.layout.name
        )
    })
}

fn sorted_rows(table: &EntityTable) -> Vec<&[i32]> {
    let mut rows: Vec<_> = table.rows().map(|(_, row)| row).collect();
    rows.sort_unstable();
    rows
}

fn first_unequal(one: &[i32], other: &[i32]) -> Option<usize> {
    one.iter().zip(other).position(|(a, b)| a != b)
}
