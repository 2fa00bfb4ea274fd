//! Reads a tree into a typed value, forgiving how people write things and reporting every defect at once.
//!
//! A number may be text, a list may be one item or a line of them, and yes is true. An unknown key is a
//! defect that names the nearest known one.

use std::cell::RefCell;
use std::fmt;

use firefight_rules::{Defect, names};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use serde_json::Value;

/// The most bad values that are reported for one stat block or rules file.
const MOST_TRIES: usize = 20;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Error {
    message: String,
    /// Filled in on the way out, innermost first.
    path: Vec<String>,
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self {
            message: message.to_string(),
            path: Vec::new(),
        }
    }

    fn missing_field(field: &'static str) -> Self {
        Self {
            message: format!("`{field}` is missing"),
            path: vec![field.into()],
        }
    }
}

struct Reading<'a> {
    /// Keys at the top that another reader takes.
    others: &'a [&'a str],
    /// Paths already found bad, which are passed over so that the rest can be checked.
    bad: Vec<String>,
    unknown: RefCell<Vec<Defect>>,
}

/// A chain of keys on the stack, so that a path is only spelt out for a defect.
#[derive(Clone, Copy)]
struct Path<'a>(Option<(&'a Path<'a>, &'a dyn fmt::Display)>);

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            None => Ok(()),
            Some((Path(None), key)) => write!(f, "{key}"),
            Some((parent, key)) => write!(f, "{parent}.{key}"),
        }
    }
}

#[derive(Clone, Copy)]
struct Node<'a> {
    value: &'a Value,
    path: Path<'a>,
    reading: &'a Reading<'a>,
}

pub(crate) fn read<T: DeserializeOwned>(value: &Value, others: &[&str]) -> Result<T, Vec<Defect>> {
    let (mut reading, mut defects) = (
        Reading {
            others,
            bad: Vec::new(),
            unknown: RefCell::default(),
        },
        Vec::new(),
    );
    for _ in 0..MOST_TRIES {
        let error = match T::deserialize(Node {
            value,
            path: Path(None),
            reading: &reading,
        }) {
            Ok(read) if defects.is_empty() && reading.unknown.borrow().is_empty() => {
                return Ok(read);
            }
            Ok(_) => break,
            Err(error) => error,
        };
        let mut path = error.path.into_iter().rev().collect::<Vec<_>>().join(".");
        if !reading.bad.contains(&path) {
            defects.push(Defect::new(&path, error.message));
        }
        // A key that cannot be done without takes its whole table with it.
        while reading.bad.contains(&path) && !path.is_empty() {
            path.truncate(path.rfind('.').unwrap_or(0));
        }
        if path.is_empty() {
            break;
        }
        reading.bad.push(path);
    }
    let mut all = reading.unknown.into_inner();
    all.append(&mut defects);
    Err(all)
}

impl Node<'_> {
    fn wrong<T>(self, wanted: &str) -> Result<T, Error> {
        let found = match self.value {
            Value::Object(_) => "a table".into(),
            Value::Array(_) => "a list".into(),
            scalar => format!(
                "`{}`",
                scalar.to_string().chars().take(60).collect::<String>()
            ),
        };
        Err(de::Error::custom(format!("{found} is not {wanted}")))
    }

    fn number(self) -> Option<f64> {
        self.value
            .as_f64()
            .or_else(|| {
                self.value
                    .as_str()?
                    .trim()
                    .replace('\u{2212}', "-")
                    .parse()
                    .ok()
            })
            .filter(|number| number.is_finite())
    }

    /// Reads a part, unless it is already known to be bad.
    fn part<'de, S: DeserializeSeed<'de>>(
        self,
        key: &dyn fmt::Display,
        value: &Value,
        seed: S,
    ) -> Result<S::Value, Error> {
        seed.deserialize(Node {
            value,
            path: Path(Some((&self.path, key))),
            reading: self.reading,
        })
        .map_err(|mut error| {
            error.path.push(key.to_string());
            error
        })
    }

    fn is_bad(self, key: &dyn fmt::Display) -> bool {
        !self.reading.bad.is_empty()
            && self
                .reading
                .bad
                .contains(&Path(Some((&self.path, key))).to_string())
    }

    fn is_known(self, key: &str, fields: &[&str]) -> bool {
        let others = if self.path.0.is_none() {
            self.reading.others
        } else {
            &[]
        };
        if !fields.contains(&key) && !others.contains(&key) {
            let (path, mut unknown) = (
                Path(Some((&self.path, &key))).to_string(),
                self.reading.unknown.borrow_mut(),
            );
            if unknown.len() < MOST_TRIES && unknown.iter().all(|defect| defect.path != path) {
                unknown.push(Defect::new(
                    path,
                    format!(
                        "there is no key `{key}`{}",
                        names::hint(key, &[fields, others].concat())
                    ),
                ));
            }
        }
        fields.contains(&key)
    }

    fn table<'de, V: Visitor<'de>>(
        self,
        fields: Option<&[&str]>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Value::Object(table) = self.value else {
            return self.wrong("a table");
        };
        let wanted = |(key, _): &(&String, &Value)| {
            fields.is_none_or(|fields| self.is_known(key, fields)) && !self.is_bad(key)
        };
        visitor.visit_map(Entries {
            of: self,
            entries: table.iter().filter(wanted).collect::<Vec<_>>().into_iter(),
            next: None,
        })
    }
}

impl<'de> de::Deserializer<'de> for Node<'_> {
    type Error = Error;

    /// Whole numbers are the only type left for this.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.as_i64().or_else(|| {
            self.number()
                .filter(|number| number.fract() == 0.0)
                .map(|number| number as i64)
        }) {
            Some(number) => visitor.visit_i64(number),
            None => self.wrong("a whole number"),
        }
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i32(firefight_rules::limits::rating(self)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.number().map_or_else(
            || self.wrong("a number"),
            |number| visitor.visit_f64(number),
        )
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        text(self.value)
            .and_then(|text| names::truth(&text))
            .map_or_else(
                || self.wrong("true or false"),
                |truth| visitor.visit_bool(truth),
            )
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        text(self.value).map_or_else(|| self.wrong("text"), |text| visitor.visit_string(text))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let split;
        let items = match self.value {
            Value::Array(items) => items.as_slice(),
            Value::String(line) => {
                split = line
                    .split([',', ';', '/'])
                    .filter(|item| !item.trim().is_empty())
                    .map(Value::from)
                    .collect::<Vec<_>>();
                &split
            }
            one => std::slice::from_ref(one),
        };
        visitor.visit_seq(Items {
            of: self,
            items: items.iter().enumerate(),
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Value::Array(items) if items.len() == length => visitor.visit_seq(Items {
                of: self,
                items: items.iter().enumerate(),
            }),
            _ => self.wrong(&format!("a list of {length} numbers")),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.table(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.table(Some(fields), visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct enum
        identifier ignored_any
    }
}

/// A scalar as trimmed text.
pub(crate) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(crate::printable(text).trim().into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

struct Entries<'a> {
    of: Node<'a>,
    entries: std::vec::IntoIter<(&'a String, &'a Value)>,
    next: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.next = self.entries.next();
        self.next
            .map(|(key, _)| seed.deserialize(StrDeserializer::new(key)))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, value) = self.next.expect("serde asks for a key before its value");
        self.of.part(key, value, seed)
    }
}

struct Items<'a> {
    of: Node<'a>,
    items: std::iter::Enumerate<std::slice::Iter<'a, Value>>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let of = self.of;
        self.items
            .find(|(index, _)| !of.is_bad(index))
            .map(|(index, item)| of.part(&index, item, seed))
            .transpose()
    }
}
