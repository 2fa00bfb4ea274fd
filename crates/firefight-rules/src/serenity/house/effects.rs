//! What a wound does besides cost Life Points.

use std::ops::{BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

/// The effects that the turn knows, in the order of their bits. Any other in a rules file is shown,
/// and left to the GM.
pub(super) const KNOWN: [&str; 7] = [
    "dazed",
    "bleeding",
    "weapon_arm_disabled",
    "off_arm_disabled",
    "lamed",
    "stunned",
    "suppressed",
];

/// A set of the effects that the rules list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Effects(pub(super) u32);

impl Effects {
    pub const NONE: Self = Self(0);
    pub const DAZED: Self = Self::nth(0);
    pub const BLEEDING: Self = Self::nth(1);
    pub const WEAPON_ARM: Self = Self::nth(2);
    pub const OFF_ARM: Self = Self::nth(3);
    pub const LAMED: Self = Self::nth(4);
    pub const STUNNED: Self = Self::nth(5);
    pub const SUPPRESSED: Self = Self::nth(6);
    /// Those that end with the fight.
    pub const PASSING: Self = Self(Self::DAZED.0 | Self::SUPPRESSED.0);

    #[inline]
    pub(super) const fn nth(index: usize) -> Self {
        Self(1 << index)
    }

    /// Whether it has any of these.
    #[inline]
    pub fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    #[inline]
    #[must_use]
    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[must_use]
    pub(super) fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }
}

impl BitOr for Effects {
    type Output = Self;

    #[inline]
    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl BitOrAssign for Effects {
    #[inline]
    fn bitor_assign(&mut self, others: Self) {
        self.0 |= others.0;
    }
}
