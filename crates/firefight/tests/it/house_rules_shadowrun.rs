//! house_rules_shadowrun
