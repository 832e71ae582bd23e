//! Says what kind of input to generate: how large, with which values, and in which order.

mod choice;
mod hints;
mod odds;
mod plan;
mod special;
pub mod style;

pub use choice::{Mix, Purpose, Styles};
pub use hints::Hints;
pub use plan::{Packing, Plan, Shape, Sharing};
pub use style::{Pattern, Row, Spread, Style};
