//! Random texts for property tests.

use fastrand::Rng;

pub fn random_text(random: &mut Rng, pieces: &[&str]) -> String {
    (0..random.usize(0..12)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

pub fn random_bytes(random: &mut Rng) -> Vec<u8> {
    let telling = b"\xFF\xFE\xEF\xBB\xBF\xD8\0\0\r\n\n  \t\x1A1.e-aA";
    (0..random.usize(0..14)).map(|_| telling[random.usize(..telling.len())]).collect()
}

/// The same text with some line ending, encoding and byte-order mark.
pub fn saved_another_way(random: &mut Rng, text: &str) -> Vec<u8> {
    let text = text.replace('\n', ["\n", "\r\n", "\r", "\r\r\n"][random.usize(..4)]);
    let marked = format!("\u{feff}{text}");
    match random.u8(..4) {
        0 => text.into_bytes(),
        1 => marked.into_bytes(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}
