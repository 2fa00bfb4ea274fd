//! The words of an attack's working. The rules behind them are tested in `firefight-rules`.

use crate::rulings::bench::Bench;
use crate::support::{Desk, has};

#[test]
fn the_worked_example_is_told_step_by_step() {
    let rolls = "6 5 5 4 4 4 2 1/5 4 3 1/6 6 2 1";
    let attack = format!("attack example Blade Ganger --rounds 3 --rolls \"{rolls}\"");
    has(
        &Desk::new().ok(&attack),
        &[
            "8 dice",
            "4 dice (quickness 4) against 6",
            "to 6D",
            "Serious wound",
            "recoil +2",
        ],
    );
}

#[test]
fn shadowrun_tells_the_damage_code_and_what_becomes_of_a_barrier() {
    Bench::shadowrun()
        .says("B --weapon club", "0", &["(6M Stun)"])
        .says("B --through 8", "0", &["not weakened", "8 is now 8"])
        .says("B --through 7", "0", &["weakened, but not holed"])
        .says("B --through 3", "0", &["is holed", "3 is now 2"]);
}

#[test]
fn serenity_tells_the_location_and_each_effect() {
    let bench = Bench::serenity();
    bench
        .says("B", "7/16/3", &["heart", "bleeding"])
        .says("B", "7/5/5", &["3 Life Points", "weapon arm disabled"])
        .says("B --weapon assault --spray", "5/6/5", &["suppressed"])
        .says("B --weapon taser --distance 5", "3/11", &["shrugs"])
        .says("B --weapon sonic --distance 5", "3/12", &["for 3 turns"]);
    let hopeless = bench.desk.ok("attack bench.toml A B --modifier -9");
    has(&hopeless, &["impossible"]);
}
