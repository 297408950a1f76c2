//! Reads an f-puzzles object.

use std::borrow::Cow;

use super::node::Node;
use super::rule::{Form, KEYS, Key, Rule};
use super::set::{LARGEST, MOST_RULES, NO_REGION, Rules, Source, boxes, place};
use crate::board::Shape;

/// The keys that change no solution, apart from the drawings.
const NO_RULES: &str = "size grid title author ruleset solution fogofwar foglight triggereffect disabledlogic \
    truecandidatesoptions highlightConflicts id name source difficulty";
/// The numbers in an entry that only say how to draw it.
const STYLES: [&str; 4] = ["width", "height", "size", "angle"];
const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

/// The shape, the givens and the rules, or else what is wrong and where.
pub(in crate::board) fn from_json(text: &str) -> Result<(Shape, Vec<u8>, Rules), String> {
    let object: Node<'_> = serde_json::from_str(text)
        .map_err(|error| format!("this is no f-puzzles object: {error}"))?;
    let rows =
        object.get("grid").and_then(Node::as_list).ok_or("the f-puzzles object has no grid")?;
    let size = rows.len();
    let is_square = rows.iter().all(|row| row.as_list().is_some_and(|row| row.len() == size));
    if !is_square || object.get("size").is_some_and(|stated| stated.number() != Some(size as u16)) {
        return Err(format!(
            "the grid has {size} rows, and its size or the length of a row differs"
        ));
    }
    let shape = Shape::of_any_size(size).ok_or_else(|| {
        format!("a puzzle with rules is from 4x4 to {LARGEST}x{LARGEST}, and this is {size}x{size}")
    })?;
    let (mut reader, mut givens, mut regions) =
        (Reader { size, list: Vec::new() }, Vec::new(), boxes(shape));
    for (index, cell) in rows.iter().flat_map(Node::items).enumerate() {
        let given = reader.cell(index, cell, &mut regions[index]);
        givens.push(given.map_err(|why| format!("{} {why}", place(index, size)))?);
    }
    for (name, value) in object.members().into_iter().flatten().filter(|(_, value)| value.is_set())
    {
        reader.member(name, value)?;
    }
    let (shape, rules) = Rules::new(shape, Some(regions), reader.list)?;
    let source = Some(Source { text: text.into(), givens: givens.clone() });
    Ok((shape, givens, Rules { source, ..rules }))
}

impl Source {
    fn node(&self) -> Node<'_> {
        serde_json::from_str(&self.text).expect("it has been read before")
    }

    /// The digits that the object gives as its solution, with 0 for what is no number.
    #[cfg(feature = "batch")]
    pub(in crate::board) fn solution(&self) -> Option<Vec<u8>> {
        let digit =
            |value: &Node<'_>| value.number().and_then(|it| it.try_into().ok()).unwrap_or(0);
        let digits: Vec<u8> =
            match self.text.contains(r#""solution""#).then(|| self.node())?.get("solution")? {
                Node::Text(text) if text.contains(',') => {
                    text.split(',').map(|it| it.trim().parse().unwrap_or(0)).collect()
                }
                Node::Text(text) => {
                    text.chars().map(|sign| sign.to_digit(36).unwrap_or(0) as u8).collect()
                }
                list => list
                    .items()
                    .iter()
                    .flat_map(|row| row.as_list().unwrap_or(std::slice::from_ref(row)))
                    .map(digit)
                    .collect(),
            };
        digits.iter().any(|&digit| digit > 0).then_some(digits)
    }

    pub(super) fn has_drawings(&self) -> bool {
        self.node()
            .members()
            .into_iter()
            .flatten()
            .any(|(name, value)| DRAWINGS.contains(&&**name) && value.is_set())
    }
}

struct Reader {
    size: usize,
    list: Vec<Rule>,
}

impl Reader {
    /// Gives the cell's given digit, or 0. A value that is not marked as given is a player's.
    fn cell(&mut self, index: usize, cell: &Node<'_>, region: &mut u8) -> Result<u8, String> {
        cell.members().ok_or("is no object")?;
        // A table gives every cell the members that any has, and fills them with nulls.
        let is_padded = cell.get("given").is_some_and(Node::is_null)
            || cell.get("value").is_some_and(Node::is_null);
        if let Some(stated) = cell.get("region").filter(|stated| !(is_padded && stated.is_null())) {
            let own = stated.number().filter(|&it| usize::from(it) < self.size).map(|it| it as u8);
            *region = own
                .or(stated.is_null().then_some(NO_REGION))
                .ok_or_else(|| format!("has no region {stated}"))?;
        }
        if let Some(marks) = cell.get(Key::Pencilmarks.name()).filter(|marks| marks.is_set()) {
            let others = self.digits(marks)?;
            self.list.push(Rule { others, ..Rule::new(Key::Pencilmarks, vec![index as u8], 0) });
        }
        match (cell.get("value"), cell.get("given")) {
            (Some(value), Some(Node::Bool(true)))
                if value.is_set() && value.number() != Some(0) =>
            {
                self.digit(value)
            }
            (_, None | Some(Node::Null | Node::Bool(_))) => Ok(0),
            (_, Some(given)) => Err(format!("has {given} for given, which must be true or false")),
        }
    }

    fn member(&mut self, name: &str, value: &Node<'_>) -> Result<(), String> {
        let unknown = |name: &str| format!("the rule {name:?} is not known, and so cannot be kept");
        let find = |name: &str, is_negative: bool| {
            let fits = |form| (form == Form::Negative) == is_negative && form != Form::InCell;
            KEYS.iter().find(|(_, own, form)| *own == name && fits(*form)).map(|it| it.0)
        };
        let is_digital_root =
            |cage: &Node<'_>| cage["value"].as_str().is_some_and(|it| it.starts_with("DR"));
        match (find(name, false), value) {
            (Some(key), Node::Bool(true)) if key.form() == Form::Flag => {
                self.list.push(Rule::new(key, Vec::new(), 0))
            }
            (Some(key), Node::List(entries)) if key.form() != Form::Flag => {
                for (number, entry) in (1..).zip(entries.iter().take(MOST_RULES + 1)) {
                    self.entry(key, entry).map_err(|why| format!("{name} {number} {why}"))?;
                }
            }
            (Some(key), _) if key.form() == Form::Flag => {
                return Err(format!("{name} must be true or false"));
            }
            (Some(_), _) => return Err(format!("{name} must be a list")),
            (None, Node::List(words)) if name == "negative" => {
                for word in words.iter().filter(|word| word.as_str() != Some("foglight")) {
                    let key = word.as_str().and_then(|word| find(word, true));
                    let key = key.ok_or_else(|| {
                        unknown(&format!("negative {}", word.as_str().unwrap_or("?")))
                    })?;
                    self.list.push(Rule::new(key, Vec::new(), 0));
                }
            }
            _ if name == "negative" => return Err("negative must be a list".into()),
            _ if name == "cage" && value.items().iter().any(is_digital_root) => {
                return Err(unknown("digital root cage"));
            }
            _ if DRAWINGS.contains(&name) || NO_RULES.split(' ').any(|known| known == name) => {}
            _ => return Err(unknown(name)),
        }
        Ok(())
    }

    fn entry(&mut self, key: Key, entry: &Node<'_>) -> Result<(), String> {
        let fields = entry.members().ok_or("is no object")?;
        // A clue under another name would be lost.
        let own = if key == Key::Quadruple { "values" } else { "value" };
        let is_stray = |(name, value): &&(Cow<'_, str>, Node<'_>)| {
            *name != own
                && !STYLES.contains(&&**name)
                && (value.number().is_some()
                    || value.items().first().and_then(Node::number).is_some())
        };
        if let Some((name, _)) = fields.iter().find(is_stray) {
            return Err(format!("has a number under {name:?}, and only {own:?} is read"));
        } else if matches!(key.form(), Form::Cell | Form::Outside) && entry.get("cell").is_none() {
            return Err(r#"lacks its "cell""#.into());
        }
        let Some(value) = self.value(key, &entry["value"])? else { return Ok(()) };
        let mut rule = Rule::new(key, Vec::new(), value);
        match key.form() {
            Form::Cell => rule.cells.push(self.inside(&entry["cell"])?),
            Form::Outside => rule.cells = self.seen_from_outside(key, entry)?,
            Form::Twins => {
                (rule.cells, rule.others) =
                    (self.cells(&entry["cells"])?, self.cells(&entry["cloneCells"])?);
                (rule.cells.len() == rule.others.len())
                    .then_some(())
                    .ok_or("has two lists of unlike length")?;
            }
            Form::Lines | Form::Arrow => {
                if key == Key::Arrow {
                    rule.others = self.area(&entry["cells"])?;
                    (rule.others.len() <= 3)
                        .then_some(())
                        .ok_or("has a bulb of more than three cells")?;
                } else if key == Key::Entropic && !self.size.is_multiple_of(3) {
                    return Err(
                        "needs a size that divides into three equal groups of digits".into()
                    );
                }
                for line in entry["lines"].as_list().ok_or("has no lines")? {
                    line.as_list().ok_or("needs a list of cells for each of its lines")?;
                    let mut cells = self.cells(line)?;
                    // The same rule from its other end is then equal to it.
                    if !matches!(key, Key::Arrow | Key::Thermometer | Key::SlowThermometer)
                        && cells.iter().rev().lt(&cells)
                    {
                        cells.reverse();
                    }
                    if key == Key::Arrow && !rule.others.contains(&cells[0]) {
                        return Err("has a line that does not start in its bulb".into());
                    }
                    self.list.extend((cells.len() > 1).then(|| Rule { cells, ..rule.clone() }));
                }
                return Ok(());
            }
            _ => rule.cells = self.area(&entry["cells"])?,
        }
        if key.form() == Form::Pair && rule.cells.len() != 2 {
            return Err(format!("has {} cells, and needs 2", rule.cells.len()));
        } else if key == Key::Quadruple && entry["values"].is_set() {
            rule.others = self.digits(&entry["values"])?;
        }
        self.list.push(rule);
        Ok(())
    }

    /// `None` if the entry is no rule without one.
    fn value(&self, key: Key, value: &Node<'_>) -> Result<Option<u16>, String> {
        let is_blank = value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
        let stated = || {
            value.number().map(Some).ok_or_else(|| {
                format!("has the value {value}, which is no whole number from 0 to 65535")
            })
        };
        match key {
            // A word in a cage is a label.
            Key::Cage if value.as_str().is_some_and(|it| !it.contains(char::is_numeric)) => {
                Ok(Some(0))
            }
            Key::Xv | Key::LittleKiller | Key::Sandwich | Key::XSum | Key::Skyscraper
                if is_blank =>
            {
                Ok(None)
            }
            Key::Xv => match value.as_str().map(str::trim) {
                Some("X" | "x") => Ok(Some(10)),
                Some("V" | "v") => Ok(Some(5)),
                _ => Err(format!("has the value {value}, which is neither X nor V")),
            },
            Key::Difference if is_blank => Ok(Some(1)),
            Key::Ratio if is_blank => Ok(Some(2)),
            Key::Whispers if is_blank => Ok(Some(self.size.div_ceil(2) as u16)),
            Key::Cage | Key::Difference | Key::Ratio | Key::Whispers if !is_blank => stated(),
            _ if key.form() == Form::Outside => stated(),
            _ => Ok(Some(0)),
        }
    }

    fn digit(&self, value: &Node<'_>) -> Result<u8, String> {
        let digit = value.number().filter(|&digit| (1..=self.size).contains(&digit.into()));
        digit
            .map(|digit| digit as u8)
            .ok_or_else(|| format!("has {value}, which is no digit of this size"))
    }

    fn digits(&self, list: &Node<'_>) -> Result<Vec<u8>, String> {
        let list =
            list.as_list().filter(|it| it.len() <= LARGEST).ok_or("has no short list of digits")?;
        let mut digits = list.iter().map(|it| self.digit(it)).collect::<Result<Vec<_>, _>>()?;
        digits.sort_unstable();
        Ok(digits)
    }

    fn index(&self, [row, column]: [i32; 2]) -> Option<u8> {
        let size = self.size as i32;
        ((0..size).contains(&row) && (0..size).contains(&column))
            .then(|| (row * size + column) as u8)
    }

    fn inside(&self, name: &Node<'_>) -> Result<u8, String> {
        self.index(row_and_column(name)?)
            .ok_or_else(|| format!("has the cell {name}, which is off the grid"))
    }

    fn cells(&self, names: &Node<'_>) -> Result<Vec<u8>, String> {
        match names.items() {
            [] => Err("has no cells".into()),
            names if names.len() > self.size * self.size + 1 => {
                Err("has more cells than the grid".into())
            }
            names => names.iter().map(|name| self.inside(name)).collect(),
        }
    }

    fn area(&self, names: &Node<'_>) -> Result<Vec<u8>, String> {
        let mut cells = self.cells(names)?;
        cells.sort_unstable();
        match cells.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(format!("has {} twice", place(pair[0].into(), self.size))),
            None => Ok(cells),
        }
    }

    fn seen_from_outside(&self, key: Key, entry: &Node<'_>) -> Result<Vec<u8>, String> {
        let (clue, size) = (row_and_column(&entry["cell"])?, self.size as i32);
        let step = match (key, entry["direction"].as_str()) {
            (Key::LittleKiller, Some("UL")) => [-1, -1],
            (Key::LittleKiller, Some("UR")) => [-1, 1],
            (Key::LittleKiller, Some("DL")) => [1, -1],
            (Key::LittleKiller, Some("DR")) => [1, 1],
            (Key::LittleKiller, _) => return Err("has no direction of UL, UR, DL or DR".into()),
            _ => clue.map(|at| i32::from(at == -1) - i32::from(at == size)),
        };
        let is_beside =
            self.index(clue).is_none() && (key == Key::LittleKiller || step.contains(&0));
        let cells = (1..=size)
            .map_while(|steps| self.index([0, 1].map(|axis| clue[axis] + steps * step[axis])));
        Some(Vec::from_iter(cells)).filter(|cells| is_beside && !cells.is_empty()).ok_or_else(
            || format!("is at {}, from where it does not point into the grid", entry["cell"]),
        )
    }
}

/// Those of a name such as `R1C2`, from 0.
fn row_and_column(name: &Node<'_>) -> Result<[i32; 2], String> {
    let parse = || {
        if let [b'R', row @ b'0'..=b'9', b'C', column @ b'0'..=b'9'] = *name.as_str()?.as_bytes() {
            return Some([row, column].map(|it| i32::from(it) - i32::from(b'1')));
        }
        let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some([row.parse::<u8>().ok()?, column.parse().ok()?].map(|it| i32::from(it) - 1))
    };
    parse().ok_or_else(|| format!("has {name}, which names no cell as R1C1 does"))
}
