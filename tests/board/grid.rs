//! Shapes and grids: their text, and the rules.

use gridmill::{Board, Grid, Shape};

#[test]
fn the_shapes_are_those_of_the_eight_sizes() {
    let names =
        |shapes: Vec<Shape>| shapes.iter().map(|shape| format!("{shape} ")).collect::<String>();
    assert_eq!(
        names(Shape::all().collect()),
        "2x2 2x3 3x2 2x4 4x2 3x3 2x5 5x2 2x6 3x4 4x3 6x2 2x8 4x4 8x2 5x5 "
    );
    assert_eq!(
        names((0..99).filter_map(Shape::of_size).collect()),
        "2x2 2x3 2x4 3x3 2x5 3x4 4x4 5x5 "
    );
    assert!(Shape::all().all(|shape| shape.to_string().parse() == Ok(shape)));
    for text in ["1x4", "5x3", "4", "x", "6x6", "4294967296x4294967296"] {
        assert!(text.parse::<Shape>().is_err(), "{text}");
    }
}

#[test]
fn text_round_trips_at_every_shape() {
    for shape in Shape::all() {
        let cells: Vec<u8> =
            (0..shape.cell_count()).map(|cell| (cell % (shape.size() + 1)) as u8).collect();
        let grid = Grid::from_cells(shape, &cells).unwrap();
        assert!(grid.to_string().starts_with(&".123456789ABCDEFGHIJKLMNOP"[..=shape.size()]));
        for text in [grid.to_string(), grid.to_string().to_lowercase(), format!("{grid:#}")] {
            assert_eq!(format!("{shape}:{text}").parse().as_ref(), Ok(&grid));
        }
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::from_value::<Grid>(serde_json::json!(grid)).unwrap(), grid);
    }
    let board: Board = format!("{:.<81}", "123").parse().unwrap();
    assert_eq!(format!("{:#}", Grid::from(board)), format!("{board:#}"));
    assert_eq!(Grid::from(board).to_board(), Some(board));
}

#[test]
fn errors_say_where() {
    let mut four = Grid::empty(Shape::of_size(4).unwrap());
    let errors = [
        "1234".parse::<Grid>().unwrap_err(),
        ".... .5.. .... ....".parse::<Grid>().unwrap_err(),
        Grid::from_cells(four.shape(), &[0; 15]).unwrap_err(),
        four.set(0, 3, 200).unwrap_err(),
        four.set(0, 4, 1).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "found 4 cells, and no size of grid has that many",
            "r2c2 holds '5', which is no digit of a 4x4 grid",
            "expected 16 cells, found 15",
            "r1c4 holds 200, which is no digit of a 4x4 grid",
            "a 4x4 grid has no cell in row 0 and column 4, counted from 0",
        ]
    );
}

#[test]
fn the_boxes_decide_what_clashes() {
    let clashes = |shape: &str| {
        let grid: Grid =
            format!("{shape}:{:.<36}", "12.... ..1... 2....2".replace(' ', "")).parse().unwrap();
        grid.conflicts().map(|clash| clash.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(clashes("2x3"), ["r1c1 and r2c3 both hold 1", "r3c1 and r3c6 both hold 2"]);
    assert_eq!(clashes("3x2"), ["r1c2 and r3c1 both hold 2", "r3c1 and r3c6 both hold 2"]);

    let wide = "546231312645465312123456631524254163";
    assert!(wide.parse::<Grid>().unwrap().is_solved());
    assert!(!format!("3x2:{wide}").parse::<Grid>().unwrap().is_solved());
    let solves = |puzzle: String| wide.parse::<Grid>().unwrap().solves(&puzzle.parse().unwrap());
    assert!(solves(format!("{:.<36}", "5")));
    assert!(!solves(format!("{:.<36}", "4")) && !solves(format!("3x2:{:.<36}", "5")));
}
