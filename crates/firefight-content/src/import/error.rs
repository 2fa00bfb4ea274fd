//! Why a file cannot be imported.

use firefight_rules::limits::COMBATANTS;

pub(super) const MOST_ITEMS: usize = 1000;
pub(super) const MOST_ROWS: usize = 5000;
pub(super) const MOST_COLUMNS: usize = 200;
pub(super) const MOST_SHEETS: usize = 50;
pub(super) const MOST_UNPACKED: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ImportError {
    #[error("there is no file to import")]
    NoFiles,
    #[error("this is for another game: {found}, not {wanted}")]
    OtherGame {
        found: &'static str,
        wanted: &'static str,
    },

    #[error("this is not JSON: {cause}")]
    NotJson { cause: String },
    #[error("it lists {count} characters, and the limit is from 1 to {COMBATANTS}")]
    CharacterCount { count: usize },
    #[error("this is for another game or program: not {known}")]
    OtherProgram { known: String },
    #[error(
        "this actor is from another game or edition: the Foundry system `{system}`, not \
         Shadowrun 2e (`sr2e`)"
    )]
    OtherFoundrySystem { system: String },
    #[error("type: a `{kind}` cannot be imported: only characters, NPCs and critters can")]
    NotAPerson { kind: String },
    #[error(
        "system.quickness is missing, so this actor is from another game or edition than \
         Shadowrun 2e"
    )]
    NoQuickness,
    #[error(
        "edition: this character is for another edition, {edition}, and only SR2 can be imported"
    )]
    OtherEdition { edition: String },
    #[error("{key} is missing, or is not a number")]
    NoAttribute { key: String },
    #[error("{key}: this is not a list")]
    NotAList { key: &'static str },
    #[error("{key}: the list is past the limit of {MOST_ITEMS} items")]
    TooManyItems { key: &'static str },
    #[error("{key}: each item must be a table")]
    ItemNotTable { key: &'static str },

    #[error("this is an old .xls workbook: save it as .xlsx or CSV")]
    OldWorkbook,
    #[error("this is not an xlsx workbook that can be read: {cause}")]
    BrokenWorkbook { cause: String },
    #[error("the workbook unpacks past the limit of {} MB", MOST_UNPACKED >> 20)]
    WorkbookTooLarge,
    #[error("the workbook is past the limit of {MOST_SHEETS} sheets")]
    TooManySheets,
    #[error(
        "a roster is limited to {MOST_ROWS} rows that hold anything, and {MOST_COLUMNS} columns"
    )]
    TooManyCells,
    /// This and the next are notes, unless the roster is refused: what is hidden may be why.
    #[error("left out the sheet `{title}`, which is hidden.")]
    HiddenSheet { title: String },
    #[error("left out the hidden {what}.")]
    HiddenCells { what: String },
    #[error("this is not CSV: {cause}")]
    NotCsv { cause: String },
    #[error("a quotation mark is not closed")]
    OpenQuotation,

    #[error("there is no header row: it needs a Name column and at least one other")]
    NoHeader,
    #[error("there is nobody under the header")]
    NoRows,
    #[error("its columns do not show which game it is for: add Body or Agility")]
    GameUnclear,
    #[error("this is for another game than the sheet before it")]
    SheetOfOtherGame,
    #[error("the column `{title}` shows that this is for another game or edition")]
    ColumnOfOtherGame { title: String },
    #[error("it is a second column for {column}")]
    ColumnTwice { column: String },
    #[error("there is no such column; the nearest is `{meant}`")]
    MisspeltColumn { meant: String },
    #[error(
        "it has {cells} cells, and the header only {columns}: put quotes round a cell that holds \
         the separator"
    )]
    RowTooLong { cells: usize, columns: usize },
    #[error(
        "`{name}` has a name and nothing else: give it figures or a template, or delete the row"
    )]
    OnlyAName { name: String },
    #[error("in place of its {column}, it holds {contents}")]
    CellWithoutValue { column: String, contents: NoValue },
    #[error("give armor by name or by its ratings, not both")]
    ArmorTwoWays,
    #[error(
        "`{text}` could be Ballistic or Impact first: use a catalog name, or columns for \
         Ballistic and Impact"
    )]
    ArmorUnclear { text: String },
    #[error("{skill} is given twice")]
    SkillTwice { skill: String },
    #[error("`{text}` is not a list of skills, each with its rating after it")]
    NotSkills { text: String },
    #[error("`{skill}` needs a rating after it")]
    SkillWithoutRating { skill: String },
}

/// What a spreadsheet's cell holds in place of a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoValue {
    #[error(
        "a formula with no saved result: open the workbook in a spreadsheet program, and save it"
    )]
    Formula,
    #[error("a date: format it as text, and type it again")]
    Date,
    #[error("the spreadsheet error {code}")]
    Error { code: String },
}
