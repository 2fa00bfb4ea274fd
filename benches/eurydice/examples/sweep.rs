//! Blade's single shot at the Ganger, over 4,050 cells. Prints the sum of the chances to drop him.

use eurydice_engine::Engine;

const DIE: &str = "
function: die at TN:n {
  if TN <= 6 { result: d6 >= TN }
  result: (d6 = 6) * [die at TN - 6]
}";

/// Each cell's whole distribution of damage levels, as a sweep gives it. Deadly is 4.
const LEVELS: &str = "
function: level at NET:n through ARMOR:n {
  if NET < 1 { result: 0 }
  STAGED: 2 + NET / 2
  POWER: 5 + [highest of 0 and STAGED - 4]
  result: [highest of 0 and [lowest of 4 and STAGED] - (ARMOR d [die at POWER]) / 2]
}
loop SKILL over {3..12} { loop MODIFIER over {-2..6} { loop QUICKNESS over {2..6} { loop ARMOR over {1..9} {
  output [level at SKILL d [die at 4 + MODIFIER] - QUICKNESS d [die at 4] through ARMOR]
} } } }";

/// Cut down by hand to the one chance: staged to Deadly, with fewer than two successes to resist.
const DOWN_ONLY: &str = "
function: drops at NET:n through ARMOR:n {
  if NET < 4 { result: 0 }
  result: ARMOR d [die at 3 + NET / 2] < 2
}
loop SKILL over {3..12} { loop MODIFIER over {-2..6} { loop QUICKNESS over {2..6} {
  NET: SKILL d [die at 4 + MODIFIER] - QUICKNESS d [die at 4]
  loop ARMOR over {1..9} { output [drops at NET through ARMOR] }
} } }";

fn main() {
    let (program, down) = if std::env::args().any(|arg| arg == "down") {
        (DOWN_ONLY, 1)
    } else {
        (LEVELS, 4)
    };
    let report = Engine::new().run_source(&format!("{DIE}{program}"));
    assert!(report.diagnostics.first_error().is_none() && report.outputs.len() == 4050);
    let entries = report
        .outputs
        .iter()
        .flat_map(|output| output.distribution.entries());
    println!(
        "{}",
        entries
            .filter(|(value, _)| *value == [down])
            .map(|(_, chance)| chance)
            .sum::<f64>()
    );
}
