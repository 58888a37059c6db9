//! One question on a guest's form, with what was answered and what was wrong with it.

use std::borrow::Cow;

use seatline_core::{CustomField, FieldKind, Flaw, Invalid, Named, Object, Settings, answer_text};
use seatline_words::Words;
use serde_json::Value;

pub struct Field {
    pub name: Cow<'static, str>,
    /// Which of the values of `name` it carries, where several fields share that.
    pub index: Option<usize>,
    pub label: Cow<'static, str>,
    pub hint: Option<Cow<'static, str>>,
    /// An input's type, or `area`, `menu`, `radio`, `checkbox` (several) or `tick` (one checkbox).
    pub input_type: &'static str,
    pub autocomplete: &'static str,
    pub is_required: bool,
    pub options: Vec<Offered>,
    pub values: Vec<String>,
    pub error: Option<String>,
    /// What to say if it is required and left blank.
    pub when_blank: Option<String>,
    /// A box that sends `false` when it is not ticked, so that a no can be told from a form that never asked.
    pub sends_no: bool,
}

/// Something to choose.
#[derive(Default)]
pub struct Offered {
    pub value: String,
    pub label: String,
    pub time: Option<String>,
    /// How many seats are left, a line for each class. A form that is pasted elsewhere leaves them out.
    pub seats: Vec<String>,
    /// Begins a run of options, such as those of one date.
    pub heading: Option<String>,
    /// The answers to other questions that it is for. A script hides it from those who answered otherwise.
    pub cohort: Vec<(Named, String)>,
}

impl Offered {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into(), ..Self::default() }
    }
}

type Text = Cow<'static, str>;

impl Field {
    pub fn new(
        name: impl Into<Text>,
        label: impl Into<Text>,
        input_type: &'static str,
        autocomplete: &'static str,
    ) -> Self {
        Self {
            name: name.into(),
            index: None,
            label: label.into(),
            hint: None,
            input_type,
            autocomplete,
            is_required: false,
            options: Vec::new(),
            values: Vec::new(),
            error: None,
            when_blank: None,
            sends_no: false,
        }
    }

    pub fn choice(
        name: impl Into<Text>,
        label: impl Into<Text>,
        input_type: &'static str,
        options: impl IntoIterator<Item = Offered>,
    ) -> Self {
        Self { options: options.into_iter().collect(), ..Self::new(name, label, input_type, "off") }
    }

    /// A box that sends `true`.
    pub fn tick(name: impl Into<Text>, label: impl Into<Text>) -> Self {
        Self::new(name, label, "tick", "off")
    }

    pub fn email(words: Words) -> Self {
        Self::new("email", words.ask_email(), "email", "email").when_blank(words.flaw_no_email()).required(true)
    }

    pub fn phone(words: Words) -> Self {
        Self::new("phone", words.ask_phone(), "tel", "tel").when_blank(words.flaw_no_phone())
    }

    /// The separate opt-in that carriers require. It is never ticked for them.
    pub fn sms_consent(words: Words, list_name: &str) -> Self {
        Self { sends_no: true, ..Self::tick("sms_consent", words.ask_texts(list_name)).hint(words.ask_texts_hint()) }
    }

    pub fn applicant(words: Words) -> Self {
        let field = Self::new("applicant", words.ask_applicant(), "text", "off");
        field.hint(words.ask_applicant_hint()).when_blank(words.flaw_no_applicant())
    }

    pub fn custom(words: Words, settings: &Settings, field: &CustomField) -> Self {
        let options = words.options(settings, field).into_iter();
        let options: Vec<_> = options.map(|(value, label)| Offered::new(value, label)).collect();
        let input_type = match field.kind {
            _ if !options.is_empty() => "menu",
            FieldKind::LongText => "area",
            FieldKind::Date => "date",
            // A number input throws away what it cannot read, and the guest would not be told.
            _ => "text",
        };
        let asked = Self::choice(field.path(), words.own(settings, &field.label), input_type, options);
        Self {
            hint: field.purpose.as_ref().map(|purpose| words.own(settings, purpose).into()),
            ..asked.required(field.required)
        }
    }

    pub fn hint(self, hint: impl Into<Text>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn when_blank(self, complaint: String) -> Self {
        Self { when_blank: Some(complaint), ..self }
    }

    pub fn required(self, is_required: bool) -> Self {
        Self { is_required, ..self }
    }

    pub fn id(&self) -> String {
        let name = self.name.replace(char::is_whitespace, "-");
        self.index.map_or_else(|| name.clone(), |index| format!("{name}-{index}"))
    }

    pub fn value(&self) -> &str {
        self.values.first().map_or("", String::as_str)
    }

    /// Radio buttons that nobody has touched stand at their blank one, if they have one.
    pub fn has(&self, option: &Offered) -> bool {
        self.values.contains(&option.value) || self.values.is_empty() && option.value.is_empty()
    }

    pub fn is_ticked(&self) -> bool {
        self.values.iter().any(|value| value != "false")
    }

    pub fn is_group(&self) -> bool {
        matches!(self.input_type, "radio" | "checkbox")
    }

    /// Whether its options are short enough to stand side by side.
    pub fn is_brief(&self) -> bool {
        self.options
            .iter()
            .all(|option| option.time.is_none() && option.seats.is_empty() && option.label.chars().count() <= 14)
    }

    /// Keeps what was typed, and puts the fault beside it.
    pub fn answered(mut self, words: Words, answers: &Object, faults: &[Invalid]) -> Self {
        let given = answers.get(&*self.name).map(|answer| match answer {
            Value::Array(values) => values.as_slice(),
            value => std::slice::from_ref(value),
        });
        if let Some(given) = given {
            let own = given.iter().enumerate().filter(|(index, _)| self.index.is_none_or(|own| own == *index));
            self.values = own.filter_map(|(_, value)| answer_text(value)).collect();
        }
        self.error = faults.iter().find(|fault| self.is_blamed_by(fault)).map(|fault| self.complaint(words, fault));
        self
    }

    fn complaint(&self, words: Words, fault: &Invalid) -> String {
        // The organiser's own label may not fit into a sentence.
        let label = if self.name.starts_with("metadata.") { words.your_answer() } else { self.label.to_string() };
        let flaw = words.flaw(&label, &fault.flaw);
        match (self.values.is_empty(), self.input_type) {
            (true, _) if fault.flaw == Flaw::NoMoreTexts => words.flaw_no_more_texts(),
            (true, "checkbox") => words.flaw_tick_one(),
            (true, "radio" | "menu") => words.flaw_choose_one(),
            (true, _) => self.when_blank.clone().unwrap_or_else(|| words.flaw_unanswered()),
            (false, "email") => flaw.unwrap_or_else(|| words.flaw_email()),
            (false, "tel") => flaw.unwrap_or_else(|| words.flaw_phone()),
            (false, _) => flaw.unwrap_or_else(|| words.flaw_otherwise()),
        }
    }

    pub fn is_blamed_by(&self, fault: &Invalid) -> bool {
        fault.field.strip_prefix(&*self.name).is_some_and(|rest| match self.index {
            Some(index) => rest == format!("[{index}]") || rest.is_empty() && index == 0,
            None => rest.is_empty() || rest.starts_with(['[', '.']),
        })
    }
}
