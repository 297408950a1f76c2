//! The changes that turn a puzzle into an equivalent one, and the form that equivalents share.

mod canonical;
mod transform;

pub use transform::Transform;
