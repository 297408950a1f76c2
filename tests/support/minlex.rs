//! The row-minlex form and automorphisms by brute force. They share no code with gridmill.

/// The smallest relabelled text over every transposition and order of the rows and columns.
pub fn form(puzzle: &str) -> String {
    let cells: Vec<u8> = puzzle.bytes().map(|byte| byte.saturating_sub(b'0')).collect();
    let orders = line_orders();
    let mut best = [10; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let (mut labels, mut last, mut is_smaller) = ([0; 10], 0, false);
                let mut cell = 0;
                while cell < 81 {
                    let source = rows[cell / 9] * row_step + columns[cell % 9] * column_step;
                    let value = cells[source] as usize;
                    if value != 0 && labels[value] == 0 {
                        last += 1;
                        labels[value] = last;
                    }
                    if !is_smaller && labels[value] > best[cell] {
                        break;
                    }
                    is_smaller |= labels[value] < best[cell];
                    best[cell] = labels[value];
                    cell += 1;
                }
            }
        }
    }
    best.iter().map(|&label| if label == 0 { '.' } else { char::from(b'0' + label) }).collect()
}

/// The number of transpositions and orders of the lines that, with new labels, change nothing.
pub fn ties(puzzle: &str) -> usize {
    let (cells, orders) = (puzzle.as_bytes(), line_orders());
    let is_tie = |source: &dyn Fn(usize) -> usize| {
        let mut labels = [0; 128];
        labels[usize::from(b'.')] = b'.';
        (0..81).all(|cell| {
            let label = &mut labels[usize::from(cells[source(cell)])];
            if *label == 0 && cells[cell] != b'.' {
                *label = cells[cell];
            }
            *label == cells[cell]
        })
    };
    let mut ties = 0;
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders.iter().flat_map(|a| orders.iter().map(move |b| (a, b))) {
            let source = |cell: usize| rows[cell / 9] * row_step + columns[cell % 9] * column_step;
            ties += usize::from(is_tie(&source));
        }
    }
    ties
}

/// The orders of nine lines that keep each group of three together.
fn line_orders() -> Vec<[usize; 9]> {
    let mut orders = vec![Vec::new()];
    for place in 0..9 {
        let fits = |order: &Vec<usize>, line: usize| {
            !order.contains(&line) && (place % 3 == 0 || order[place - 1] / 3 == line / 3)
        };
        let longer = orders.iter().flat_map(|order| {
            (0..9).filter(|&line| fits(order, line)).map(|line| [&order[..], &[line]].concat())
        });
        orders = longer.collect();
    }
    assert_eq!(orders.len(), 1296);
    orders.into_iter().map(|order| order.try_into().unwrap()).collect()
}
