//! The rules as a commented file, which can be edited and read again.

use toml_edit::{DocumentMut, Item, Table};

use super::sections::Rulebook;
use crate::schema::About;
use crate::{toml_text, tree};

const WIDTH: usize = 100;
const HOW_TO_CHANGE: &str = "\
# To change a rule, copy its key (and its [table]) into a file, and pass that with --rules.
# A list is replaced whole. `name = false` removes a row from a table.
";

impl Rulebook {
    /// A file of every rule, each under a comment that begins with its source.
    pub fn print(&self) -> String {
        let values = self.system.rule_set().values.text;
        let mut document: DocumentMut = values.parse().expect("built-in files are tested");
        self.explain(&mut document);
        self.put_changes(&mut document);
        self.preamble() + &document.to_string()
    }

    fn preamble(&self) -> String {
        let mut text = comment(&self.schema().title);
        text += "#\n# Each comment begins with its source:\n";
        for note in self.sources() {
            text += &format!("#   {:6} {}\n", note.source, note.meaning);
        }
        if let Some(caveat) = self.caveat() {
            text += &format!("#\n{}", comment(caveat));
        }
        text + "#\n" + HOW_TO_CHANGE
    }

    fn explain(&self, document: &mut Table) {
        for (key, about) in &self.schema().rulings {
            put_above(document, key, format!("\n{}", explanation(about)));
        }
        for (key, about) in &self.schema().tables {
            let table = match &mut document[key] {
                Item::ArrayOfTables(tables) => tables.get_mut(0),
                item => item.as_table_mut(),
            };
            let Some(table) = table else { continue };
            let above = format!("\n{}", explanation(about));
            table.decor_mut().set_prefix(above);
            for (row, about) in &about.rows {
                put_above(table, row, explanation(about));
            }
        }
    }

    fn put_changes(&self, document: &mut Table) {
        let rules = self.sections().into_iter().flat_map(|table| table.rules);
        for rule in rules.filter(|rule| rule.is_changed()) {
            let mut value = toml_text::value(&rule.value);
            value.decor_mut().set_suffix(" # yours");
            match rule.key.split_once('.') {
                Some((table, row)) => document[table][row] = Item::Value(value),
                None => document[&rule.key] = Item::Value(value),
            }
        }
        for (table, rows) in tree::pairs(&self.changes()) {
            for (removed, _) in tree::pairs(rows).filter(|(_, value)| **value == false) {
                document[table][removed] = toml_edit::value(false);
            }
        }
    }
}

fn put_above(table: &mut Table, key: &str, text: String) {
    if let Some(mut key) = table.key_mut(key) {
        key.leaf_decor_mut().set_prefix(text);
    }
}

fn explanation(about: &About) -> String {
    let mut text = comment(&format!("{}: {}", about.source, about.note));
    if !about.choices.is_empty() {
        text += &comment(&format!("One of: {}.", about.choices.join(", ")));
    }
    text
}

fn comment(text: &str) -> String {
    let lines = textwrap::wrap(text, WIDTH - "# ".len());
    lines.iter().map(|line| format!("# {line}\n")).collect()
}
