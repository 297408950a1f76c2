//! Writes an f-puzzles object.

use serde_json::{Map, Value, json};

use super::fpuzzles::number;
use super::rule::{Form, Rule};
use super::set::{NO_REGION, Rules, boxes};
use crate::board::Shape;

/// On one line. Rules that were read from an object keep all else that it had.
pub(in crate::board) fn to_json(shape: Shape, givens: &[u8], rules: &Rules) -> String {
    let source = rules.source.as_deref().and_then(|text| serde_json::from_str(text).ok());
    let mut object = source.unwrap_or_else(|| without_givens(shape, rules));
    for (index, &given) in givens.iter().enumerate() {
        let cell = &mut object["grid"][index / shape.size()][index % shape.size()];
        let was_given = cell["given"] == true;
        if given > 0 && !(was_given && number(&cell["value"]) == Some(given.into())) {
            (cell["value"], cell["given"]) = (given.into(), true.into());
        } else if let Some(cell) = cell.as_object_mut().filter(|_| given == 0 && was_given) {
            cell.retain(|key, _| key != "value" && key != "given");
        }
    }
    object.to_string()
}

/// For the kinds of rule that come from a name or from Solo: flags, cages and regions.
fn without_givens(shape: Shape, rules: &Rules) -> Value {
    let size = shape.size();
    let usual = boxes(Shape::of_any_size(size).unwrap_or(shape));
    let cell = |(&own, &usual): (&u8, &u8)| match own {
        _ if own == usual => json!({}),
        NO_REGION => json!({"region": null}),
        _ => json!({"region": own}),
    };
    let cells: Vec<Value> = rules.region_of_each_cell(shape).iter().zip(&usual).map(cell).collect();
    let mut object = Map::from_iter([
        ("size".into(), size.into()),
        ("grid".into(), json!(Vec::from_iter(cells.chunks(size)))),
    ]);
    add(&mut object, size, &rules.list);
    object.into()
}

/// The text of an object that was read, with some `named` rules too.
pub(in crate::board) fn extended(source: &str, size: usize, named: &[Rule]) -> Option<String> {
    let mut object = serde_json::from_str(source).ok()?;
    add(&mut object, size, named);
    Some(Value::Object(object).to_string())
}

fn add(object: &mut Map<String, Value>, size: usize, rules: &[Rule]) {
    let name =
        |&cell: &u8| format!("R{}C{}", usize::from(cell) / size + 1, usize::from(cell) % size + 1);
    for Rule { key, cells, value, .. } in rules {
        let own = object.entry(key.name()).or_insert(Value::Null);
        let mut entry = json!({"cells": Value::from_iter(cells.iter().map(name))});
        if *value > 0 {
            entry["value"] = value.to_string().into();
        }
        match own {
            _ if key.form() == Form::Flag => *own = true.into(),
            Value::Array(entries) => entries.push(entry),
            _ => *own = json!([entry]),
        }
    }
}
