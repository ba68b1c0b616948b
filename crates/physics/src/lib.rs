//! Deterministic 2D collisions, sweeps, rays and a platformer step, on [`glam`].
//!
//! Only `+ - * /` and `sqrt` are used, so every platform gives the same bits. Arguments must be
//! finite.
//!
//! ```
//! use shindig_physics::{Circle, Rect, Vec2, travel};
//!
//! // A fast ball bounces off a thin wall that one step would have carried it past.
//! let wall = Rect::new(100.0, -50.0, 1.0, 100.0);
//! let velocity = Vec2::new(200.0, 0.0);
//! let ball = travel(Circle::new(Vec2::ZERO, 10.0), velocity, velocity, 0.5, &[wall]);
//! assert!(ball.hit_wall && ball.center.x < 90.0);
//! assert_eq!(ball.velocity, Vec2::new(-100.0, 0.0));
//! ```

mod body_grid;
mod bounce;
mod cast_ray;
mod circle_box;
mod circle_circle;
mod line_of_sight;
pub mod platformer;
mod point_in_box;
mod ray_box;
mod ray_circle;
mod shapes;
mod sweep_circle_box;
mod sweep_circle_circle;
mod travel;
mod wall_grid;

pub use body_grid::BodyGrid;
pub use bounce::bounce;
pub use cast_ray::cast_ray;
pub use circle_box::circle_box;
pub use circle_circle::circle_circle;
pub use glam::{self, Vec2};
pub use line_of_sight::line_of_sight;
pub use point_in_box::point_in_box;
pub use ray_box::ray_box;
pub use ray_circle::ray_circle;
pub use shapes::{Circle, Contact, Hit, Rect};
pub use sweep_circle_box::sweep_circle_box;
pub use sweep_circle_circle::sweep_circle_circle;
pub use travel::{Arrival, travel};
pub use wall_grid::WallGrid;
