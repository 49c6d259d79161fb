//! Where the pieces of a cube lie, as sticker numbers.

use glam::IVec3;

pub(crate) const FACE_LETTERS: &[u8; 6] = b"URFDLB";

const NORMALS: [IVec3; 6] = [IVec3::Y, IVec3::X, IVec3::Z, IVec3::NEG_Y, IVec3::NEG_X, IVec3::NEG_Z];
/// Down each face as it lies in the net.
const DOWNS: [IVec3; 6] = [IVec3::Z, IVec3::NEG_Y, IVec3::NEG_Y, IVec3::NEG_Z, IVec3::NEG_Y, IVec3::NEG_Y];

/// The faces of each corner, clockwise from U or D: URF UFL ULB UBR DFR DLF DBL DRB.
pub const CORNERS: [[u8; 3]; 8] =
    [[0, 1, 2], [0, 2, 4], [0, 4, 5], [0, 5, 1], [3, 2, 1], [3, 4, 2], [3, 5, 4], [3, 1, 5]];
/// The faces of each edge: UR UF UL UB DR DF DL DB FR FL BL BR.
pub const EDGES: [[u8; 2]; 12] =
    [[0, 1], [0, 2], [0, 4], [0, 5], [3, 1], [3, 2], [3, 4], [3, 5], [2, 1], [2, 4], [5, 4], [5, 1]];

/// A sticker's centre, in half stickers from the centre of the cube.
pub fn position(size: usize, sticker: usize) -> IVec3 {
    let (face, row, column) = (sticker / (size * size), sticker / size % size, sticker % size);
    let offset = |line: usize| 2 * line as i32 + 1 - size as i32;
    NORMALS[face] * size as i32 + DOWNS[face] * offset(row) + NORMALS[face].cross(DOWNS[face]) * offset(column)
}

/// The sticker whose centre is at `position`.
pub(crate) fn sticker_at(size: usize, position: IVec3) -> usize {
    let face = NORMALS.iter().position(|normal| normal.dot(position) == size as i32).expect("a point on a face");
    let line = |direction: IVec3| (direction.dot(position) + size as i32 - 1) as usize / 2;
    (face * size + line(DOWNS[face])) * size + line(NORMALS[face].cross(DOWNS[face]))
}

/// The stickers of the piece that lies on these faces, moved by `shift` along its edge.
fn piece<const K: usize>(size: usize, faces: [u8; K], shift: IVec3) -> [usize; K] {
    let normals = faces.map(|face| NORMALS[usize::from(face)]);
    let centre = normals.iter().sum::<IVec3>() * (size as i32 - 1) + shift;
    normals.map(|normal| sticker_at(size, centre + normal))
}

pub fn corners(size: usize) -> [[usize; 3]; 8] {
    CORNERS.map(|faces| piece(size, faces, IVec3::ZERO))
}

/// The middle edges of an odd cube.
pub fn edges(size: usize) -> [[usize; 2]; 12] {
    EDGES.map(|faces| piece(size, faces, IVec3::ZERO))
}

/// The fixed centres of an odd cube.
pub fn middles(size: usize) -> [usize; 6] {
    std::array::from_fn(|face| face * size * size + size * size / 2)
}

/// The wings that lie `depth` layers in from a corner, for `depth` in `1..size / 2`. Wings `2e` and `2e + 1` lie on
/// edge `e`. Moves take first stickers to first stickers: a wing cannot flip. A greater `depth` goes on along the
/// same edges, past their middles.
pub fn wings(size: usize, depth: usize) -> [[usize; 2]; 24] {
    std::array::from_fn(|wing| {
        let faces = [EDGES[wing / 2][wing % 2], EDGES[wing / 2][1 - wing % 2]];
        let along = NORMALS[usize::from(faces[0])].cross(NORMALS[usize::from(faces[1])]);
        piece(size, faces, along * (size as i32 - 1 - 2 * depth as i32))
    })
}

/// The 24 centres that the one at this row and column of a face can reach, four a face, clockwise.
pub fn centres(size: usize, row: usize, column: usize) -> [usize; 24] {
    let last = size - 1;
    let spots = [(row, column), (column, last - row), (last - row, last - column), (last - column, row)];
    std::array::from_fn(|centre| (centre / 4 * size + spots[centre % 4].0) * size + spots[centre % 4].1)
}

/// A row and column for each orbit of 24 centres.
pub fn centre_orbits(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..size / 2).flat_map(move |row| (1..size.div_ceil(2)).map(move |column| (row, column)))
}

/// A place as cubers name it, such as UFR.
pub(crate) fn name(size: usize, stickers: &[usize]) -> String {
    let mut faces: Vec<usize> = stickers.iter().map(|sticker| sticker / (size * size)).collect();
    faces.sort_by_key(|face| [0, 2, 1][face % 3]);
    faces.into_iter().map(|face| char::from(FACE_LETTERS[face])).collect()
}

/// A sticker as a person finds it, such as "F row 1 column 3".
pub(crate) fn spot(size: usize, sticker: usize) -> String {
    let face = char::from(FACE_LETTERS[sticker / (size * size)]);
    format!("{face} row {} column {}", sticker / size % size + 1, sticker % size + 1)
}
