//! What pictures are made of, whatever they are written as.

use glam::DVec2;

pub type Rgb = [u8; 3];

pub const BODY: Rgb = [0x1b, 0x1c, 0x20];
pub const PAPER: Rgb = [0xff; 3];

#[derive(Clone, Debug)]
pub struct Shape {
    pub kind: Kind,
    pub points: Vec<DVec2>,
    pub colour: Rgb,
    /// The width of the pen, which rounds corners; for text, the height of its letters.
    pub size: f64,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Polygon,
    Line,
    /// Centred on its one point.
    Text(String),
}

impl Shape {
    pub fn polygon(points: Vec<DVec2>, colour: Rgb, pen: f64) -> Self {
        Self { kind: Kind::Polygon, points, colour, size: pen }
    }

    pub fn line(points: Vec<DVec2>, colour: Rgb, pen: f64) -> Self {
        Self { kind: Kind::Line, points, colour, size: pen }
    }

    pub fn text(text: impl Into<String>, centre: DVec2, colour: Rgb, height: f64) -> Self {
        Self { kind: Kind::Text(text.into()), points: vec![centre], colour, size: height }
    }

    pub fn placed(mut self, scale: f64, offset: DVec2) -> Self {
        self.points.iter_mut().for_each(|point| *point = *point * scale + offset);
        Self { size: self.size * scale, ..self }
    }
}

pub fn mixed(colour: Rgb, other: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|part| (f64::from(colour[part]) * (1.0 - share) + f64::from(other[part]) * share).round() as u8)
}

/// A colour that can be read on `ground`.
pub fn ink_on(ground: Rgb) -> Rgb {
    let [red, green, blue] = ground.map(f64::from);
    if 0.299 * red + 0.587 * green + 0.114 * blue > 130.0 { BODY } else { PAPER }
}

/// The colour of a sticker that is not the subject of the picture.
pub fn faded(colour: Rgb) -> Rgb {
    mixed(colour, [0x6a; 3], 0.72)
}
