//! The forms in which text is compared and sorted.

use icu_normalizer::DecomposingNormalizerBorrowed;

/// In lower case and without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in DecomposingNormalizerBorrowed::new_nfd().normalize(text).chars().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36f}' => {}
            // Unicode does not take these apart, though people do when they type.
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ł' => folded.push('l'),
            'ø' => folded.push('o'),
            '‘' | '’' | 'ʼ' => folded.push('\''),
            'ς' => folded.push('σ'),
            _ => folded.push(letter),
        }
    }
    folded
}

/// Without spaces or punctuation, `cs101` is `cs 101` and `cs-101`.
pub(super) fn squeeze(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The stretches of letters and of digits: `math 20a` has `math`, `20` and `a`.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_number = text.chars().next()?.is_ascii_digit();
        let end = text.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number);
        let (run, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        Some(run)
    })
}

/// Whatever someone might take for a word: `o'brien` is also `obrien` and `brien`, and `cs101a` is also `101a`.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split(|c: char| !c.is_alphanumeric());
    let numbers = parts.clone().map(|part| part.trim_start_matches(char::is_alphabetic));
    text.split_whitespace().chain(parts).chain(numbers).map(squeeze)
}

/// A key that sorts numbers by their value, and ahead of letters.
pub(super) fn natural_key(text: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for mut run in runs(&fold(text)) {
        if run.starts_with(|c: char| c.is_ascii_digit()) {
            run = run.trim_start_matches('0');
            key.extend([0, u8::try_from(run.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(run.bytes());
    }
    key
}
