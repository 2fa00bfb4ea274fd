//! campaign_properties
