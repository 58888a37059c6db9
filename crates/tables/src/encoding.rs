//! Bytes to text, whichever program saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::Error;

const SAMPLE_BYTES: usize = 64 * 1024;

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Excel workbook"),
    (b"%PDF-", "a PDF document"),
    (b"\x1F\x8B", "a compressed archive"),
    (b"\xFF\xFE\0\0", "UTF-32"),
    (b"\0\0\xFE\xFF", "UTF-32"),
];

/// Reporting tools save these under names that end in `.xls` or `.csv`.
const MARKUP: &[(&str, &str)] = &[
    ("<?xml", "an XML document"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
    ("<table", "a web page"),
    ("{\\rtf", "a rich text document"),
    ("{\"", "JSON"),
    ("[{", "JSON"),
];

pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The encoding's name, where it had to be inferred from the letters used.
    pub inferred: Option<&'static str>,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Error> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Error::NotText { kind });
    }
    let (unicode, mark_bytes) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => (Some(encoding), length),
        None => (unmarked_utf16(bytes).or_else(|| is_mostly_utf8(bytes).then_some(UTF_8)), 0),
    };
    let encoding = unicode.unwrap_or_else(|| legacy(bytes));
    let (text, broken) = encoding.decode_without_bom_handling(&bytes[mark_bytes..]);
    check_is_text(&text)?;
    if broken {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        return Err(Error::BrokenText { line, encoding: encoding.name() });
    }
    Ok(Decoded { text, inferred: unicode.is_none().then(|| encoding.name()) })
}

/// Separators, digits and line ends are ASCII, so in UTF-16 many bytes on one side of each pair are zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = || bytes.chunks_exact(2).take(SAMPLE_BYTES);
    let zeros = |side: usize| pairs().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count();
    [(UTF_16LE, 1), (UTF_16BE, 0)]
        .into_iter()
        .find(|&(_, side)| zeros(side) * 4 > pairs().len() && zeros(side) > zeros(1 - side) * 4)
        .map(|(encoding, _)| encoding)
}

/// A few stray bytes must not make every accent in a UTF-8 file read as some other encoding.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return true;
    }
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good > bad * 4
}

fn legacy(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let telling = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_ascii());
    let sample: Vec<u8> = telling.flatten().copied().take(SAMPLE_BYTES).collect();
    detector.feed(&sample, sample.len() < SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Deny)
}

fn check_is_text(text: &str) -> Result<(), Error> {
    let opening: String = text.chars().take(100).filter(|c| !c.is_whitespace()).collect::<String>().to_lowercase();
    if let Some((_, kind)) = MARKUP.iter().find(|(start, _)| opening.starts_with(start)) {
        return Err(Error::NotText { kind });
    }
    // Fixed-width exports pad text with NULs, so those count only when there is little else.
    let sample = || text.chars().take(SAMPLE_BYTES);
    let controls = sample().filter(|c| matches!(c, '\x01'..='\x08' | '\x0E'..='\x19' | '\x1C'..='\x1F')).count();
    let nuls = sample().filter(|&c| c == '\0').count();
    if controls * 50 > sample().count() || nuls * 2 > sample().count() {
        return Err(Error::NotText { kind: "binary data" });
    }
    Ok(())
}
