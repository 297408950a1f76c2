//! Writes an f-puzzles object.

use std::fmt::{self, Write};

use serde_json::{Map, Value};

use super::rule::{Form, Key, Rule};
use super::set::{NO_REGION, Rules, Source, boxes};
use crate::board::Shape;

/// On one line. Rules that were read from an object keep all else that it had.
pub(in crate::board) fn to_json(shape: Shape, givens: &[u8], rules: &Rules) -> String {
    let Some(source) = &rules.source else { return Object { shape, givens, rules }.to_string() };
    if source.givens == givens && !source.text.contains(['\n', '\r']) {
        return source.text.clone();
    }
    let mut object = Value::Object(source.members());
    for (index, &given) in
        givens.iter().enumerate().filter(|&(index, &given)| given != source.givens[index])
    {
        let cell = &mut object["grid"][index / shape.size()][index % shape.size()];
        if given > 0 {
            (cell["value"], cell["given"]) = (given.into(), true.into());
        } else if let Some(cell) = cell.as_object_mut() {
            cell.retain(|key, _| key != "value" && key != "given");
        }
    }
    object.to_string()
}

impl Source {
    fn members(&self) -> Map<String, Value> {
        serde_json::from_str(&self.text).expect("it has been read before")
    }

    /// The object with some more rules.
    pub(in crate::board) fn extended(&self, shape: Shape, list: Vec<Rule>) -> Self {
        let text = to_json(shape, &self.givens, &Rules { list, ..Rules::NONE });
        let (mut object, added) = (self.members(), Self { text, givens: Vec::new() }.members());
        for (name, value) in added.into_iter().filter(|(name, _)| name != "grid") {
            match (object.entry(name).or_insert(Value::Null), value) {
                (Value::Array(entries), Value::Array(more)) => entries.extend(more),
                (own, value) => *own = value,
            }
        }
        Self { text: Value::Object(object).to_string(), givens: self.givens.clone() }
    }
}

/// Has the kinds of rule that a name, Solo or the generator gives. All others have their source.
struct Object<'a> {
    shape: Shape,
    givens: &'a [u8],
    rules: &'a Rules,
}

impl fmt::Display for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, givens, rules } = *self;
        let (size, regions) = (shape.size(), rules.region_of_each_cell(shape));
        let usual = boxes(Shape::of_any_size(size).unwrap_or(shape));
        write!(f, r#"{{"size":{size},"grid":"#)?;
        list(f, 0..size, |f, row| {
            list(f, row * size..(row + 1) * size, |f, cell| {
                let (given, region) = (givens[cell], regions[cell]);
                f.write_char('{')?;
                if given > 0 {
                    let comma = if region == usual[cell] { "" } else { "," };
                    write!(f, r#""value":{given},"given":true{comma}"#)?;
                }
                match region {
                    _ if region == usual[cell] => f.write_char('}'),
                    NO_REGION => f.write_str(r#""region":null}"#),
                    _ => write!(f, r#""region":{region}}}"#),
                }
            })
        })?;
        let is_negative = |rule: &&Rule| rule.key.form() == Form::Negative;
        for alike in rules.list.chunk_by(|a, b| a.key == b.key).filter(|it| !is_negative(&&it[0])) {
            write!(f, r#","{}":"#, alike[0].key.name())?;
            match alike[0].key.form() {
                Form::Flag => f.write_str("true")?,
                _ => list(f, alike, |f, rule| self.entry(f, rule))?,
            }
        }
        if rules.list.iter().any(|rule| is_negative(&rule)) {
            f.write_str(r#","negative":"#)?;
            list(f, rules.list.iter().filter(is_negative), |f, rule| {
                write!(f, "{:?}", rule.key.name())
            })?;
        }
        f.write_char('}')
    }
}

impl Object<'_> {
    fn entry(
        &self,
        f: &mut fmt::Formatter<'_>,
        Rule { key, cells, others, value }: &Rule,
    ) -> fmt::Result {
        let size = self.shape.size() as u8;
        let names = |f: &mut fmt::Formatter<'_>, cells: &[u8]| {
            list(f, cells, |f, cell| write!(f, r#""R{}C{}""#, cell / size + 1, cell % size + 1))
        };
        let has_lines = matches!(key.form(), Form::Lines | Form::Arrow);
        f.write_str(if has_lines { r#"{"lines":["# } else { r#"{"cells":"# })?;
        names(f, cells)?;
        f.write_str(if has_lines { "]" } else { "" })?;
        match key {
            Key::Arrow => f.write_str(r#","cells":"#).and_then(|()| names(f, others))?,
            Key::Cage if *value > 0 => write!(f, r#","value":"{value}""#)?,
            _ => {}
        }
        f.write_char('}')
    }
}

fn list<T>(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_char('[')?;
    for (index, item) in items.into_iter().enumerate() {
        f.write_str(if index > 0 { "," } else { "" })?;
        write(f, item)?;
    }
    f.write_char(']')
}
