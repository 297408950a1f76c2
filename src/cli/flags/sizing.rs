//! The flags that say how large a grid is, and how its boxes lie.

use anyhow::{Result, ensure};
use clap::Args;
use gridmill::Shape;
use gridmill::batch::Input;

#[derive(Args)]
pub struct Sizing {
    /// The rows of a puzzle: 4, 6, 8, 9, 10, 12, 16 or 25, and for a variant any up to 16 [default: that of each record, or 9 for new puzzles]
    #[arg(long, value_name = "N", value_parser = usual_shape)]
    size: Option<Shape>,
    /// The rows and columns of a box, as in 3x2 [default: as square as can be, and wider than tall]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<Shape>,
}

impl Sizing {
    /// `--size` alone leaves it to the input how the boxes lie.
    pub fn apply(&self, input: Input) -> Input {
        let input = self.size.map(Shape::size).into_iter().fold(input, Input::size);
        self.boxes.into_iter().fold(input, Input::shape)
    }

    /// `None` if neither flag is given.
    pub fn shape(&self) -> Result<Option<Shape>> {
        if let (Some(size), Some(boxes)) = (self.size.map(Shape::size), self.boxes) {
            let made = boxes.size();
            ensure!(size == made, "--box {boxes} makes a {made}x{made} grid, but --size is {size}");
        }
        Ok(self.boxes.or(self.size))
    }
}

/// Takes `6x6` for 6 too.
fn usual_shape(text: &str) -> Result<Shape, &'static str> {
    let size = text
        .split_once('x')
        .filter(|(rows, columns)| rows == columns)
        .map_or(text, |(rows, _)| rows);
    size.parse()
        .ok()
        .and_then(Shape::of_any_size)
        .ok_or("expected 4, 6, 8, 9, 10, 12, 16 or 25, or for a variant any size from 4 to 16")
}
