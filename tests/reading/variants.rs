//! Killer, jigsaw and other puzzles that must not be solved as classic ones.

use super::*;

const REGIONS: &str =
    "111222333111222333111222333445556664445556664445556664788899977788899977788899977";
const BOXES: &str =
    "111222333111222333111222333444555666444555666444555666777888999777888999777888999";

#[test]
fn a_record_with_further_rules_is_refused_by_its_kind() {
    let cages = r#"[{"cells":[[0,0],[0,1]],"sum":8}]"#;
    for (rules, kind) in [
        (format!("\"cages\":{cages}"), "killer"),
        (format!("\"rules\":{{\"killerCages\":{cages}}}"), "killer"),
        ("\"type\":\"Killer Sudoku\"".into(), "killer"),
        (format!("\"regions\":{:?}", REGIONS.replace('1', "a")), "jigsaw"),
        (format!("\"z\":{}", nested(REGIONS)), "jigsaw"),
        (r#""constraints":[{"type":"cage","sum":3}]"#.into(), "killer"),
        (r#""killercage":[{"cells":["R1C1"]}]"#.into(), "killer"),
        ("\"diagonal\":true".into(), "diagonal"),
    ] {
        let record = format!("{{\"puzzle\":{A:?},{rules}}}");
        refuses(&record, kind);
        refuses(format!("[\n{record}]"), kind);
        reads(format!("{{\"puzzle\":{B:?}}}\n{record}"), &[B, &format!("2: this is a {kind}")]);
    }
    refuses(format!("{{\"variant\":\"killer\",\"puzzles\":[{A:?}]}}"), "killer");
    refuses(
        format!(r#"{{"puzzle":{{"0":{A:?},"1":{B:?}}},"variant":{{"0":"killer"}}}}"#),
        "killer",
    );
    refuses(format!("{A} {REGIONS}"), "jigsaw");
    refuses(format!("{A},{}", REGIONS.replace('9', "0")), "jigsaw");
    reads(format!("puzzle,cages\n{A},\"8:r1c1,r1c2\"\n{B},"), &["2: this is a killer", B]);
}

#[test]
fn fields_that_add_no_rule_are_only_fields() {
    let boxes = format!("\"regions\":{}", nested(BOXES));
    for field in [
        "\"cages\":[]",
        "\"cages\":0",
        "\"cages\":null",
        "\"region\":\"South East Asia\"",
        "\"type\":\"classic\"",
        "\"diagonal\":false",
        r#""constraints":["row","column","box"]"#,
        r#""rules":[{"diagonal":false,"axis":"x"}]"#,
        &boxes,
    ] {
        reads(format!("{{\"puzzle\":{A:?},{field}}}"), &[A]);
    }
}
