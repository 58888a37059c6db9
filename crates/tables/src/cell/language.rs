//! A language, by its tag or its name.

use seatline_core::Language;

const CODES: &str = "af am ar as az be bg bn bo bs ca cs cy da de el en es et eu fa fi fr ga gd gl gu ha he hi hr ht hu hy \
                     id ig is it ja jv ka kk km kn ko ku ky lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl nn no om pa \
                     pl ps pt qu ro ru rw sd si sk sl sm so sq sr sv sw ta te tg th ti tk tl tr uk ur uz vi xh yi yo zh zu";
const NAMES: [(&str, &str); 8] = [
    ("en", "english"),
    ("es", "spanish español espanol"),
    ("fr", "french français francais"),
    ("de", "german deutsch"),
    ("pt", "portuguese português portugues"),
    ("ja", "japanese 日本語"),
    ("zh", "chinese mandarin 中文 简体中文"),
    ("ar", "arabic العربية"),
];

/// Only the commoner codes of ISO 639-1 count, since any short word has the shape of a tag.
pub fn read(text: &str) -> Option<Language> {
    let name = text.trim().to_lowercase();
    let named = NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    named
        .map_or(text, |(tag, _)| tag)
        .parse()
        .ok()
        .filter(|language: &Language| CODES.split(' ').any(|code| code == language.base()))
}
