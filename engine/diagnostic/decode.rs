//! Bytes as people save them, to plain text.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text in these bytes, or `None` if they aren't text.
pub(super) fn decode(bytes: Vec<u8>) -> Option<String> {
    if bytes.contains(&0) || bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return utf16(&bytes).filter(|text| !looks_binary(text));
    }
    match String::from_utf8(bytes) {
        Ok(text) => Some(text),
        Err(error) => Some(mixed(error.as_bytes())).filter(|text| !looks_binary(text)),
    }
}

fn utf16(bytes: &[u8]) -> Option<String> {
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (big_endian, marked) = match bytes {
        [0xFF, 0xFE, ..] => (false, true),
        [0xFE, 0xFF, ..] => (true, true),
        // The high byte of every ASCII character is zero.
        _ => (zeros(0) > zeros(1), false),
    };
    // A tool that knows only ASCII may have added the last line break.
    let bytes = bytes.strip_suffix(b"\n").filter(|rest| rest.len() % 2 == 0).unwrap_or(bytes);
    let encoding = if big_endian { UTF_16BE } else { UTF_16LE };
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    // In other text with a stray zero, one line break at most pairs up with it.
    let breaks = |bytes: &[u8]| bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    let has_lines = breaks(text.as_bytes()) * 2 > breaks(bytes);
    let mostly_ascii = text.bytes().filter(u8::is_ascii).count() * 4 >= bytes.len();
    (marked || has_lines || mostly_ascii).then(|| text.into_owned())
}

/// UTF-8 where the bytes are that, and Windows-1252 (which holds Latin-1) where they aren't.
fn mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

fn looks_binary(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    text.contains('\0') || controls > 1 && controls * 20 > text.len()
}

/// The text with `\n` for every line break, and without byte-order marks or a DOS end-of-file mark.
pub(super) fn normalise(mut text: String) -> String {
    // The second is a byte-order mark that was read as Latin-1 and saved again.
    for (from, to) in [("\u{FEFF}", ""), ("ï»¿", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    text.truncate(text.trim_end_matches('\u{1A}').len());
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Option<String> {
        decode(bytes.to_vec()).map(normalise)
    }

    #[test]
    fn utf16_is_read_in_both_orders_with_or_without_a_mark() {
        for text in ["ab\r\nä🐇", "\u{FEFF}ab\r\nä🐇"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(read(&bytes).as_deref(), Some("ab\nä🐇"));
            }
        }
    }

    #[test]
    fn latin1_may_be_mixed_with_utf8() {
        assert_eq!(read(b"\xEF\xBB\xBFgr\xFCn \xC3\xA4 \x93x\x94").as_deref(), Some("grün ä “x”"));
    }

    #[test]
    fn every_line_break_becomes_a_line_feed() {
        assert_eq!(read(b"a\r\nb\rc\r\r\nd\r\re\x1A").as_deref(), Some("a\nb\nc\nd\n\ne"));
    }

    #[test]
    fn binary_files_are_not_text() {
        assert_eq!(read(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x10"), None);
        assert_eq!(read(b"\xFF\xD8\xFF\x01\x02\x03\x04"), None);
        assert_eq!(read(&[0; 64]), None);
        assert_eq!(read(b"title: ab\nHMM H\n\0  M \n  HW\n"), None);
    }
}
