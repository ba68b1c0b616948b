//! Reads a pack's sketches, such as `yellow oval 50 37 12 12; orange line 50 5 50 20`.

use std::f32::consts::TAU;

use shindig_core::Flaw;

use crate::drawing::{COLOURS, CORNER, Piece};

/// A sketch's grid is a tenth as fine as the page, to keep its numbers short.
const SCALE: f32 = 10.0;
const PEN: u8 = 1;
const OVAL_STEPS: u8 = 32;
const CURVE_STEPS: u8 = 5;
const MAX_STROKES: usize = 30;
/// So that a curve through them fits in one input.
const MAX_NUMBERS: usize = 100;

type Point = [f32; 2];

pub fn strokes(sketch: &str) -> Result<Vec<Piece>, Flaw> {
    if sketch.split(';').count() > MAX_STROKES {
        return Err(Flaw::new("sketch", format!("may have at most {MAX_STROKES} strokes")));
    }
    let flaw = |number| {
        let message = format!("stroke {number} must be like \"red line 10 10 90 65\"");
        Flaw::new("sketch", message)
    };
    sketch
        .split(';')
        .zip(1..)
        .map(|(text, number)| stroke(text).ok_or_else(|| flaw(number)))
        .collect()
}

fn stroke(text: &str) -> Option<Piece> {
    let [colour, shape, ref numbers @ ..] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let colour = COLOURS.iter().position(|&name| name == colour)? as u8;
    let parse = |number: &&str| number.parse::<u8>().ok().map(f32::from);
    let numbers: Vec<_> = numbers.iter().map(parse).collect::<Option<_>>()?;
    let (given, []) = numbers.as_chunks() else { return None };
    let points = match (shape, given) {
        _ if numbers.len() > MAX_NUMBERS => return None,
        ("line", [_, ..]) => given.to_vec(),
        ("curve", [_, ..]) => curve(given),
        ("oval", &[centre, radii]) => oval(centre, radii),
        _ => return None,
    };
    let on_page = |point: Point| [0, 1].map(|axis| CORNER[axis].min((point[axis] * SCALE) as u16));
    Some(Piece {
        colour,
        width: PEN,
        points: points.into_iter().map(on_page).collect(),
        continues: false,
    })
}

/// Only bots draw these, and a replay never runs a bot, so `sin` and `cos` are safe here.
fn oval([x, y]: Point, [across, down]: Point) -> Vec<Point> {
    let angles = (0..=OVAL_STEPS).map(|step| TAU * f32::from(step) / f32::from(OVAL_STEPS));
    angles.map(|angle| [x + across * angle.cos(), y + down * angle.sin()]).collect()
}

/// A Catmull-Rom spline, which passes through each of the given points.
fn curve(given: &[Point]) -> Vec<Point> {
    let last = given.len() - 1;
    let mut points = vec![given[0]];
    for from in 0..last {
        let around = [from.saturating_sub(1), from, from + 1, last.min(from + 2)];
        for step in 1..=CURVE_STEPS {
            let t = f32::from(step) / f32::from(CURVE_STEPS);
            points.push([0, 1].map(|axis| {
                let [a, b, c, d] = around.map(|index| given[index][axis]);
                let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
                b + t * (c - a + t * bend) / 2.0
            }));
        }
    }
    points
}
