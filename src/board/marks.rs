//! Cells as people write them, for a board of any size.

/// The characters that people write for an empty cell.
pub(crate) const BLANK_MARKS: [char; 10] = ['.', '0', '_', '-', '*', 'x', 'X', '?', '·', '•'];

/// Why some text is not the cells of a board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Misfit {
    /// There are so many cells.
    Length(usize),
    /// The cell with this index holds neither a digit nor the board's mark for a blank.
    Character(usize, char),
    /// The cells are in groups that do not fit the rows.
    Grouping,
}

/// Fills `cells` from a character for each.
///
/// A board keeps to one blank mark, `.` and `0` counting as one. An `x` among dots is far likelier
/// a damaged digit than a blank.
fn read_marks(marks: &[char], cells: &mut [u8]) -> Result<(), Misfit> {
    if marks.len() != cells.len() {
        return Err(Misfit::Length(marks.len()));
    }
    let radix = cells.len().isqrt() as u32 + 1;
    let digit = |mark: char| mark.to_digit(radix).filter(|&digit| digit > 0);
    let plain = |mark: char| if mark == '0' { '.' } else { mark };
    // A line of dashes or stars is decoration, not an empty board.
    let has_digit = marks.iter().any(|&mark| digit(mark).is_some());
    let blanks = if has_digit { &BLANK_MARKS[..] } else { &BLANK_MARKS[..2] };
    let blank = blanks.iter().copied().find(|blank| marks.contains(blank)).map(plain);
    for (index, (cell, &mark)) in cells.iter_mut().zip(marks).enumerate() {
        *cell = match digit(mark) {
            Some(digit) => digit as u8,
            None if Some(plain(mark)) == blank => 0,
            None => return Err(Misfit::Character(index, mark)),
        };
    }
    Ok(())
}

/// Fills `cells` from text: on one line, or in equal groups, with rules on lines of their own.
pub(crate) fn read_groups(text: &str, cells: &mut [u8]) -> Result<(), Misfit> {
    let (count, size) = (cells.len(), cells.len().isqrt());
    let is_rule = |line: &str| {
        line.chars().all(|c| "-+| ".contains(c))
            && (line.contains('+') || line.matches('-').count() > size)
    };
    let groups: Vec<&str> = text
        .split(['\n', '\r'])
        .filter(|line| !is_rule(line))
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;|/[]()".contains(c)))
        .filter(|group| !group.is_empty())
        .collect();
    let marks: Vec<char> = groups.iter().flat_map(|group| group.chars()).collect();
    // A separator in place of a cell is best reported where it stands.
    if marks.len() < count && groups.len() <= 2 && text.trim().chars().count() == count {
        return read_marks(&text.trim().chars().collect::<Vec<_>>(), cells);
    }
    read_marks(&marks, cells)?;
    let length = count / groups.len();
    let fits_rows = size.is_multiple_of(length) || length.is_multiple_of(size);
    let are_equal = groups.iter().all(|group| group.chars().count() == length);
    if fits_rows && are_equal { Ok(()) } else { Err(Misfit::Grouping) }
}
