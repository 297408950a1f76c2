//! zip, xz and bzip2, and the rarer forms of gzip and zstd.

use super::*;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, content) in files {
        let file = archive.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer =
            config.wrap(flate2::write::DeflateEncoder::new(&mut entry, Default::default()));
        writer.write_all(content).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn bzip2(text: &str) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_zip_with_one_file_of_data() {
    let (a, other) = (A.as_bytes(), &b"\0\x05 words"[..]);
    reads(zip(&[("a.txt", a)]), &[A]);
    reads(
        zip(&[
            ("README.md", other),
            ("d/a.gz", &gzip(A)),
            ("__MACOSX/d/._a.gz", other),
            ("d/.DS_Store", other),
        ]),
        &[A],
    );
    refuses(zip(&[]), "holds no file");
    refuses(zip(&[("[Content_Types].xml", other), ("xl/workbook.xml", other)]), "workbook");
    refuses(gzip(zip(&[("a.txt", a)])), "cannot come through a pipe");
    let piped = Input::reader("pipe", std::io::Cursor::new(zip(&[("a.txt", a)])));
    assert!(entries(piped).unwrap_err().to_string().contains("cannot come through a pipe"));
}

#[test]
fn a_member_is_chosen_by_name() {
    let archive =
        || Input::bytes("z", zip(&[("set/train.csv", A.as_bytes()), ("test.csv", B.as_bytes())]));
    for (name, puzzle) in [("set/train.csv", A), ("train.csv", A), ("test.csv", B)] {
        assert_eq!(entries(archive().member(name)).unwrap(), [puzzle]);
    }
    for input in [archive(), archive().member("dev.csv")] {
        let error = entries(input).unwrap_err();
        assert!(error.to_string().contains(r#""set/train.csv", "test.csv""#), "{error}");
        assert_eq!(remedy(&error), Some(Remedy::ChooseMember));
    }
}

#[test]
fn no_damage_to_a_zip_changes_a_puzzle_silently() {
    let archive = zip(&[("a.txt", format!("{A}\n{B}\n").as_bytes())]);
    for at in 4..archive.len() {
        refuses(&archive[..at], "truncated");
        let mut damaged = archive.clone();
        damaged[at] ^= 0x55;
        let result = entries(Input::bytes("z", damaged));
        assert!(result.as_ref().map_or(true, |records| *records == [A, B]), "{at}: {result:?}");
    }
    let index = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for size in [index + 20, index + 24] {
        let mut absurd = archive.clone();
        absurd[size + 3] = 0x7f;
        refuses(absurd, "claims a size");
    }
}

#[test]
fn xz_and_bzip2_whole_and_truncated() {
    let puzzle = "1.3...7..".repeat(9);
    // Two lines of that puzzle, as Python's `lzma` packs them.
    let xz =
        b"\xfd\x37\x7a\x58\x5a\x00\x00\x04\xe6\xd6\xb4\x46\x02\x00\x21\x01\x16\x00\x00\x00\x74\x2f\
        \xe5\xa3\xe0\x00\xa3\x00\x14\x5d\x00\x18\x8b\x82\xcb\x6f\x96\x3c\x85\x11\x5e\xb0\xb3\x5a\
        \x82\x63\xd6\x01\x4b\xc7\x40\x00\xe9\xc2\x71\x27\x32\xcc\xd4\x64\x00\x01\x30\xa4\x01\x00\
        \x00\x00\x43\x8d\x34\xfa\xb1\xc4\x67\xfb\x02\x00\x00\x00\x00\x04\x59\x5a";
    for archive in [xz.to_vec(), bzip2(&format!("{puzzle}\n{puzzle}\n"))] {
        reads(&archive, &[puzzle.as_str(); 2]);
        reads(archive.repeat(2), &[puzzle.as_str(); 4]);
        (6..archive.len()).for_each(|length| refuses(&archive[..length], "truncated"));
    }
}

#[test]
fn padded_archives_and_zstd_with_a_long_window() {
    reads([bzip2(A), vec![0; 700]].concat(), &[A]);
    reads([gzip(format!("{A}\n")), vec![0; 700], gzip(B), vec![0; 100_000]].concat(), &[A, B]);
    refuses([&gzip(A)[..], b"\0\0 and then something else"].concat(), "damaged");
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(A.as_bytes()).unwrap();
    let mut frame = encoder.finish().unwrap();
    // The window's descriptor, as `zstd --long=31` writes it for a pipe.
    frame[5] = (31 - 10) << 3;
    reads(frame, &[A]);
}

#[test]
fn a_member_that_only_begins_like_a_licence_is_data() {
    let (a, b) = (A.as_bytes(), B.as_bytes());
    reads(zip(&[("LICENSE.txt", b"Free."), ("licensed_puzzles.txt", a)]), &[A]);
    for name in ["licensed_puzzles.txt", "readme_examples.csv"] {
        refuses(zip(&[(name, a), ("more.txt", b)]), name);
    }
}

#[test]
fn a_damaged_array_is_not_left_out_of_its_archive() {
    let mut array = Vec::new();
    let job = Job::convert([Input::bytes("file", format!("{A}\n{B}"))]).format(Format::Npy);
    job.run(Output::Stream(&mut array), |_| {}).unwrap();
    reads(zip(&[("train.npy", &array)]), &[A, B]);
    for damaged in [&array[..array.len() - 1], &array[..20], &array[1..]] {
        refuses(zip(&[("train.npy", &array), ("test.npy", damaged)]), "test");
    }
}

/// Reading starts as a stream, and the workers then take whole frames.
#[test]
fn the_frames_of_a_zstd_file_give_each_line_once() {
    let text = format!("{A}\n{B}\n{A}\n").repeat(20_000);
    for frame_bytes in [10_007, 82 * 1000, 700_001] {
        let frames =
            text.as_bytes().chunks(frame_bytes).map(|it| zstd::bulk::compress(it, 1).unwrap());
        let sandbox =
            crate::support::command::Sandbox::with("a.zst", Vec::from_iter(frames).concat());
        for threads in [1, 3] {
            assert!(
                sandbox.run(&format!("convert a.zst -j {threads}")).stdout == text,
                "{frame_bytes}"
            );
        }
    }
}
