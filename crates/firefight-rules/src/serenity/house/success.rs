//! The margin of success.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Success {
    Failure,
    Ordinary,
    Extraordinary,
}

impl Success {
    /// A roll succeeds if it equals its difficulty. By 7 or more, that is an Extraordinary Success.
    #[inline]
    pub(super) fn of(margin: i32, extraordinary_by: i32) -> Self {
        match margin {
            ..0 => Self::Failure,
            _ if margin < extraordinary_by => Self::Ordinary,
            _ => Self::Extraordinary,
        }
    }
}
