//! house_rules_serenity
