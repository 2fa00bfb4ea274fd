//! What the attack form offers in Shadowrun.

impl crate::form::AttackForm for super::Shadowrun {}
