//! Compression, encodings, and files that are refused whole.

use super::*;

#[test]
fn any_line_ending_encoding_and_compression() {
    let files = [
        format!("quiz,é\n{A},1\n{B},2"),
        format!("{}\n\n{}\n", grid(A, " "), grid(B, " ")),
        format!("[\n{A:?},\n{B:?}]"),
    ];
    for (file, ending) in
        files.iter().flat_map(|file| ["\n", "\r\n", "\r", "\r\r\n"].map(|ending| (file, ending)))
    {
        let text = file.replace('\n', ending);
        let marked = format!("\u{feff}{text}");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let encodings = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
            text.into(),
        ];
        for bytes in encodings {
            let (front, back) = bytes.split_at(101);
            let wrapped = [
                gzip(&bytes),
                zstd(&bytes),
                [gzip(front), gzip(back)].concat(),
                [zstd(front), zstd(back)].concat(),
                gzip(zstd(&bytes)),
                bytes,
            ];
            wrapped.iter().for_each(|bytes| reads(bytes, &[A, B]));
        }
    }
}

#[test]
fn a_truncated_archive_is_an_error_wherever_it_ends() {
    for archive in [gzip(format!("{A}\n{B}\n")), zstd(format!("{A}\n{B}\n"))] {
        (4..archive.len()).for_each(|length| refuses(&archive[..length], "truncated"));
    }
}

#[test]
fn files_of_no_use_are_refused_by_name() {
    refuses("", "the input is empty");
    refuses(" \n\n", "the input is empty");
    refuses("# only a comment\nand a title", "no puzzle found");
    refuses(b"\x7fELF\x02\x01\x01\0\0\0\nmore\n", "binary");
    refuses(vec![0; 2 << 20], "binary");
    refuses(b"PAR1\x15\x04", "Parquet");
    refuses(b"7z\xbc\xaf\x27\x1c", "7-Zip");
    refuses(gzip([&[b'a'; 257][..], b"ustar\0", &[0; 300]].concat()), "tar");
    refuses("123456789".repeat(81), "729-character pencilmark");
    refuses("| 1345 2 6 | 8 139 1349 | 157 15 157 |\n".repeat(9), "pencilmark grid");
    refuses(format!(":0000:x:+{A}:::"), "HoDoKu");
}

#[test]
fn spreadsheet_damage_is_named_with_its_remedy() {
    for file in [
        "quiz,answer\n4.3E+78,8.64371E+80",
        "4,30021E+78;8,6E+80",
        "4.3e+78",
        "{\"puzzle\": 4.3e78}",
    ] {
        refuses(file, "scientific notation");
        refuses(file, "import the column as text");
    }
    refuses(format!("puzzle,rating\n{:0<81},3", &zeros(A)[..15]), "rounded");
    reads(
        &zeros(B)[2..],
        &["1: expected 81 cells, found 79; if the puzzle was stored as a number"],
    );
    refuses(format!("{},{B_SOLVED}", &zeros(B)[2..]), "lost its leading zeros");
    refuses(format!("quiz,answer\n{:0<81},{:0<81}", &zeros(A)[..15], &A_SOLVED[..15]), "rounded");
    reads(
        format!("{},{B_SOLVED}\n{},{A_SOLVED}", &zeros(B)[2..], zeros(A)),
        &["1: expected 81 cells, found 79: the puzzle was stored as a number", A],
    );
}
