//! A form's fields, in order, and the command that they spell.

use firefight_rules::Options;

#[derive(Clone, Default)]
pub(crate) struct Fields(pub Vec<(String, String)>);

impl Fields {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// The value, or nothing at all.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or("")
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    /// Every value of a name that is not blank.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.filled()
            .filter(move |field| field.0 == name)
            .map(|field| field.1)
    }

    fn filled(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(name, value)| (name.as_str(), value.trim()))
            .filter(|field| !field.1.is_empty())
    }

    /// The fields whose names start with `--`.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        self.filled()
            .filter_map(|(name, value)| Some((name.strip_prefix("--")?, value)))
            .for_each(|(name, value)| options.set(name, value));
        options
    }

    /// `verb`, each `word`, each `flag`, and the options. Nothing in a field can become another option.
    pub fn command(&self) -> Vec<String> {
        let words: Vec<String> = ["word", "target", "also"]
            .iter()
            .flat_map(|name| self.all(name))
            .map(Into::into)
            .collect();
        let option = |(name, value): (&str, &str)| {
            if value == "yes" || value.starts_with('-') {
                vec![format!("--{name}={value}")]
            } else {
                vec![format!("--{name}"), value.into()]
            }
        };
        let options = self.options();
        let switches = options.iter().flat_map(option).chain(
            self.all("flag")
                .chain(self.all("force"))
                .map(|flag| format!("--{flag}")),
        );
        let verb = self.get("verb").map(String::from).into_iter();
        match words.iter().any(|word| word.starts_with('-')) {
            true => verb
                .chain(switches)
                .chain(["--".into()])
                .chain(words)
                .collect(),
            false => verb.chain(words).chain(switches).collect(),
        }
    }
}

/// A path with a query.
pub(crate) fn url<K: AsRef<str>, V: AsRef<str>>(
    path: &str,
    query: impl IntoIterator<Item = (K, V)>,
) -> String {
    format!("{path}?{}", self::query(query))
}

pub(crate) fn query<K: AsRef<str>, V: AsRef<str>>(
    fields: impl IntoIterator<Item = (K, V)>,
) -> String {
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(fields)
        .finish()
}
