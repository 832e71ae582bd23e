//! Says what kind of input to generate: how large, with which values, and in which order.

mod hints;
mod mix;
mod plan;
mod special;
pub mod style;

pub use hints::Hints;
pub use mix::Mix;
pub use plan::{Packing, Plan, Purpose, Shape, Sharing};
pub use style::{Pattern, Row, Spread, Style};
