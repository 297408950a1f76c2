//! An f-puzzles object in a web address: its text, packed by lz-string.

const ADDRESS: &str = "https://f-puzzles.com/?load=";

/// Real links are a few thousand characters. Unpacking may square the length, so it is bounded
/// beforehand.
const LONGEST_LINK: usize = 32_000;
const LONGEST_OBJECT: usize = 1 << 20;

/// How the packed text of an object starts, if its first key is plain.
const OPENING: &str = "N4I";

pub(crate) fn is_link(text: &str) -> bool {
    let is_address =
        ["http", "f-puzzles.", "www.", "sudokupad."].iter().any(|it| text.starts_with(it));
    let is_known = || {
        ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "fpuz"]
            .iter()
            .any(|it| text.contains(it))
    };
    is_address && is_known()
        || text.len() > 40 && (text.starts_with(OPENING) || text.starts_with("fpuz"))
}

pub(in crate::board) fn from_link(link: &str) -> Result<String, String> {
    let escapes = [
        ("%2B", "+"),
        ("%2b", "+"),
        ("%20", "+"),
        (" ", "+"),
        ("%2F", "/"),
        ("%2f", "/"),
        ("%3D", "="),
        ("%3d", "="),
    ];
    let has_escapes = link.contains(['%', ' ']);
    let link = escapes
        .iter()
        .filter(|_| has_escapes)
        .fold(link.to_owned(), |link, (escape, sign)| link.replace(escape, sign));
    let data = ["load=", "fpuzzles", "fpuz"].iter().find_map(|it| Some(link.split_once(it)?.1));
    let data = Some(&*link).filter(|it| it.starts_with(OPENING)).or(data).ok_or(
        "this link holds no f-puzzles data: a short id needs SudokuPad's server, and its own formats are mostly drawings",
    )?;
    let data = data.split(['?', '&', '#']).next().unwrap_or(data);
    if data.len() > LONGEST_LINK {
        return Err(format!("the link is longer than the limit of {LONGEST_LINK} characters"));
    }
    let units = lz_str::decompress_from_base64(data).filter(|units| !units.is_empty());
    match units.ok_or("the link is damaged, or cut short")? {
        units if units.len() > LONGEST_OBJECT => {
            Err("the link unpacks to more than the limit of 1 MiB".into())
        }
        units => Ok(String::from_utf16_lossy(&units)),
    }
}

pub(in crate::board) fn to_link(object: &str) -> String {
    ADDRESS.to_owned() + &lz_str::compress_to_base64(object)
}
