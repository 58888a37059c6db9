//! Reading the document's schemas as rows of a table, and as examples.

use serde_json::{Map, Value, json};

/// How far objects within objects are spelled out.
const DEPTH: usize = 3;

pub(super) struct Field {
    pub name: String,
    pub kind: String,
    pub is_required: bool,
    pub description: String,
}

#[derive(Clone, Copy)]
pub(super) struct Schemas<'a>(pub &'a Value);

pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub(super) fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn types(schema: &Value) -> impl Iterator<Item = &str> {
    items(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str)
}

impl Schemas<'_> {
    /// The schema with its reference followed, its `allOf` merged, and a choice between it and null undone.
    fn plain(self, schema: &Value) -> Value {
        let mut plain = if let Some(reference) = schema["$ref"].as_str() {
            self.plain(self.0.pointer(reference.trim_start_matches('#')).unwrap_or(&Value::Null))
        } else if schema["allOf"].is_array() {
            let parts: Vec<_> = items(&schema["allOf"]).map(|part| self.plain(part)).collect();
            let properties = parts.iter().flat_map(|part| members(&part["properties"]));
            let properties: Map<_, _> = properties.map(|(name, schema)| (name.clone(), schema.clone())).collect();
            let required: Vec<_> = parts.iter().flat_map(|part| items(&part["required"])).collect();
            json!({"type": "object", "properties": properties, "required": required})
        } else if let [only] = items(&schema["oneOf"]).filter(|choice| choice["type"] != "null").collect::<Vec<_>>()[..]
        {
            let mut only = self.plain(only);
            only["type"] = types(&only).chain(["null"]).collect();
            only
        } else {
            schema.clone()
        };
        if schema["description"].is_string() {
            plain["description"] = schema["description"].clone();
        }
        plain
    }

    fn kind(self, schema: &Value) -> String {
        let schema = self.plain(schema);
        let named = types(&schema).map(|name| match name {
            "array" => format!("array of {}", self.kind(&schema["items"])),
            name => name.to_owned(),
        });
        let mut kinds: Vec<_> = items(&schema["oneOf"]).map(|choice| self.kind(choice)).chain(named).collect();
        kinds.dedup();
        if kinds.is_empty() { "anything".into() } else { kinds.join(" or ") }
    }

    pub fn field(self, name: String, schema: &Value, is_required: bool, description: Option<&str>) -> Field {
        let (plain, kind) = (self.plain(schema), self.kind(schema));
        let element = self.plain(&plain["items"]);
        let words: Vec<_> =
            items(&plain["enum"]).chain(items(&element["enum"])).map(|word| format!("`{}`", text(word))).collect();
        let mut description = description.unwrap_or(text(&plain["description"])).to_owned();
        if !words.is_empty() {
            description += &format!(" Values: {}.", words.join(", "));
        }
        Field { name, kind, is_required, description }
    }

    pub fn fields(self, schema: &Value) -> Vec<Field> {
        self.fields_under("", schema, DEPTH)
    }

    fn fields_under(self, prefix: &str, schema: &Value, depth: usize) -> Vec<Field> {
        let (schema, mut fields) = (self.plain(schema), Vec::new());
        for (name, property) in members(&schema["properties"]).filter(|_| depth > 0) {
            let is_required = items(&schema["required"]).any(|required| required == name);
            fields.push(self.field(format!("{prefix}{name}"), property, is_required, None));
            fields.append(&mut match self.plain(property).get("items") {
                Some(element) => self.fields_under(&format!("{prefix}{name}[]."), element, depth - 1),
                None => self.fields_under(&format!("{prefix}{name}."), property, depth - 1),
            });
        }
        fields
    }

    /// A value with the required fields, or failing those the ones that name an address. Text that has no example of
    /// its own is its field's name in capitals, to be replaced.
    pub fn example(self, name: &str, schema: &Value) -> Value {
        let schema = self.plain(schema);
        if let Some(given) =
            items(&schema["examples"]).chain(schema.get("example")).chain(items(&schema["enum"])).next()
        {
            return given.clone();
        }
        match types(&schema).next() {
            Some("integer" | "number") => 1.into(),
            Some("boolean") => true.into(),
            Some("array") => json!([self.example(name, &schema["items"])]),
            Some("object") => {
                let required: Vec<_> = items(&schema["required"]).map(text).collect();
                let is_shown =
                    |name: &str| required.contains(&name) || required.is_empty() && matches!(name, "email" | "count");
                let shown = members(&schema["properties"]).filter(|(name, _)| is_shown(name));
                shown.map(|(name, property)| (name, self.example(name, property))).collect()
            }
            _ => name.to_uppercase().into(),
        }
    }
}
