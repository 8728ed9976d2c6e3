// `tapwright/vision`: what a game's own reader is built from.
export { type Blob, findBlobs } from "./blobs.ts";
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
} from "./colour.ts";
export { changedShare, crop, halved } from "./frame.ts";
export { clamp, clipped, contains, distance, grown } from "./geometry.ts";
export { findIcons, type Icon } from "./icons.ts";
export { loadImage, saveImage } from "./image-file.ts";
export { findLattices, type Lattice } from "./lattice/lattice.ts";
export { findMarks } from "./marks.ts";
export { fitProjection, flattened } from "./perspective/homography.ts";
export { findRuledGrids, type Mesh } from "./perspective/ruled-grid.ts";
export { boundsAbove, greyOf, type Plane, peakIn, resample, transposed } from "./plane.ts";
export { required } from "./reading.ts";
export { median, quantile, runsWhere, sum } from "./statistics.ts";
export { strongestInk } from "./surround.ts";
export { isShaded } from "./text/shade.ts";
export { says } from "./text/wording.ts";
