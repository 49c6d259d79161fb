//! What each search of a reduction takes and gives, and how wide it is where no budget says so.

use super::bars::Kind;
use super::five;
use super::pacing::Part;
use super::search::beam::{BYTES_OF_BEAMS, MIN_SCALE};

/// How wide the searches are without a budget.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// All of them together take about a tenth of a second.
    Quick,
    Thorough,
}

pub const FINISH: Part = Part { usual: 1.0, least: MIN_SCALE, nanoseconds: 1.5e7, bytes: 1.0, gain: 0.16 };
pub const FOUR: Part = Part { usual: 1.0, least: MIN_SCALE, nanoseconds: 7e7, bytes: BYTES_OF_BEAMS, gain: 0.5 };
/// What the narrowest beams of a 5×5×5 take, since they are often trapped.
const LEAST_SECONDS_OF_FIVE: f64 = 0.1;
const MOVES_PER_JOINT: usize = 30;
/// The nanoseconds for the bars of one depth. A quick search gets less on a small cube, where it only makes a draft, and
/// on a big one, which has many depths.
const THOROUGH_WORK: f64 = 4e7;
const QUICK_WORK_PER_LAYER: f64 = 5e5;
const QUICK_WORK: f64 = 4.5e9;

/// Its scale is the width of its beam.
pub fn bars(size: usize, kind: Kind, care: Care) -> Part {
    let joints = kind.layers(size).len().saturating_sub(1);
    let nanoseconds = (MOVES_PER_JOINT * joints * (900 + 330 * joints)) as f64;
    let work = match care {
        Care::Quick => (QUICK_WORK_PER_LAYER * size as f64).min(QUICK_WORK / (size * size) as f64),
        Care::Thorough => THOROUGH_WORK,
    };
    Part {
        usual: (work / nanoseconds.max(1.0)).max(1.0),
        least: 1.0,
        nanoseconds,
        // A node lives for as long as the longest splice from it may be.
        bytes: ((4 + 2 * joints) * (250 + 24 * joints)) as f64,
        gain: 0.6 * joints as f64,
    }
}

/// The centres of one small cube.
pub fn centres(small_size: usize, care: Care) -> Part {
    let (nanoseconds, gain) = if small_size == 4 { (1e6, 0.2) } else { (4e6, 0.8) };
    let usual = if care == Care::Quick { 1.0 } else { 40.0 };
    Part { usual, least: 1.0, nanoseconds, bytes: BYTES_OF_BEAMS / 10.0, gain }
}

/// A factor for the beam widths of the 5×5×5. Bigger cubes have more depths to reduce, and spend less on each.
pub fn usual_scale_of_five(size: usize) -> f64 {
    match size {
        ..=5 => 2.0,
        6..=7 => 1.0,
        _ => 0.5,
    }
}

pub fn gain_of_reduction(size: usize) -> f64 {
    let of_small_cube = |small_size| if small_size == 4 { FOUR.gain } else { five::GAIN };
    FINISH.gain + over_depths(size, |bars, small_size| bars.gain + of_small_cube(small_size))
}

pub fn gain_of_centres(size: usize) -> f64 {
    over_depths(size, |bars, small_size| bars.gain + centres(small_size, Care::Thorough).gain)
}

/// About how long a reduction takes with its narrowest beams.
pub fn least_seconds(size: usize) -> f64 {
    let of_small_cube = |small_size| if small_size == 4 { 0.5e-9 * FOUR.nanoseconds } else { LEAST_SECONDS_OF_FIVE };
    over_depths(size, |bars, small_size| 1e-9 * bars.nanoseconds + of_small_cube(small_size))
}

/// Adds up a figure that depends on the search for the bars of a depth, and on the size of its small cube.
fn over_depths(size: usize, figure: impl Fn(Part, usize) -> f64) -> f64 {
    let of_depth = |depth| {
        let small_size = if size == 2 * depth + 2 { 4 } else { 5 };
        figure(bars(size, Kind::Centres { depth }, Care::Thorough), small_size)
    };
    (1..size / 2).map(of_depth).sum()
}
