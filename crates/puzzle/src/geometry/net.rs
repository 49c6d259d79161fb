//! Unfolds a solid into the plane.

use super::polygon::Plane;
use glam::{DQuat, DVec2, DVec3};

/// Where a face lies in the net, whose y runs downwards.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    right: DVec3,
    down: DVec3,
    offset: DVec2,
}

impl Placement {
    /// The direction on the face that the net shows as 0 up, 1 right, 2 down or 3 left.
    pub fn toward(&self, quarter: u8) -> DVec3 {
        [-self.down, self.right, self.down, -self.right][usize::from(quarter % 4)]
    }

    pub fn flatten(&self, point: DVec3) -> DVec2 {
        DVec2::new(point.dot(self.right), point.dot(self.down)) + self.offset
    }
}

/// `hinges` pairs each face with the one it hangs on. Without them, faces hang as near to the first as they can.
pub fn unfold(planes: &[Plane], outlines: &[Vec<DVec3>], hinges: &[(usize, usize)]) -> Vec<Placement> {
    let shared = |a: usize, b: usize| -> Vec<DVec3> {
        let is_on_b = |corner: &DVec3| outlines[b].iter().any(|other| other.distance(*corner) < 1e-4);
        outlines[a].iter().copied().filter(is_on_b).collect()
    };
    let mut hinges = hinges.to_vec();
    if hinges.is_empty() {
        let mut placed = vec![0];
        let mut next = 0;
        while let Some(&parent) = placed.get(next) {
            for face in 0..planes.len() {
                if !placed.contains(&face) && shared(face, parent).len() > 1 {
                    placed.push(face);
                    hinges.push((face, parent));
                }
            }
            next += 1;
        }
    }
    let normal = planes[hinges[0].1].normal;
    let down = (-DVec3::Y).reject_from(normal).try_normalize().unwrap_or(DVec3::Z);
    let mut placements = vec![Placement { right: normal.cross(down), down, offset: DVec2::ZERO }; planes.len()];
    for (face, parent) in hinges {
        let fold = DQuat::from_rotation_arc(planes[parent].normal, planes[face].normal);
        let base = placements[parent];
        let turned = Placement { right: fold * base.right, down: fold * base.down, offset: DVec2::ZERO };
        let pivot = shared(face, parent)[0];
        placements[face] = Placement { offset: base.flatten(pivot) - turned.flatten(pivot), ..turned };
    }
    placements
}
