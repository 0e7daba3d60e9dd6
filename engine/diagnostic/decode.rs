//! Decodes a file's bytes to text, and evens out the ways in which editors save line breaks.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text in these bytes: UTF-16 if they start with its byte-order mark, or else UTF-8, Windows-1252
/// or a mixture of the two. `None` if the text has a zero in it, as binary files do.
pub(super) fn decode(bytes: Vec<u8>) -> Option<String> {
    let text = match Encoding::for_bom(&bytes) {
        Some((utf16, _)) if utf16 != UTF_8 => utf16.decode_without_bom_handling(&bytes).0.into_owned(),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| mixed(error.as_bytes())),
    };
    (!text.contains('\0')).then_some(text)
}

/// UTF-8 where the bytes are that, and Windows-1252 (which holds Latin-1) where they aren't.
/// Appending a solution's arrows to a Latin-1 board file makes such a mixture.
fn mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

/// How a text was saved, so that it can be saved that way again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SavedStyle {
    has_byte_order_mark: bool,
    has_carriage_returns: bool,
}

impl SavedStyle {
    pub(super) fn of(text: &str) -> Self {
        Self {
            has_byte_order_mark: text.starts_with('\u{FEFF}'),
            has_carriage_returns: text.contains("\r\n"),
        }
    }

    /// A text with `\n` for its line ends, as it is to be saved.
    pub fn apply(self, text: &str) -> String {
        let mark = if self.has_byte_order_mark { "\u{FEFF}" } else { "" };
        [mark, &text.replace('\n', if self.has_carriage_returns { "\r\n" } else { "\n" })].concat()
    }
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
    fn utf16_is_known_by_its_mark_in_both_orders() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "\u{FEFF}ab\r\nä🐇".encode_utf16().flat_map(order).collect();
            assert_eq!(read(&bytes).as_deref(), Some("ab\nä🐇"));
            assert_eq!(read(&bytes[2..]), None);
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
    fn a_text_can_be_saved_in_the_style_of_another() {
        let like = |bytes: &[u8]| SavedStyle::of(&decode(bytes.to_vec()).unwrap()).apply("a\nb\n");
        assert_eq!(like(b"x\ny"), "a\nb\n");
        assert_eq!(like(b"x\r\ny"), "a\r\nb\r\n");
        assert_eq!(like(b"\xEF\xBB\xBFx\ny"), "\u{FEFF}a\nb\n");
        assert_eq!(like(b"\xFE\xFF\0x\0\r\0\n"), "\u{FEFF}a\r\nb\r\n");
    }

    #[test]
    fn binary_files_are_not_text() {
        assert_eq!(read(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x10"), None);
        assert_eq!(read(&[0; 64]), None);
        assert_eq!(read(b"title: ab\nHMM H\n\0  M \n  HW\n"), None);
    }
}
