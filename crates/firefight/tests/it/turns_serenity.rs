//! turns_serenity
