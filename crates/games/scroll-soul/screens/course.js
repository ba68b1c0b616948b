// The sky, the platforms and the lava.

/** @import { Surface } from "../../action/surface.js" */
/** @import { Platform, Stage } from "../../types/generated/scroll-soul.js" */
import { INK } from "../../action/surface.js";

const POST_SPACING = 150;
const GLOW = 130;
const HEIGHT_MARKS = 500;
const PIXELS_A_METRE = 20;

/** A height, as players read it. @param {number} pixels */
export const metres = (pixels) => Math.ceil(pixels / PIXELS_A_METRE);

/** The y of the lava's surface. @param {Stage} stage @param {number} viewportY */
export const lavaLevel = ({ height, lavaHeight }, viewportY) => viewportY + height - lavaHeight;

/** Where a platform is at a tick, which may be fractional. @param {Platform} platform @param {number} tick */
export function platformAt([x, y, width, sway, shrinksAt, leastWidth], tick) {
  const middle = sway ? x + Math.abs(((1.5 * tick) % (2 * sway)) - sway) : x;
  const across = Math.max(leastWidth, width - Math.max(0, tick - shrinksAt) / 5);
  return { x: middle - across / 2, y, width: across };
}

/**
 * A feed of blank posts that scrolls for ever, in screen coordinates.
 * @param {Surface} surface
 * @param {Stage} stage
 * @param {number} top the world's y at the top of the screen
 * @param {number} drift how far the feed has scrolled
 */
export function drawSky(surface, { width, height }, top, drift) {
  surface.box({ x: 0, y: 0, width, height }, `hsl(${255 + 45 * Math.sin(top / 2500)} 55% 15%)`);
  const first = Math.floor(drift / POST_SPACING);
  for (let post = first; post <= first + height / POST_SPACING; post++) {
    const x = post % 2 ? 30 : 130;
    const y = post * POST_SPACING - drift;
    surface.box({ x, y, width: 240, height: 110 }, "#ffffff06", 16);
    surface.disc(x + 40, y + 40, 22, "#ffffff08");
    surface.box({ x: x + 76, y: y + 20, width: 140, height: 70 }, "#ffffff05", 10);
  }
  const mark = Math.ceil(top / HEIGHT_MARKS) * HEIGHT_MARKS;
  for (const y of [mark, mark + HEIGHT_MARKS].filter((y) => y < 0)) {
    surface.write(`${metres(-y)} m`, width / 2, y - top, { size: 56, color: "#ffffff1c" });
  }
}

/** The lava's light, which shows even when it is far below. @param {Surface} surface @param {Stage} stage @param {number} level on the screen */
export function drawGlow(surface, { width, height }, level) {
  const bottom = Math.min(level, height);
  const glow = surface.pen.createLinearGradient(0, bottom - GLOW, 0, bottom);
  glow.addColorStop(0, "#ff4d1a00");
  glow.addColorStop(1, `rgb(255 77 26 / ${Math.max(0.15, 0.55 - (level - bottom) / 1000)})`);
  surface.box({ x: 0, y: bottom - GLOW, width, height: GLOW + 5 }, glow);
}

/** @param {Surface} surface @param {Stage} stage @param {Platform} platform @param {number} tick */
export function drawPlatform(surface, { platformHeight: height }, platform, tick) {
  const [start, , fullWidth, sway, , leastWidth] = platform;
  const { x, y, width } = platformAt(platform, tick);
  if (width <= 0) return;
  if (sway) {
    const middle = x + width / 2;
    const axis = y + height / 2;
    surface.line([start - fullWidth / 2, axis, start + sway + fullWidth / 2, axis], "#7fb4ff40", 2);
    surface.box({ x, y, width, height }, "#7fb4ff", height / 2);
    for (const side of [-1, 1]) {
      const wheel = middle + side * (width / 2 - 14);
      const tip = middle + side * 13;
      surface.disc(wheel, y + height + 2, 5, "#7fb4ff");
      surface.disc(wheel, y + height + 2, 2, INK);
      surface.polygon([tip, axis, tip - side * 8, y + 1.5, tip - side * 8, y + height - 1.5], INK);
    }
  } else if (leastWidth < fullWidth) {
    const teeth = Math.round(fullWidth / 14);
    const jaw = Array.from({ length: 2 * teeth + 1 }, (_, index) => [
      x + width - (width * index) / (2 * teeth),
      y + (index % 2 ? height + 5 : height - 4),
    ]);
    surface.line([start - fullWidth / 2, y + 1, start + fullWidth / 2, y + 1], "#ff9a3d40", 1.5);
    surface.polygon([x, y, x + width, y, ...jaw.flat()], "#ff9a3d");
    surface.box({ x, y, width, height: 3 }, "#ffd9a8");
  } else {
    surface.box({ x, y, width, height: height + 2 }, "#1d9e6c", 2);
    surface.box({ x, y, width, height: height / 2 }, "#6bf5b8", 2);
  }
}

/**
 * @param {Surface} surface
 * @param {Stage} stage
 * @param {number} level the y of its surface
 * @param {number} seconds drives the waves
 */
export function drawLava(surface, { width, height }, level, seconds) {
  for (const [layer, color] of ["#ffd43b", "#ff7a1a", "#e8361c"].entries()) {
    const crest = Array.from({ length: width / 10 + 1 }, (_, index) => [
      index * 10,
      level + layer * layer * 5 + 3 * Math.sin(index * 0.6 + seconds * (2 - 1.5 * layer) + layer),
    ]);
    surface.polygon([...crest.flat(), width, level + height, 0, level + height], color);
  }
  for (let bubble = 0; bubble < 7; bubble++) {
    const age = (seconds * 0.5 + bubble * 0.37) % 1;
    surface.disc(((bubble * 151) % width) + 20, level + 34 - age * 62, 4.5 * (1 - age), "#ffd43b");
  }
}
