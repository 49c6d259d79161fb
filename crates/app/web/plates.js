// Draws a part of a face, in either view: its stickers, and the lines, letters and marks on them.
import { bitmapOf, suitsBitmap } from "./bitmaps.js";
import { around, projected, scaleOf } from "./projection.js";
import { BLANK, MARK } from "./protocol.js";
import { css, fillTiles, inkOn, rgbOf, traceTile } from "./tiles.js";

/** @import { Point, Vector } from "./vector.js" */
/** @import { Projection } from "./projection.js" */
/** @import { Shape, Tile } from "./shape.js" */
/** @import { Block, Plate } from "./solids.js" */

/**
 * @typedef {object} Scene
 * @property {Shape} shape
 * @property {Uint8Array} stickers
 * @property {(Block & { angle: number }) | null} [turn] Under way from `stickers`.
 * @property {boolean} [hasLetters]
 * @property {boolean} [showsHiddenFaces]
 * @property {boolean} [isInColour] Also where the pieces are told apart by size.
 * @property {number | null} [cursor]
 * @property {Set<number>} [wrong] Stickers to cross out.
 */

/** @type {Vector} */
export const BODY = [15, 16, 20];
/** @type {Vector} */
const SILVER = [226, 231, 240];
const SMALLEST_LETTER = 8;
/** Letters are drawn at this size and scaled, since a canvas is slow to change fonts. */
const FONT_SIZE = 20;

/**
 * Adds a polygon to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} corners
 * @param {Projection} [map]
 */
export function trace(context, corners, map) {
  corners.forEach((corner, index) => context[index ? "lineTo" : "moveTo"](...(map ? projected(map, corner) : corner)));
  context.closePath();
}

/**
 * Fills the path as plastic. The pen rounds its corners and closes the seams.
 * @param {CanvasRenderingContext2D} context
 * @param {number} brightness
 * @param {number} pen
 */
export function fillBody(context, brightness, pen) {
  context.fillStyle = context.strokeStyle = css(BODY, brightness);
  context.lineWidth = pen;
  context.fill();
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Plate} plate
 * @param {Projection} map
 * @param {number} [brightness]
 */
export function drawPlate(context, scene, plate, map, brightness = 1) {
  const { shape, stickers } = scene;
  const isSilver = shape.data.heights !== null && !scene.isInColour;
  /** @param {number} sticker */
  const colourOf = (sticker) => (isSilver && sticker !== BLANK ? SILVER : rgbOf(shape, sticker));
  if (suitsBitmap(shape, map)) drawBitmap(context, scene, plate, map, brightness);
  else fillTiles(context, shape, plate.tiles, map, stickers, (sticker) => css(colourOf(sticker), brightness));

  const pixels = scaleOf(map) * shape.unit;
  const hasLetters = Boolean(scene.hasLetters) && pixels >= SMALLEST_LETTER;
  if (hasLetters || shape.data.quarters || scene.wrong?.size) {
    const { clientWidth, clientHeight } = context.canvas;
    for (const tile of plate.tiles) {
      const [x, y] = projected(map, tile.centre);
      if (x < -pixels || y < -pixels || x > clientWidth + pixels || y > clientHeight + pixels) continue;
      context.save();
      context.transform(...around(map, tile.centre));
      context.scale(tile.radius, tile.radius);
      context.fillStyle = context.strokeStyle = inkOn(colourOf(stickers[tile.index]));
      drawMarks(context, scene, tile, hasLetters);
      context.restore();
    }
  }
  const chosen =
    shape.tiles[scene.cursor ?? -1]?.face === plate.face && plate.tiles.find(({ index }) => index === scene.cursor);
  if (chosen) drawCursor(context, shape, chosen, map);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Plate} plate
 * @param {Projection} map
 * @param {number} brightness
 */
function drawBitmap(context, { shape, stickers }, plate, map, brightness) {
  context.save();
  context.beginPath();
  trace(context, plate.outline, map);
  context.clip();
  context.transform(...around(map, [0, 0]));
  context.globalAlpha *= brightness;
  context.imageSmoothingQuality = "medium";
  context.drawImage(...bitmapOf(shape, plate.face, stickers));
  context.restore();
}

/**
 * Draws in the sticker's own coordinates, in which its radius is 1.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Tile} tile
 * @param {boolean} hasLetter
 */
function drawMarks(context, { shape, stickers, wrong }, { index }, hasLetter) {
  const sticker = stickers[index];
  /** @type {(lines: Point[][], width: number) => void} */
  const stroke = (lines, width) => {
    context.beginPath();
    for (const line of lines) line.forEach((point, at) => context[at ? "lineTo" : "moveTo"](...point));
    context.lineWidth = width;
    context.stroke();
  };
  if (wrong?.has(index)) {
    // prettier-ignore
    return stroke([[[-0.45, -0.45], [0.45, 0.45]], [[-0.45, 0.45], [0.45, -0.45]]], 0.24);
  }
  if (shape.data.quarters && sticker !== BLANK) {
    const angle = ((Math.floor(sticker / MARK) + shape.data.quarters[index]) * Math.PI) / 2;
    context.rotate(angle);
    // prettier-ignore
    stroke([[[0, 0.45], [0, -0.45]], [[-0.22, -0.2], [0, -0.45], [0.22, -0.2]]], 0.12);
    context.rotate(-angle);
    // The letter goes beside the line, along the long side of the triangle.
    const isSideways = shape.data.quarters[index] % 2;
    context.translate(0.85 * (1 - isSideways), 0.85 * isSideways);
    context.scale(0.5, 0.5);
  }
  if (hasLetter) {
    context.scale(1.05 / FONT_SIZE, 1.05 / FONT_SIZE);
    context.fillText(sticker === BLANK ? "?" : shape.data.colours[sticker % MARK].letter, 0, FONT_SIZE * 0.36);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Shape} shape
 * @param {Tile} tile
 * @param {Projection} map
 */
function drawCursor(context, shape, tile, map) {
  context.beginPath();
  traceTile(context, shape, tile, map);
  context.closePath();
  for (const [width, style] of /** @type {const} */ ([
    [6, "#111"],
    [3, "#ff5ce1"],
  ])) {
    [context.lineWidth, context.strokeStyle] = [width, style];
    context.stroke();
  }
}

/**
 * Sets what all drawing takes for granted.
 * @param {CanvasRenderingContext2D} context
 */
export function prepare(context) {
  context.lineJoin = context.lineCap = "round";
  context.font = `650 ${FONT_SIZE}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
}
