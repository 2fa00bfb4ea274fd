//! One option of an attack, declared once for the command line, the command bar, the forms and the
//! sweeps.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OptKind {
    Number(i32, i32),
    /// One of the names that `Declarations::choices` gives, or free text if it gives none.
    Name,
    Flag,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opt {
    /// As a flag or a sweep has it.
    pub name: &'static str,
    /// As a page has it.
    pub label: &'static str,
    pub kind: OptKind,
    pub help: &'static str,
}
