//! A mood is the little of someone's condition that tactics weigh, packed into one number.

/// Some of a mood's bits.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    shift: u32,
    width: u32,
}

impl Field {
    pub const fn first(width: u32) -> Self {
        Self { shift: 0, width }
    }

    pub const fn next(self, width: u32) -> Self {
        Self {
            shift: self.shift + self.width,
            width,
        }
    }

    const fn most(self) -> u32 {
        (1 << self.width) - 1
    }

    /// A mood with this value, or the most that fits, and nothing else.
    #[inline]
    pub fn of(self, value: impl Into<u32>) -> u32 {
        value.into().min(self.most()) << self.shift
    }

    pub fn read(self, mood: u32) -> usize {
        (mood >> self.shift & self.most()) as usize
    }
}
