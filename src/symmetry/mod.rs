//! The changes that turn a puzzle into an equivalent one, and the form that equivalents share.

mod canonical;
mod grid_transform;
mod transform;

pub use grid_transform::GridTransform;
pub use transform::Transform;
