//! turns_shadowrun
