//! Which terms a misspelt word could be the beginning of.

const LETTERS_PER_EDIT: usize = 4;
const MOST_EDITS: usize = 2;

fn count_letters(word: &str) -> usize {
    word.chars().filter(|c| !c.is_numeric()).count()
}

/// Roughly which characters a word has, which rules out most terms without reading them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letters(u64);

impl Letters {
    pub fn of(word: &str) -> Self {
        let bit = |c: char| c.to_digit(36).unwrap_or(36 + u32::from(c) % 28);
        Self(word.chars().fold(0, |bits, c| bits | 1 << bit(c)))
    }
}

/// A word that may have letters added, dropped, changed or swapped. Its digits are taken as typed, because CS 102 is
/// no misspelling of CS 101.
pub(super) struct Typo {
    word: Vec<char>,
    letters: Letters,
    edits: usize,
}

impl Typo {
    /// `None` if the word is too short to guess at.
    pub fn new(word: &str) -> Option<Self> {
        let edits = (count_letters(word) / LETTERS_PER_EDIT).min(MOST_EDITS);
        (edits > 0).then(|| Self { word: word.chars().collect(), letters: Letters::of(word), edits })
    }

    pub fn could_mean(term: &str) -> bool {
        count_letters(term) >= LETTERS_PER_EDIT - 1
    }

    /// Each character that a term lacks takes an edit of its own.
    pub fn is_near(&self, term: Letters) -> bool {
        let without_one = |bits: u64| bits & bits.wrapping_sub(1);
        let lacking = without_one(self.letters.0 & !term.0);
        lacking == 0 || (self.edits > 1 && without_one(lacking) == 0)
    }

    pub fn begins(&self, term: &str) -> bool {
        begins(&self.word, term, self.edits)
    }
}

/// Tries each edit at the first difference. With two edits at most, that is 21 short comparisons at worst.
fn begins(mut word: &[char], mut term: &str, edits: usize) -> bool {
    while let [first, rest @ ..] = word
        && let Some(term_rest) = term.strip_prefix(*first)
    {
        (word, term) = (rest, term_rest);
    }
    let [typed, rest @ ..] = word else { return true };
    let Some(edits) = edits.checked_sub(1) else { return false };
    let is_letter = |c: char| !c.is_numeric();
    let past_letter = term.strip_prefix(is_letter);

    let dropped = || past_letter.is_some_and(|term| begins(word, term, edits));
    let added = || begins(rest, term, edits);
    let changed = || past_letter.is_some_and(|term| begins(rest, term, edits));
    let swapped = || match rest {
        [next, rest @ ..] if is_letter(*next) => {
            let term = term.strip_prefix(*next).and_then(|term| term.strip_prefix(*typed));
            term.is_some_and(|term| begins(rest, term, edits))
        }
        _ => false,
    };
    dropped() || (is_letter(*typed) && (added() || changed() || swapped()))
}
