//! A file's bytes as text, a piece at a time.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding};

use crate::error::Error;
use crate::table::Source;

const PIECE_BYTES: u64 = 256 << 10;

/// How files that are not tables of text begin. Reporting tools save the last few under names that end in `.csv`.
const OTHER_KINDS: &[(&[u8], &str)] = &[
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Excel workbook"),
    (b"%PDF-", "a PDF document"),
    (b"\x1F\x8B", "a compressed archive"),
    (b"<?xml", "an XML document"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"<table", "a web page"),
    (b"{\\rtf", "a rich text document"),
    (b"{\"", "JSON"),
    (b"[{", "JSON"),
];

pub(crate) struct Text<'a> {
    file: &'a mut dyn Source,
    decoder: Decoder,
    lines: usize,
    pub has_ended: bool,
}

impl<'a> Text<'a> {
    /// Gives the first piece with it.
    pub fn open(file: &'a mut dyn Source) -> Result<(Self, String), Error> {
        refuse_other_kinds(&piece(file)?)?;
        file.rewind()?;
        let decoder = encoding_of(file)?.new_decoder();
        file.rewind()?;
        let (mut text, mut opening) = (Self { file, decoder, lines: 0, has_ended: false }, String::new());
        text.read_on(&mut opening)?;
        refuse_other_kinds(opening.as_bytes())?;
        // Fixed-width exports pad text with NULs, so those count only when there are very many.
        let count = |test: fn(&u8) -> bool| opening.bytes().filter(test).count();
        if count(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)) * 50 > opening.len()
            || count(|byte| *byte == 0) * 3 > opening.len()
        {
            return Err(Error::NotText { kind: "binary data, or UTF-16 without its byte-order mark" });
        }
        Ok((text, opening))
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.decoder.encoding()
    }

    /// Adds the next piece to `text`.
    pub fn read_on(&mut self, text: &mut String) -> Result<(), Error> {
        let (bytes, known) = (piece(self.file)?, text.len());
        self.has_ended = (bytes.len() as u64) < PIECE_BYTES;
        text.reserve(self.decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or_default());
        let (result, _) = self.decoder.decode_to_string_without_replacement(&bytes, text, self.has_ended);
        self.lines += text[known..].matches('\n').count();
        if result != DecoderResult::InputEmpty {
            return Err(Error::BrokenText { line: self.lines + 1, encoding: self.encoding().name() });
        }
        Ok(())
    }
}

fn piece(file: &mut dyn Source) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(PIECE_BYTES as usize);
    file.take(PIECE_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

/// The detector is slow once it has met a letter beyond ASCII, and has enough soon after.
fn encoding_of(file: &mut dyn Source) -> std::io::Result<&'static Encoding> {
    let (mut detector, mut telling_pieces) = (EncodingDetector::new(Iso2022JpDetection::Deny), 0);
    while telling_pieces < 2 {
        let bytes = piece(file)?;
        telling_pieces += usize::from(detector.feed(&bytes, bytes.is_empty()));
        if bytes.is_empty() {
            break;
        }
    }
    Ok(detector.guess(None, Utf8Detection::Allow))
}

fn refuse_other_kinds(opening: &[u8]) -> Result<(), Error> {
    let start: Vec<_> = opening.iter().take(100).copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let is_it = |signature: &[u8]| start.get(..signature.len()).is_some_and(|it| it.eq_ignore_ascii_case(signature));
    OTHER_KINDS.iter().find(|(signature, _)| is_it(signature)).map_or(Ok(()), |(_, kind)| Err(Error::NotText { kind }))
}
