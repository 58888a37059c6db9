//! Which arguments a Fluent message takes. The build script uses this too.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

pub struct Messages<'a>(BTreeMap<&'a str, &'a Pattern<&'a str>>);

impl<'a> Messages<'a> {
    /// Of two with one id, the later counts.
    pub fn of(entries: impl IntoIterator<Item = &'a Entry<&'a str>>) -> Self {
        let message = |entry: &'a Entry<&'a str>| match entry {
            Entry::Message(message) => Some((message.id.name, message.value.as_ref()?)),
            _ => None,
        };
        Self(entries.into_iter().filter_map(message).collect())
    }

    pub fn ids(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }

    /// In the order in which they first appear, with those of the messages that it refers to. A reference to a message
    /// that does not exist counts as an argument of that name.
    pub fn arguments(&self, id: &'a str) -> Vec<&'a str> {
        let mut walk = Walk { messages: self, visited: Vec::new(), arguments: Vec::new() };
        walk.message(id);
        walk.arguments
    }
}

struct Walk<'m, 'a> {
    messages: &'m Messages<'a>,
    visited: Vec<&'a str>,
    arguments: Vec<&'a str>,
}

impl<'a> Walk<'_, 'a> {
    fn message(&mut self, id: &'a str) {
        if self.visited.contains(&id) {
            return;
        }
        self.visited.push(id);
        match self.messages.0.get(id) {
            Some(pattern) => self.pattern(pattern),
            None => self.arguments.push(id),
        }
    }

    fn pattern(&mut self, pattern: &'a Pattern<&'a str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.expression(expression);
            }
        }
    }

    fn expression(&mut self, expression: &'a Expression<&'a str>) {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                self.inline(selector);
                variants.iter().for_each(|variant| self.pattern(&variant.value));
            }
        }
    }

    fn inline(&mut self, inline: &'a InlineExpression<&'a str>) {
        match inline {
            InlineExpression::VariableReference { id } if !self.arguments.contains(&id.name) => {
                self.arguments.push(id.name);
            }
            InlineExpression::MessageReference { id, .. } => self.message(id.name),
            InlineExpression::FunctionReference { arguments, .. } => {
                arguments.positional.iter().for_each(|argument| self.inline(argument));
            }
            InlineExpression::Placeable { expression } => self.expression(expression),
            _ => {}
        }
    }
}
