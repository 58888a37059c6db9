//! GSM-7, in which a text holds more than twice as much as in any other alphabet.

use icu_normalizer::DecomposingNormalizerBorrowed;

const BASIC: &str = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./:;<=>?¡ÄÖÑÜ§¿äöñüà";
/// Each of these takes the room of two.
const EXTENDED: &str = "^{}\\[~]|€";

fn septets(character: char) -> Option<usize> {
    match character {
        _ if character.is_ascii_alphanumeric() || BASIC.contains(character) => Some(1),
        _ => EXTENDED.contains(character).then_some(2),
    }
}

fn stand_in(character: char) -> Option<char> {
    Some(match character {
        _ if septets(character).is_some() => character,
        '‘' | '’' | '‚' | '′' | '`' | '´' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '\u{2010}'..='\u{2015}' | '−' | '·' | '•' => '-',
        'ł' => 'l',
        'Ł' => 'L',
        'ı' => 'i',
        _ if character.is_whitespace() => ' ',
        _ => {
            let mut parts = DecomposingNormalizerBorrowed::new_nfd().normalize_iter([character].into_iter());
            parts.next().filter(char::is_ascii_alphabetic)?
        }
    })
}

/// Straightens quotes and drops the accents that GSM-7 lacks. A text that would still not fit it is left as written.
pub(crate) fn simplified(text: &str) -> String {
    text.replace('…', "...").chars().map(stand_in).collect::<Option<_>>().unwrap_or_else(|| text.to_owned())
}

/// What a text is charged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    pub is_gsm: bool,
    /// In the units of its alphabet.
    pub characters: usize,
    pub segments: usize,
}

impl Length {
    pub fn of(text: &str) -> Self {
        let gsm: Option<usize> = text.chars().map(septets).sum();
        let characters = gsm.unwrap_or_else(|| text.encode_utf16().count());
        // Each part of a longer text gives up some room to the header that joins them.
        let (alone, joined) = if gsm.is_some() { (160, 153) } else { (70, 67) };
        let segments = if characters <= alone { 1 } else { characters.div_ceil(joined) };
        Self { is_gsm: gsm.is_some(), characters, segments }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_are_counted_in_the_texts_alphabet() {
        for (unit, count, segments) in [
            ("a", 160, 1),
            ("é", 160, 1),
            ("a", 161, 2),
            ("a", 306, 2),
            ("a", 307, 3),
            ("€", 80, 1),
            ("€", 81, 2),
            ("ж", 70, 1),
            ("ж", 71, 2),
            ("ж", 135, 3),
            ("🙂", 36, 2),
        ] {
            assert_eq!(Length::of(&unit.repeat(count)).segments, segments, "{count} of {unit}");
        }
    }

    #[test]
    fn typography_is_simplified_only_where_that_makes_a_text_gsm() {
        assert_eq!(simplified("Zoë’s Café — “João”\u{a0}· Łódź…"), "Zoe's Café - \"Joao\" - Lodz...");
        assert_eq!(simplified("Zoë’s 寿司"), "Zoë’s 寿司");
    }
}
