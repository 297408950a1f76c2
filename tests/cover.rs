//! Exact cover against brute force and published counts, in the library and in its three commands.

use std::collections::BTreeSet;

use crate::support::puzzles::seeded;
use gridmill::cover::{Entry, Matrix, MatrixError, Pentominoes, Problem, Queens};
use proptest::prelude::*;

const PRIMARY: usize = 5;

/// Items, with a color for some of those from `PRIMARY` up.
type Options = Vec<Vec<(usize, Option<u32>)>>;

fn options() -> impl Strategy<Value = Options> {
    let option =
        prop::collection::btree_map(0..PRIMARY + 3, prop::option::weighted(0.8, 0..2u32), 0..5);
    let colored = |(item, color): (usize, Option<u32>)| (item, color.filter(|_| item >= PRIMARY));
    let option = option.prop_map(move |items| items.into_iter().map(colored).collect::<Vec<_>>());
    prop::collection::vec(option.prop_shuffle(), 0..24)
}

/// Tries every set of options that do not clash.
fn brute_force(options: &Options) -> BTreeSet<Vec<usize>> {
    let clash = |a: usize, b: usize| {
        let differ = |x: &(_, Option<_>), y: &(_, _)| x.0 == y.0 && (x.1.is_none() || x.1 != y.1);
        options[a].iter().any(|x| options[b].iter().any(|y| differ(x, y)))
    };
    let primaries = |option: &usize| options[*option].iter().filter(|x| x.0 < PRIMARY).count();
    let mut sets = vec![Vec::new()];
    for new in (0..options.len()).filter(|option| primaries(option) > 0) {
        let fitting = sets.iter().filter(|set| set.iter().all(|&old| !clash(old, new)));
        sets.extend(fitting.map(|set| [set, &[new][..]].concat()).collect::<Vec<_>>());
    }
    sets.into_iter().filter(|set| set.iter().map(primaries).sum::<usize>() == PRIMARY).collect()
}

fn build(options: &Options) -> Matrix<()> {
    let mut matrix = Matrix::new();
    let add =
        |item| if item < PRIMARY { matrix.add_primary(item) } else { matrix.add_secondary(item) };
    let items: Vec<_> = (0..PRIMARY + 3).map(add).collect();
    for option in options {
        let entry = |&(item, color): &(usize, Option<u32>)| {
            color.map_or(items[item].into(), |color| items[item].colored(color))
        };
        matrix.add_option((), option.iter().map(entry)).unwrap();
    }
    matrix
}

/// Adds too many items for bitmasks, and a last option that covers them.
fn widen<T: Default>(mut matrix: Matrix<T>) -> Matrix<T> {
    let padding: Vec<_> = (0..1100).map(|item| matrix.add_primary(item)).collect();
    matrix.add_option(T::default(), padding).unwrap();
    matrix
}

fn without_last(mut cover: Vec<usize>) -> Vec<usize> {
    cover.pop();
    cover
}

fn count_on<T: Sync>(threads: usize, matrix: &Matrix<T>) -> u64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| matrix.count_covers())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn masks_and_links_agree_with_brute_force(options in options()) {
        let (expected, matrix) = (brute_force(&options), build(&options));
        let covers: Vec<_> = matrix.covers().collect();
        prop_assert_eq!(matrix.count_covers(), expected.len() as u64);
        prop_assert_eq!(covers.len(), expected.len());
        prop_assert_eq!(BTreeSet::from_iter(covers.clone()), expected);
        prop_assert_eq!(widen(matrix).covers().map(without_last).collect::<Vec<_>>(), covers);
    }
}

/// Binary de Bruijn cycles of order 5, in each of their 32 rotations: there are 2^16.
/// A thousand options with colors make the masks narrow their sheets.
fn de_bruijn() -> Matrix<()> {
    let mut matrix = Matrix::new();
    let [places, words]: [Vec<_>; 2] =
        [0; 2].map(|_| (0..32).map(|n| matrix.add_primary(n)).collect());
    let bits: Vec<_> = (0..32).map(|bit| matrix.add_secondary(bit)).collect();
    for (place, word) in (0..32).flat_map(|place| (0..32).map(move |word| (place, word))) {
        let spelling = (0..5).map(|bit| bits[(place + bit) % 32].colored(word as u32 >> bit & 1));
        matrix
            .add_option((), spelling.chain([places[place], words[word]].map(Entry::from)))
            .unwrap();
    }
    matrix
}

#[test]
fn a_large_problem_with_colors_has_its_published_count() {
    let (narrow, wide) = (de_bruijn(), widen(de_bruijn()));
    assert_eq!(count_on(3, &narrow), 1 << 16);
    assert!(narrow.covers().take(2000).eq(wide.covers().take(2000).map(without_last)));
}

#[test]
fn queens_have_their_published_counts_on_any_number_of_threads() {
    for (size, count) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680]) {
        let matrix = Queens::new(size).unwrap().matrix().unwrap();
        for matrix in [widen(matrix.clone()), matrix] {
            assert_eq!([1, 2, 16].map(|threads| count_on(threads, &matrix)), [count; 3]);
        }
    }
    assert_eq!((Queens::new(0), Queens::new(Queens::MAX_SIZE + 1)), (None, None));
}

#[test]
fn a_board_of_any_size_gets_its_queens() {
    for size in (4..40).chain(200..206) {
        let columns = Queens::new(size).unwrap().solutions().unwrap().next().unwrap();
        let lines: [fn(usize, usize) -> usize; 3] = [|_, c| c, |r, c| r + c, usize::wrapping_sub];
        for line in lines {
            let taken: BTreeSet<_> = (0..size).map(|row| line(row, columns[row])).collect();
            assert_eq!(taken.len(), size);
        }
    }
}

#[test]
fn pentominoes_have_their_published_counts() {
    let published =
        [(3, 20, 2), (20, 3, 2), (4, 15, 368), (12, 5, 1010), (6, 10, 2339), (8, 8, 65)];
    for (rows, columns, count) in published {
        assert_eq!(
            Pentominoes::new(rows, columns).unwrap().matrix().unwrap().count_covers(),
            count
        );
    }
    assert_eq!(Pentominoes::new(2, 30), None);
}

#[test]
fn the_images_of_distinct_tilings_are_all_different() {
    let board = Pentominoes::new(8, 8).unwrap();
    let tilings: Vec<_> = board.solutions().unwrap().collect();
    let images: BTreeSet<_> =
        tilings.iter().flat_map(|t| t.images()).map(|t| t.to_string()).collect();
    assert_eq!(images.len(), 520);
    for image in images {
        assert!("FILNPTUVWXYZ".chars().all(|piece| image.matches(piece).count() == 5), "{image}");
        assert!(image.lines().skip(3).take(2).all(|row| &row[3..5] == ".."), "{image}");
    }
    assert_eq!((tilings[0].piece(3, 4), tilings[0].piece(0, 8)), (None, None));
}

#[test]
fn a_deep_problem_needs_no_deep_stack() {
    let (mut matrix, depth) = (Matrix::new(), 200_000);
    for item in 0..depth {
        let item = matrix.add_primary(item);
        (0..2).for_each(|_| _ = matrix.add_option((), [item]).unwrap());
    }
    assert_eq!(matrix.covers().nth(2).unwrap().len(), depth);
    assert!(matrix.count_covers_while(|count| count < 1000).is_break());
}

#[test]
fn a_refused_option_leaves_no_trace() {
    let (mut matrix, mut other) = (Matrix::new(), Matrix::<()>::new());
    assert_eq!(matrix.covers().collect::<Vec<_>>(), [[]; 1] as [[usize; 0]; 1]);
    let (a, foreign) = (matrix.add_primary("a"), ["x", "y"].map(|name| other.add_primary(name))[1]);
    assert_eq!(matrix.add_option(0, [a, a]), Err(MatrixError::RepeatedItem("a".into())));
    assert_eq!(matrix.add_option(1, [a.colored(0)]), Err(MatrixError::ColoredPrimary("a".into())));
    assert_eq!(matrix.add_option(2, [a, foreign]), Err(MatrixError::ForeignItem));
    assert_eq!(matrix.add_option(3, [a]), Ok(0));
    assert_eq!((matrix.choices(), matrix.count_covers()), (&[3][..], 1));
}

#[test]
fn each_flaw_in_a_text_has_its_line_and_reason() {
    let cases = [
        ("", 1, "ends before any line of items"),
        ("| a\n\n| b\n", 3, "ends before any line of items"),
        ("| note\na b a\n", 2, "item \"a\" is repeated in the line of items"),
        ("a | b | c\n", 1, "a second `|`"),
        ("\x1b[32ma b\n", 1, "a control character"),
        ("a|b\n", 1, "needs spaces around it"),
        ("1:2|a b\n", 1, "multiplicities are not supported"),
        ("a b\ra\rb\r", 1, "carriage return"),
        ("a b\r\n\r\na\r\nb c", 4, "unknown item \"c\"; the items are named on line 1"),
        ("a b\nb a b\n", 2, "item \"b\" is repeated in this option"),
        ("a | x\na x:1 x:1\n", 2, "item \"x\" is repeated in this option"),
        ("a | x\na:1\n", 2, "only a secondary item can have a color"),
        ("a | x\na x:\n", 2, "no color"),
        ("a | x\na x:1:2\n", 2, "more than one color"),
        ("a b\na | b\n", 2, "a comment needs a line of its own"),
    ];
    for (text, line, reason) in cases {
        let error = Matrix::from_dlx(text, |_, _| {}).unwrap_err();
        assert!(error.line == line && error.reason.contains(reason), "{text:?}: {error}");
    }
}

#[cfg(all(feature = "cli", unix))]
mod commands {
    use std::io::{BufRead, BufReader};

    use crate::support::command::{Finished, Sandbox, signal, wait_until};

    /// Options 2 and 4 are equal.
    const TWINS: &str = "| twins\nA B C\nA\nB C\nA B\nB C\nC\n";
    const TWINS_COVERS: &str = "1 2\n1 4\n3 5\n";

    #[test]
    fn cover_lists_and_counts() {
        let sandbox = Sandbox::with("twins.dlx", TWINS);
        let stdout =
            |flags: &str| sandbox.run(&format!("cover twins.dlx {flags}")).expect(0, &[]).stdout;
        assert_eq!(
            sandbox.feed("cover", TWINS).expect(0, &["3 solutions in"]).stdout,
            TWINS_COVERS
        );
        assert_eq!(stdout("--first"), "1 2\n");
        assert_eq!(stdout("--items --limit 2"), "1: A\n2: B C\n\n1: A\n4: B C\n");
        assert_eq!(stdout("--count"), "3\n");
        assert_eq!(stdout("--count --limit 2"), "2+\n");
        assert_eq!(stdout("--count --limit 4 --stats stats.json"), "3\n");
        assert_eq!(sandbox.json("stats.json")["solutions"], 3);
        let none = sandbox.feed("cover - -q", "a b\na\n").expect(0, &[]);
        assert_eq!((none.stdout, none.stderr), (String::new(), String::new()));
    }

    #[test]
    fn cover_reads_text_as_it_is_saved() {
        let utf16 = format!("\u{feff}{TWINS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 =
            TWINS.bytes().map(|byte| if byte == b'A' || byte == b'B' { byte + 0x80 } else { byte });
        let texts = [
            TWINS.replace('\n', "\r\n").trim_end().into(),
            TWINS.replace('\n', "\r"),
            format!("\u{feff}{}", TWINS.replace(' ', "\t ").replace('\n', " \n\n ")),
            TWINS.replace('A', &"long".repeat(5000)).replace('B', &"long".repeat(5001)),
        ];
        for text in texts.map(String::into_bytes).into_iter().chain([utf16, latin1.collect()]) {
            assert_eq!(Sandbox::new().feed("cover", text).expect(0, &[]).stdout, TWINS_COVERS);
        }
        let run = Sandbox::new().feed("cover --items --encoding latin1", b"caf\xe9\ncaf\xe9\n");
        assert_eq!(run.expect(0, &[]).stdout, "1: café\n");
    }

    #[test]
    fn faults_name_the_file_and_the_line() {
        let sandbox = Sandbox::with("bad.dlx", "a b\na\nc\n");
        sandbox.run("cover bad.dlx -o out.txt").expect(2, &["bad.dlx:3: unknown item \"c\""]);
        sandbox.run("cover bad.dlx -o bad.dlx").expect(2, &["would overwrite an input"]);
        sandbox.run("cover missing.dlx").expect(2, &["missing.dlx: No such file"]);
        sandbox.run("cover /dev/zero").expect(2, &["binary data"]);
        sandbox.run("queens 4 -o no/such.txt").expect(2, &["cannot write"]);
        sandbox.run("queens 1001").expect(2, &["from 1 to 1000"]);
        sandbox.run("pentomino 7x9").expect(2, &["expected 3x20"]);
        assert_eq!(sandbox.files(), ["bad.dlx"]);
        let run =
            sandbox.feed("cover", "a | x\nx\na\n").expect(0, &["<stdin>:2: this option has no"]);
        assert_eq!(run.stdout, "2\n");
    }

    #[test]
    fn compressed_files_are_written_and_read() {
        let sandbox = Sandbox::with("twins.dlx", TWINS);
        let script = "gzip twins.dlx && gridmill cover twins.dlx.gz -o out.gz && gzip -dc out.gz";
        assert_eq!(sandbox.shell(script).expect(0, &[]).stdout, TWINS_COVERS);
        sandbox.run("cover twins.dlx.gz -o out.zst").expect(0, &[]);
        assert_eq!(
            zstd::decode_all(&sandbox.read("out.zst")[..]).unwrap(),
            TWINS_COVERS.as_bytes()
        );
        let packed = zstd::encode_all(TWINS.as_bytes(), 1).unwrap();
        assert_eq!(sandbox.feed("cover", &packed).stdout, TWINS_COVERS);
        sandbox.feed("cover", &packed[..packed.len() - 3]).expect(2, &["<stdin>"]);
    }

    #[test]
    fn queens_and_pentominoes_are_drawn() {
        let stdout = |arguments| Sandbox::new().run(arguments).expect(0, &[]).stdout;
        assert_eq!(stdout("queens 4"), ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
        assert_eq!(stdout("queens 8 --count"), "92\n");
        assert_eq!(stdout("pentomino 20x3 --count"), "2\n");
        assert_eq!(stdout("pentomino 3x20 --count --all"), "8\n");
        assert_eq!(stdout("pentomino 20x3 --all --limit 5").lines().count(), 5 * 21 - 1);
        let published = "UUXIIIIINNNFTWYYYYZV\nUXXXPPLNNFFFTWWYZZZV\nUUXPPPLLLLFTTTWWZVVV\n";
        assert!(stdout("pentomino 3x20 --all").contains(published));
    }

    #[test]
    fn a_closed_pipe_ends_quietly() {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("queens 30").spawn().unwrap();
        assert_eq!(
            BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().len(),
            30
        );
        assert_eq!(Finished::from(child.wait_with_output().unwrap()).expect(0, &[]).stderr, "");
    }

    #[test]
    fn an_interrupted_search_leaves_the_old_file() {
        for flags in ["--count", ""] {
            let sandbox = Sandbox::with("out.txt", "old");
            let child = sandbox.command(&format!("queens 30 {flags} -o out.txt")).spawn().unwrap();
            wait_until(|| sandbox.path("out.txt.partial").exists());
            signal(&child, "INT");
            Finished::from(child.wait_with_output().unwrap())
                .expect(130, &["so far", "interrupted"]);
            assert_eq!(
                (sandbox.files(), sandbox.text("out.txt")),
                (vec!["out.txt".into()], "old".into())
            );
        }
    }
}
