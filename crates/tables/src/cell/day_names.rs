//! Days of the week in languages other than English: `Lunes y Jueves`, `Mo, Mi`, `Seg/Qua`, `月水金`.

use super::is_among;

/// Monday first. A day may be written as any of its words, or as two or more letters that begin only its own.
#[rustfmt::skip]
pub const LANGUAGES: &[[&str; 7]] = &[
    ["lunes", "martes", "miércoles miercoles", "jueves", "viernes", "sábado sabado", "domingo"],
    ["l", "m", "x", "j", "v", "s", "d"],
    ["lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"],
    ["montags", "dienstags", "mittwochs", "donnerstags", "freitags", "samstags", "sonntags"],
    ["segunda 2ª", "terça terca 3ª", "quarta 4ª", "quinta 5ª", "sexta 6ª", "sábado sabado", "domingo"],
    ["lunedì lunedi", "martedì martedi", "mercoledì mercoledi", "giovedì giovedi", "venerdì venerdi", "sabato", "domenica"],
    ["maandag", "dinsdag", "woensdag", "donderdag", "vrijdag", "zaterdag", "zondag"],
    ["måndag mandag", "tisdag tirsdag", "onsdag", "torsdag", "fredag", "lördag lørdag", "söndag søndag"],
    ["poniedziałek pn", "wtorek", "środa", "czwartek", "piątek pt", "sobota", "niedziela nd"],
    ["pazartesi pzt", "salı sali", "çarşamba", "perşembe", "cuma cum", "cumartesi cmt", "pazar paz"],
    ["senin", "selasa", "rabu", "kamis", "jumat", "sabtu", "minggu"],
    ["понедельник пн", "вторник", "среда", "четверг чт", "пятница пт", "суббота сб", "воскресенье вс"],
    ["الاثنين الإثنين", "الثلاثاء", "الأربعاء", "الخميس", "الجمعة", "السبت", "الأحد"],
    ["一", "二", "三", "四", "五", "六", "日 天"],
    ["月", "火", "水", "木", "金", "土", "日"],
    ["월", "화", "수", "목", "금", "토", "일"],
];

/// `M` is a Tuesday in Spain and may be a Wednesday in Mexico, so letters count only where `X` is the Wednesday.
pub const SPANISH_LETTERS: usize = 1;

/// What stands around a day's name without being part of it.
const TRIMMINGS: [&str; 9] = ["-feira", " feira", "星期", "曜日", "曜", "周", "週", "요일", "礼拜"];
const AND: &str = "y e et und en ve og och i и و dan";
const THROUGH: &str = "a à al au bis até tot till do ile";

/// Each day's index.
pub fn read(text: &str, names: &[&str; 7]) -> Option<Vec<usize>> {
    let text = TRIMMINGS.iter().fold(text.to_lowercase(), |text, trimming| text.replace(trimming, " "));
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty() && !is_among(AND, it)).collect();
    let ends = match words[..] {
        [first, joint, last] if is_among(THROUGH, joint) && named(joint, names).is_none() => Some((first, last, true)),
        [first, last] if text.contains(['-', '~', '至']) => Some((first, last, false)),
        _ => None,
    };
    if let Some((first, last, is_range)) = ends {
        let (first, last) = (named(first, names)?, named(last, names)?);
        // A dash may part two days or span them, which only neighbours and the working week leave in no doubt.
        return (first < last && (is_range || matches!(last - first, 1 | 4))).then(|| (first..=last).collect());
    }
    let days: Option<Vec<_>> = words.iter().map(|word| run(word, names)).collect();
    Some(days?.concat()).filter(|days| !days.is_empty())
}

fn named(word: &str, names: &[&str; 7]) -> Option<usize> {
    let begins =
        |day: &usize| word.chars().nth(1).is_some() && names[*day].split(' ').any(|name| name.starts_with(word));
    let mut begun = (0..7).filter(begins);
    (0..7).find(|day| is_among(names[*day], word)).or_else(|| begun.next().filter(|_| begun.next().is_none()))
}

/// One day, or several of one length without spaces.
fn run(word: &str, names: &[&str; 7]) -> Option<Vec<usize>> {
    let letters: Vec<char> = word.chars().collect();
    let in_steps = |step: usize| letters.chunks(step).map(|day| named(&String::from_iter(day), names)).collect();
    [letters.len(), 3, 2, 1].into_iter().find_map(in_steps)
}
