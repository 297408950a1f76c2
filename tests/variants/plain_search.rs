//! Plain backtracking on an f-puzzles object, for the rules that the generator makes. It shares nothing
//! with the product.

use serde_json::Value;

pub fn cells(names: &Value, size: usize) -> Vec<usize> {
    let index = |name: &Value| {
        let (row, column) = name.as_str().unwrap()[1..].split_once('C').unwrap();
        (row.parse::<usize>().unwrap() - 1) * size + column.parse::<usize>().unwrap() - 1
    };
    names.as_array().unwrap().iter().map(index).collect()
}

pub fn entries<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().map_or(&[], Vec::as_slice)
}

pub fn regions(object: &Value) -> Vec<usize> {
    let size = entries(object, "grid").len();
    let height = (1..=size.isqrt()).rfind(|height| size.is_multiple_of(*height)).unwrap();
    let region = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        let own = object["grid"][row][column]["region"].as_u64().map(|it| it as usize);
        own.unwrap_or(row / height * height + column / (size / height))
    };
    (0..size * size).map(region).collect()
}

type Test = (Vec<usize>, Box<dyn Fn(&[usize]) -> bool>);

fn tests(object: &Value) -> Vec<Test> {
    let (size, regions) = (entries(object, "grid").len(), regions(object));
    let areas =
        |key| Vec::from_iter(entries(object, key).iter().map(|it| cells(&it["cells"], size)));
    let (groups, white, black) =
        ([areas("killercage"), areas("extraregion")].concat(), areas("difference"), areas("ratio"));
    let (mut tests, has) = (Vec::<Test>::new(), |key: &str| object[key] == true);
    for (a, b) in (0..size * size).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let (down, across) = (b / size - a / size, (a % size).abs_diff(b % size));
        let place = |cell: usize| regions[..cell].iter().filter(|&&it| it == regions[cell]).count();
        let differ = down * across == 0
            || regions[a] == regions[b]
            || has("diagonal-") && a % (size + 1) + b % (size + 1) == 0
            || has("diagonal+") && [a, b].iter().all(|it| it / size + it % size == size - 1)
            || has("antiknight") && down * across == 2
            || has("antiking") && down * across == 1
            || has("disjointgroups") && place(a) == place(b)
            || groups.iter().any(|group| group.contains(&a) && group.contains(&b));
        let (is_white, is_black) = (white.contains(&vec![a, b]), black.contains(&vec![a, b]));
        let is_bare = down + across == 1 && !is_white && !is_black;
        let (no_step, no_double) =
            (is_bare && has("nonconsecutive"), is_bare && object["negative"][0] == "ratio");
        let test = move |it: &[usize]| {
            let (is_step, is_double) =
                (it[0].abs_diff(it[1]) == 1, it[0] == 2 * it[1] || it[1] == 2 * it[0]);
            it[0] != it[1]
                && (if is_step { !no_step } else { !is_white })
                && (if is_double { !no_double } else { !is_black })
        };
        if differ {
            tests.push((vec![a, b], Box::new(test)));
        }
    }
    for cage in entries(object, "killercage") {
        let sum: usize = cage["value"].as_str().unwrap().parse().unwrap();
        tests.push((
            cells(&cage["cells"], size),
            Box::new(move |it| it.iter().sum::<usize>() == sum),
        ));
    }
    for line in entries(object, "thermometer") {
        tests.push((cells(&line["lines"][0], size), Box::new(|it| it.is_sorted_by(|a, b| a < b))));
    }
    for line in entries(object, "arrow") {
        tests.push((
            cells(&line["lines"][0], size),
            Box::new(|it| it[1..].iter().sum::<usize>() == it[0]),
        ));
    }
    tests
}

/// Up to two, for sizes up to 9x9.
pub fn solutions(object: &Value) -> Vec<String> {
    let (size, tests) = (entries(object, "grid").len(), tests(object));
    let given = |cell: usize| {
        object["grid"][cell / size][cell % size]["value"].as_u64().unwrap_or(0) as usize
    };
    let of_cells = Vec::from_iter(
        (0..size * size).map(|cell| Vec::from_iter(tests.iter().filter(|it| it.0.contains(&cell)))),
    );
    let any = |cell| if given(cell) > 0 { 1 << given(cell) } else { (2 << size) - 2 };
    let mut found = Vec::new();
    let options = Vec::from_iter((0..size * size).map(any));
    search(&of_cells, &mut vec![0; size * size], &options, &mut found);
    found
}

/// `options` has a bit for each digit that a cell may still take.
fn search(tests: &[Vec<&Test>], digits: &mut [usize], options: &[u16], found: &mut Vec<String>) {
    let open = (0..digits.len()).filter(|&cell| digits[cell] == 0);
    let Some(cell) = open.min_by_key(|&cell| options[cell].count_ones()) else {
        return found.push(digits.iter().map(usize::to_string).collect());
    };
    for digit in (1..=9).filter(|digit| options[cell] >> digit & 1 == 1) {
        digits[cell] = digit;
        let mut left = options.to_vec();
        if found.len() < 2 && tests[cell].iter().all(|test| narrow(test, digits, &mut left)) {
            search(tests, digits, &left, found);
        }
    }
    digits[cell] = 0;
}

/// False if the test's cells are all filled, and fail it. If one is open, it keeps the options that pass.
fn narrow((cells, test): &Test, digits: &[usize], options: &mut [u16]) -> bool {
    let mut own = [0; 9];
    let own = &mut own[..cells.len()];
    own.iter_mut().zip(cells).for_each(|(own, &cell)| *own = digits[cell]);
    let Some(open) = own.iter().position(|&digit| digit == 0) else { return test(own) };
    if !own[open + 1..].contains(&0) {
        for digit in 1..=9 {
            own[open] = digit;
            options[cells[open]] &= !(u16::from(!test(own)) << digit);
        }
    }
    true
}
