//! Draws a KPuzzle, which has no shape: for each orbit, its pieces in rows, each a strip of its stickers.

use crate::panel::Panel;
use crate::shape::{BODY, Shape, faded, ink_on, mixed};
use glam::dvec2;
use twistlab_puzzle::colour::{ANY, COLOURS};
use twistlab_puzzle::{Error, State};

const PIECES_IN_A_ROW: usize = 12;

pub fn panel(state: &State, subject: &[bool]) -> Result<Panel, Error> {
    let mechanism = state.puzzle().mechanism()?;
    let mut panel = Panel { shapes: Vec::new(), centres: Vec::new(), unit: 1.0 };
    let mut top = 0.0;
    for face in state.puzzle().faces() {
        let turns = mechanism.pieces[mechanism.piece_of[face.stickers.start]].len();
        let pitch = turns as f64 + 0.3;
        panel.shapes.push(Shape::text(&face.name, dvec2(face.name.len() as f64 * 0.19, top + 0.3), BODY, 0.5));
        for (offset, sticker) in face.stickers.clone().enumerate() {
            let (place, label) = (offset / turns, usize::from(state.sticker(sticker)));
            let corner = dvec2(
                (place % PIECES_IN_A_ROW) as f64 * 1.3,
                top + 0.8 + (place / PIECES_IN_A_ROW) as f64 * pitch + (offset % turns) as f64,
            );
            // A piece's first sticker is the bright one, and carries its number.
            let mut fill =
                mixed(COLOURS[label / turns % COLOURS.len()].rgb, BODY, if label % turns == 0 { 0.0 } else { 0.5 });
            if subject.get(sticker) == Some(&false) {
                fill = faded(fill);
            }
            let square = |margin: f64| {
                [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                    .map(|(x, y)| corner + margin + dvec2(x, y) * (1.0 - 2.0 * margin))
                    .into()
            };
            panel.shapes.extend([Shape::polygon(square(0.0), BODY, 0.05), Shape::polygon(square(0.1), fill, 0.1)]);
            if label % turns == 0 && label != usize::from(ANY) {
                panel.shapes.push(Shape::text((label / turns).to_string(), corner + 0.5, ink_on(fill), 0.45));
            }
            panel.centres.push(Some(corner + 0.5));
        }
        top += 1.0 + (face.stickers.len() / turns).div_ceil(PIECES_IN_A_ROW) as f64 * pitch;
    }
    Ok(panel)
}
