//! What every chart has: its canvas, its title and its labels.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Axis;
use crate::measure::Measure;

pub(super) const SIZE: (u32, u32) = (820, 460);
pub(super) const FONT: &str = "sans-serif";
pub(super) const CENTRED: Pos = Pos {
    h_pos: HPos::Center,
    v_pos: VPos::Center,
};

pub(super) type Drawn = Result<(), Box<dyn Error>>;
pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub(super) fn frame<'a, 'b>(
    canvas: &'a Canvas<'b>,
    title: &str,
) -> Result<ChartBuilder<'a, 'static, SVGBackend<'b>>, Box<dyn Error>> {
    canvas.fill(&WHITE).map_err(|why| why.to_string())?;
    let mut builder = ChartBuilder::on(canvas);
    builder
        .caption(title, (FONT, 20))
        .margin(14)
        .x_label_area_size(48)
        .y_label_area_size(72);
    Ok(builder)
}

pub(super) fn figure(measure: &Measure, value: f64) -> String {
    if measure.is_chance {
        format!("{:.0}%", 100.0 * value)
    } else {
        format!("{value:.1}")
    }
}

/// The value at a whole-numbered place on an axis.
pub(super) fn label(axis: &Axis, at: f64) -> String {
    let is_whole = at > -0.01 && (at - at.round()).abs() < 0.01;
    let value = axis.values.get(at.round() as usize).filter(|_| is_whole);
    value.cloned().unwrap_or_default()
}
