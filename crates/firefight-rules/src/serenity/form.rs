//! What the attack form offers in Serenity.

impl crate::form::AttackForm for super::Serenity {}
