//! Blade's single shot at the Ganger, over 4,050 cells. Prints the sum of the chances to drop him.

use eurydice_engine::Engine;

/// A 5M shot drops an unhurt target when it is staged to Deadly and fewer than two successes resist.
const PROGRAM: &str = r#"
function: die at TN:n {
  if TN <= 6 { result: d6 >= TN }
  result: (d6 = 6) * [die at TN - 6]
}
function: drops at NET:n through ARMOR:n {
  if NET < 4 { result: 0 }
  result: ARMOR d [die at 3 + NET / 2] < 2
}
loop SKILL over {3..12} { loop MODIFIER over {-2..6} { loop QUICKNESS over {2..6} {
  NET: SKILL d [die at 4 + MODIFIER] - QUICKNESS d [die at 4]
  loop ARMOR over {1..9} { output [drops at NET through ARMOR] }
} } }
"#;

fn main() {
    let report = Engine::new().run_source(PROGRAM);
    assert!(report.diagnostics.first_error().is_none() && report.outputs.len() == 4050);
    let entries = report.outputs.iter().flat_map(|output| output.distribution.entries());
    println!("{}", entries.filter(|(value, _)| *value == [1]).map(|(_, chance)| chance).sum::<f64>());
}
