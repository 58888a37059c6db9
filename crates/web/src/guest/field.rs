//! One question on a guest's form, with what was answered and what was wrong with it.

use std::borrow::Cow;

use seatline_core::{CustomField, FieldKind, Invalid, Named, Object};
use serde_json::Value;

pub(crate) struct Field {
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
}

/// Something to choose.
#[derive(Default)]
pub(crate) struct Offered {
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

    pub fn email() -> Self {
        Self::new("email", "Email address", "email", "email").required(true)
    }

    pub fn applicant() -> Self {
        Self::new("applicant", "Applicant's name", "text", "off")
            .hint("If this is for someone else, such as your child.")
    }

    pub fn custom(field: &CustomField) -> Self {
        let options: Vec<_> = field.choices().into_iter().map(|(value, label)| Offered::new(value, label)).collect();
        let input_type = match field.kind {
            _ if !options.is_empty() => "menu",
            FieldKind::LongText => "area",
            FieldKind::Date => "date",
            // A number input throws away what it cannot read, and the guest would not be told.
            _ => "text",
        };
        let asked = Self::choice(field.path(), field.label.clone(), input_type, options);
        Self { hint: field.purpose.clone().map(Cow::from), ..asked.required(field.required) }
    }

    pub fn hint(self, hint: impl Into<Text>) -> Self {
        Self { hint: Some(hint.into()), ..self }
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

    pub fn is_group(&self) -> bool {
        matches!(self.input_type, "radio" | "checkbox")
    }

    /// Whether its options are short enough to stand side by side.
    pub fn is_brief(&self) -> bool {
        self.options.iter().all(|option| option.time.is_none() && option.seats.is_empty() && option.label.len() <= 14)
    }

    /// Keeps what was typed, and puts the fault beside it.
    pub fn answered(mut self, answers: &Object, faults: &[Invalid]) -> Self {
        let given = answers.get(&*self.name).map(|answer| match answer {
            Value::Array(values) => values.as_slice(),
            value => std::slice::from_ref(value),
        });
        if let Some(given) = given {
            let own = given.iter().enumerate().filter(|(index, _)| self.index.is_none_or(|own| own == *index));
            self.values = own.filter_map(|(_, value)| value.as_str().map(str::to_owned)).collect();
        }
        self.error = faults.iter().find(|fault| self.is_blamed_by(fault)).map(|fault| self.complaint(&fault.message));
        self
    }

    fn complaint(&self, message: &str) -> String {
        // The organiser's own label may not fit into a sentence.
        let is_custom = self.name.starts_with("metadata.");
        match (self.values.is_empty(), self.input_type) {
            (true, "checkbox") => "Tick at least one.".into(),
            (true, "radio" | "menu") => "Choose one.".into(),
            (true, _) if is_custom => "Answer this question.".into(),
            (true, _) if self.name == "applicant" => format!("Enter the {}.", self.label.to_lowercase()),
            (true, _) => format!("Enter your {}.", self.label.to_lowercase()),
            (false, _) if message.starts_with("must be among") => "That is no longer on offer. Choose again.".into(),
            (false, _) => match message.strip_prefix("must be a").filter(|rest| rest.contains(", like ")) {
                Some(kind) => format!("Enter a{kind}."),
                None if is_custom => format!("Your answer {message}."),
                None if self.is_group() || self.input_type == "tick" => format!("This {message}."),
                None => format!("{} {message}.", self.label),
            },
        }
    }

    pub fn is_blamed_by(&self, fault: &Invalid) -> bool {
        fault.field.strip_prefix(&*self.name).is_some_and(|rest| match self.index {
            Some(index) => rest == format!("[{index}]") || rest.is_empty() && index == 0,
            None => rest.is_empty() || rest.starts_with(['[', '.']),
        })
    }
}
