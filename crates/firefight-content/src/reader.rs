//! The one reader: from a tree to a typed value. It forgives how people write things, and reports
//! every fault at once.
//!
//! A number may be text, a list may be one item or a line of them, and yes is true. An unknown key
//! is a fault that names the nearest known one.

use std::cell::RefCell;
use std::fmt;

use firefight_rules::names;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use serde_json::Value;

use crate::error::{Error, Fault};
use crate::tree::text;

/// The most bad values that are reported for one stat block or rules file.
const MOST_TRIES: usize = 20;

/// Reads a table whose every key is the type's, or one of `others`, which another type takes.
pub(crate) fn read<T: DeserializeOwned>(value: &Value, others: &[&str]) -> Result<T, Vec<Fault>> {
    whole(read_allowing(value, Some(others)))
}

/// As [`read`], for something that others depend on. It gives all that is sound in it, so that one
/// fault does not bring on more.
pub(crate) fn read_around_faults<T: DeserializeOwned + Default>(
    value: &Value,
    others: &[&str],
    faults: &mut Vec<Fault>,
) -> T {
    let (read, found) = read_allowing(value, Some(others));
    faults.extend(found);
    read.unwrap_or_default()
}

/// Reads the keys of a table that the type has, and leaves the rest for another to check.
pub(crate) fn read_part<T: DeserializeOwned>(value: &Value) -> Result<T, Vec<Fault>> {
    whole(read_allowing(value, None))
}

fn whole<T>((read, faults): (Option<T>, Vec<Fault>)) -> Result<T, Vec<Fault>> {
    read.filter(|_| faults.is_empty()).ok_or(faults)
}

/// Serde stops at its first error, so the tree is read again without each bad value in turn.
fn read_allowing<T: DeserializeOwned>(
    value: &Value,
    others: Option<&[&str]>,
) -> (Option<T>, Vec<Fault>) {
    let mut reading = Reading {
        others,
        bad: Vec::new(),
        unknown: RefCell::default(),
    };
    let mut faults = Vec::new();
    let mut sound_part = None;
    for _ in 0..MOST_TRIES {
        let root = Node {
            value,
            path: Path::Root,
            reading: &reading,
        };
        let fault = match T::deserialize(root) {
            Ok(read) => {
                sound_part = Some(read);
                break;
            }
            Err(Stopped(fault)) => *fault,
        };
        let path = fault.path.clone();
        if !reading.bad.contains(&path) {
            faults.push(fault);
        }
        if !reading.pass_over(path) {
            break;
        }
    }
    (sound_part, [reading.unknown.into_inner(), faults].concat())
}

/// The fault that ended one try. Its path is filled in on the way out.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.error)]
struct Stopped(Box<Fault>);

impl Stopped {
    fn new(path: &str, error: Error) -> Self {
        Self(Box::new(Fault::new(path, error)))
    }
}

impl de::Error for Stopped {
    fn custom<T: fmt::Display>(message: T) -> Self {
        let reason = message.to_string();
        Self::new("", Error::Invalid { reason })
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(key, Error::MissingKey { key })
    }
}

struct Reading<'a> {
    /// Keys at the top that another type takes. With none listed, it may take any.
    others: Option<&'a [&'a str]>,
    /// Paths already found bad, which are passed over so that the rest can be checked.
    bad: Vec<String>,
    unknown: RefCell<Vec<Fault>>,
}

impl Reading<'_> {
    /// Whether there is anything left to read without it.
    fn pass_over(&mut self, mut path: String) -> bool {
        // A key that cannot be done without takes its whole table with it.
        while self.bad.contains(&path) && !path.is_empty() {
            path.truncate(path.rfind('.').unwrap_or(0));
        }
        let is_part = !path.is_empty();
        self.bad.push(path);
        is_part
    }

    fn note_unknown(&self, path: String, key: &str, known: &[&str]) {
        let mut unknown = self.unknown.borrow_mut();
        if unknown.len() < MOST_TRIES && unknown.iter().all(|fault| fault.path != path) {
            let error = Error::UnknownKey {
                key: key.into(),
                hint: names::hint(key, known),
            };
            unknown.push(Fault::new(path, error));
        }
    }
}

/// A chain of keys on the stack, so that a path is only spelt out for a fault.
#[derive(Clone, Copy)]
enum Path<'a> {
    Root,
    Part {
        parent: &'a Path<'a>,
        key: &'a dyn fmt::Display,
    },
}

impl<'a> Path<'a> {
    fn to(&'a self, key: &'a dyn fmt::Display) -> Self {
        Self::Part { parent: self, key }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Part {
                parent: Self::Root,
                key,
            } => write!(f, "{key}"),
            Self::Part { parent, key } => write!(f, "{parent}.{key}"),
        }
    }
}

#[derive(Clone, Copy)]
struct Node<'a> {
    value: &'a Value,
    path: Path<'a>,
    reading: &'a Reading<'a>,
}

impl Node<'_> {
    fn wrong<T>(self, wanted: &str) -> Result<T, Stopped> {
        let found = match self.value {
            Value::Object(_) => "a table".into(),
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::String(text) if !text.trim().is_empty() => format!("`{text:.60}`"),
            scalar => format!("`{:.60}`", scalar.to_string()),
        };
        let wanted = wanted.into();
        Err(Stopped::new("", Error::WrongType { found, wanted }))
    }

    fn number(self) -> Option<f64> {
        let number = match self.value {
            Value::String(text) => text.trim().replace('\u{2212}', "-").parse().ok(),
            other => other.as_f64(),
        };
        number.filter(|number| number.is_finite())
    }

    fn whole_number(self) -> Option<i64> {
        let whole = || self.number().filter(|number| number.fract() == 0.0);
        self.value.as_i64().or_else(|| Some(whole()? as i64))
    }

    fn part<'de, S: DeserializeSeed<'de>>(
        self,
        key: &dyn fmt::Display,
        value: &Value,
        seed: S,
    ) -> Result<S::Value, Stopped> {
        let part = Node {
            value,
            path: self.path.to(key),
            reading: self.reading,
        };
        seed.deserialize(part)
            .map_err(|Stopped(fault)| Stopped(Box::new(fault.under(key))))
    }

    fn is_bad(self, key: &dyn fmt::Display) -> bool {
        let bad = &self.reading.bad;
        !bad.is_empty() && bad.contains(&self.path.to(key).to_string())
    }

    /// Whether a key is one of the fields. One that nobody takes is noted.
    fn is_field(self, key: &str, fields: &[&str]) -> bool {
        if fields.contains(&key) {
            return true;
        }
        let others = match self.path {
            Path::Root => self.reading.others,
            Path::Part { .. } => Some(&[][..]),
        };
        if let Some(others) = others.filter(|others| !others.contains(&key)) {
            let path = self.path.to(&key).to_string();
            self.reading
                .note_unknown(path, key, &[fields, others].concat());
        }
        false
    }

    fn table<'de, V: Visitor<'de>>(
        self,
        fields: Option<&[&str]>,
        visitor: V,
    ) -> Result<V::Value, Stopped> {
        let Value::Object(table) = self.value else {
            return self.wrong("a table");
        };
        let is_wanted = |(key, _): &(&String, &Value)| {
            fields.is_none_or(|fields| self.is_field(key, fields)) && !self.is_bad(key)
        };
        // Collected first, so that every unknown key is noted even if a value stops the reading.
        let wanted: Vec<_> = table.iter().filter(is_wanted).collect();
        visitor.visit_map(Pairs {
            of: self,
            pairs: wanted.into_iter(),
            next: None,
        })
    }
}

impl<'de> de::Deserializer<'de> for Node<'_> {
    type Error = Stopped;

    /// Whole numbers are the only type left for this.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
        match self.whole_number() {
            Some(number) => visitor.visit_i64(number),
            None => self.wrong("a whole number"),
        }
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
        visitor.visit_i32(firefight_rules::limits::rating(self)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
        self.number().map_or_else(
            || self.wrong("a number"),
            |number| visitor.visit_f64(number),
        )
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
        text(self.value)
            .and_then(|text| names::truth(&text))
            .map_or_else(
                || self.wrong("true or false"),
                |truth| visitor.visit_bool(truth),
            )
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
        text(self.value).map_or_else(|| self.wrong("text"), |text| visitor.visit_string(text))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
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
    ) -> Result<V::Value, Stopped> {
        match self.value {
            Value::Array(items) if items.len() == length => visitor.visit_seq(Items {
                of: self,
                items: items.iter().enumerate(),
            }),
            _ => self.wrong(&format!("a list of {length} numbers")),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stopped> {
        self.table(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Stopped> {
        self.table(Some(fields), visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct
        tuple_struct enum identifier ignored_any
    }
}

struct Pairs<'a> {
    of: Node<'a>,
    pairs: std::vec::IntoIter<(&'a String, &'a Value)>,
    next: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for Pairs<'_> {
    type Error = Stopped;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stopped> {
        self.next = self.pairs.next();
        self.next
            .map(|(key, _)| seed.deserialize(StrDeserializer::new(key)))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Stopped> {
        let (key, value) = self.next.expect("serde asks for a key before its value");
        self.of.part(key, value, seed)
    }
}

struct Items<'a> {
    of: Node<'a>,
    items: std::iter::Enumerate<std::slice::Iter<'a, Value>>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Stopped;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stopped> {
        let of = self.of;
        self.items
            .find(|(index, _)| !of.is_bad(index))
            .map(|(index, item)| of.part(&index, item, seed))
            .transpose()
    }
}
