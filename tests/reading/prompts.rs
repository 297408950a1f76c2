//! Puzzles inside prompts and chats.

use serde_json::json;

use super::*;

/// The puzzle and the solution of each record.
fn pairs(content: impl Into<Vec<u8>>) -> Vec<String> {
    let mut pairs = Vec::new();
    let result = Input::bytes("file", content).read(|entry| {
        pairs.push(entry.puzzle.unwrap().to_string());
        pairs.extend(entry.solution.map(|solution| solution.to_string()));
        ControlFlow::Continue(())
    });
    result.map(|()| pairs).unwrap()
}

#[test]
fn a_prompt_with_its_answer_beside_it() {
    let styles: [&dyn Fn(&str) -> String; 7] = [
        &|board| format!("Go.\nRow 1: {}", rows(board, " ").join("\nRow 2: ")),
        &|board| format!("Fill in this 9x9 grid with the digits 1-9: {board}\nThanks."),
        &|board| format!("Here it is: {}.", zeros(board)),
        &|board| format!("A ? is empty.\n{}\nAnswer:", grid(board, ",").replace('.', "?")),
        &|board| {
            format!(
                "Puzzle 7:\n```\n{}\n```\n1. Use each digit once",
                boxed(board, "|", "+---+---+")
            )
        },
        &|board| format!("<grid>{}</grid>", grid(&zeros(board), " ")),
        &|board| format!("Look at {} and say.", nested(board)),
    ];
    for style in styles {
        let (ask, reply) = (style(A), style(A_SOLVED));
        let turn = |role: &str, text: &str| json!({"role": role, "content": text});
        let records = [
            json!({"prompt": ask, "completion": reply}),
            json!({"instruction": ask, "input": "", "output": A_SOLVED}),
            json!({"input": [turn("system", &style(B)), turn("user", &ask)], "ideal": grid(A_SOLVED, ",")}),
            json!({"messages": [turn("user", &ask), turn("assistant", &format!("{}\nso\n{reply}", style(B)))]}),
            json!({"conversations": [{"from": "human", "value": ask}, {"from": "gpt", "value": reply}]}),
            json!({"text": format!("{ask}\nThe answer follows.\n{reply}")}),
        ];
        for record in records {
            for file in [format!("{record}\n{record}"), format!("{:#}", json!([record, record]))] {
                assert_eq!(pairs(&*file), [A, A_SOLVED, A, A_SOLVED], "{file}");
            }
        }
        let table = format!("prompt,answer\n\"{ask}\",{A_SOLVED}\n\"{}\",{B_SOLVED}", style(B));
        assert_eq!(pairs(&*table), [A, A_SOLVED, B, B_SOLVED], "{table}");
    }
}

#[test]
fn an_example_is_not_the_puzzle() {
    let prompt = |text: String| {
        format!("{}\n{}", json!({"prompt": format!("Solve {B}")}), json!({"prompt": text}))
    };
    reads(
        prompt(format!("For example, {B} gives {B_SOLVED} as its answer. Now solve {A}")),
        &[B, A],
    );
    reads(prompt(format!("Solve {A} or {B}")), &[B, "2: the record has several puzzles"]);
    reads(
        prompt(format!("As {B} gives {B_SOLVED} so solve {}", &A[1..])),
        &[B, "2: expected 81 cells, found 80"],
    );
    reads(
        json!({"puzzle": &A[1..], "prompt": format!("Like {B}")}).to_string(),
        &["1: expected 81"],
    );
    reads(json!({"p": A, "prompt": format!("Like {B}")}).to_string(), &[A]);
}

fn chat(turns: &[(&str, &str)]) -> serde_json::Value {
    turns.iter().map(|(role, content)| json!({"role": role, "content": content})).collect()
}

#[test]
fn a_reply_makes_no_puzzle_an_example() {
    let record = |ask: String, reply: String| {
        json!({"messages": chat(&[("user", &ask), ("assistant", &reply)])}).to_string()
    };
    reads(
        record(format!("Solve {A} and {B}"), format!("{A_SOLVED} and {B_SOLVED}")),
        &["1: the record has several puzzles"],
    );
    let example_last =
        record(format!("Solve {A} just as {B} gives {B_SOLVED} here"), A_SOLVED.into());
    assert_eq!(pairs(example_last), [A, A_SOLVED]);
    let shots = chat(&[("user", B), ("assistant", B_SOLVED), ("user", A), ("assistant", A_SOLVED)]);
    assert_eq!(pairs(json!({"messages": shots}).to_string()), [A, A_SOLVED]);
}

#[test]
fn an_unfinished_answer_is_not_the_puzzle_under_any_name() {
    let attempt = format!("{}{}", &A_SOLVED[..40], &A[40..]);
    for name in ["model_output", "generated_text", "parsed", "z"] {
        reads(json!({"prompt": format!("Solve {A}"), name: attempt}).to_string(), &[A]);
        reads(format!("{name},question\n{attempt},Solve {A}"), &[A]);
    }
}

#[test]
fn a_pair_of_preferences_is_one_record() {
    let [good, bad] = [A_SOLVED, B_SOLVED].map(|it| chat(&[("user", A), ("assistant", it)]));
    for record in [
        format!(r#"{{"chosen":{good},"rejected":{bad}}}"#),
        format!(r#"{{"rejected":{bad},"chosen":{good}}}"#),
    ] {
        assert_eq!(pairs(&*record), [A, A_SOLVED], "{record}");
    }
    let texts = json!({"prompt": format!("Solve {A}"), "rejected": B_SOLVED, "chosen": format!("It is {A_SOLVED}")});
    assert_eq!(pairs(texts.to_string()), [A, A_SOLVED]);
}

#[test]
fn a_reply_in_a_row_of_its_own_is_no_puzzle() {
    reads(format!("role,content\nuser,{A}\nassistant,{A_SOLVED}"), &[A, "3: this is a reply"]);
    reads(format!("name,role,puzzle\nBob,assistant,{A}"), &[A]);
}
