// `tapwright/vision`: what a game's own reader is built from.

export { crop, halved } from "../base/frame.ts";
export { clamp, clipped, contains, distance, grown, scaled } from "../base/geometry.ts";
export { median, quantile, runsWhere, sum } from "../base/statistics.ts";
export { type Appearance, appearanceOf, unlikeness } from "../vision/appearance.ts";
export { type Blob, findBlobs } from "../vision/blobs.ts";
export { changedShare } from "../vision/changes.ts";
export {
  chroma,
  colourAt,
  colourDistance,
  fromHex,
  luma,
  medianColour,
  medianOfColours,
  type Rgb,
  toHex,
} from "../vision/colour.ts";
export { breakIn, crossingsOf, isScreenshot } from "../vision/covers/breaks.ts";
export { coveredCells, describeCovered } from "../vision/covers/cells.ts";
export { findIcons, type Icon } from "../vision/icons.ts";
export { loadImage, saveImage } from "../vision/image-file.ts";
export {
  cellBox,
  cellsOf,
  gridBox,
  hasGridMoved,
  type Lattice,
  latticeOf,
  type Mesh,
  meshOf,
  middleOf,
  pitchOf,
  scaledLattice,
} from "../vision/lattice/cells.ts";
export { findGrids, type GridSearch } from "../vision/lattice/grids.ts";
export { findLattices } from "../vision/lattice/lattice.ts";
export { findTiles } from "../vision/lattice/tiles.ts";
export { findMarks } from "../vision/marks.ts";
export { fitProjection, flattened } from "../vision/perspective/homography.ts";
export { findRuledGrids } from "../vision/perspective/ruled-grid.ts";
export { boundsAbove, greyOf, type Plane, peakIn, resample, transposed } from "../vision/plane.ts";
export { coveredReading, cutOffReading, readHalvedFirst, required } from "../vision/reading.ts";
export { repairsOf } from "../vision/repair.ts";
export { strongestInk } from "../vision/surround.ts";
export { isShaded } from "../vision/text/shade.ts";
export { says } from "../vision/text/wording.ts";
