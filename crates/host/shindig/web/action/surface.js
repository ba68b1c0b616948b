/** More device pixels than this cost battery and show nothing. */
const MAX_DENSITY = 2.5;
/** A field is turned only if that makes it this much larger. */
const WORTH_TURNING = 1.1;
/** The most time that one frame of animation may cover, as after a hidden tab. */
const LONGEST_STEP_MS = 100;

/** The page's darkest colour, for outlines. */
export const INK = "#1b1038";

/** Whether the user has asked for less motion. Decoration must then keep still. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A crisp canvas that shows a field as large as fits, and redraws it at the display's rate.
 * Drawing is in the field's own units.
 */
export class Surface {
  /** The room that the field may fill. The page gives it a size. */
  element = document.createElement("div");
  /** Exactly covers the field, for overlays. Its CSS `--unit` is the length of one field unit. */
  field = document.createElement("div");
  canvas = document.createElement("canvas");
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  /** Whether the field is turned a quarter, so that its x axis points up the screen. */
  isTurned = false;
  /** The field's, in its own units. It changes only with the option `fills`. */
  size;
  /** The length of one field unit, in CSS pixels. */
  unit = 1;

  #font = "sans-serif";

  /**
   * @param {object} options
   * @param {{ width: number, height: number }} options.size the field's, in its own units
   * @param {string} options.label what the picture is, for those who cannot see it
   * @param {(elapsedMs: number) => void} options.draw paints the whole field with {@link pen}
   * @param {AbortSignal} options.signal stops it
   * @param {boolean} [options.fills] the field keeps its area but takes the shape of its room
   * @param {boolean} [options.mayTurn]
   * @param {() => void} [options.onTurn]
   * @param {() => void} [options.onBlank] for a `draw` that paints only what is new
   */
  constructor({ size, label, draw, signal, fills = false, mayTurn = false, onTurn, onBlank }) {
    this.size = size;
    this.element.className = "action-surface";
    this.field.className = "action-field";
    this.canvas.role = "img";
    this.canvas.ariaLabel = label;
    this.field.append(this.canvas);
    this.element.append(this.field);

    const observer = new ResizeObserver(([{ contentRect }]) => {
      const wasTurned = this.isTurned;
      if (fills) this.size = reshaped(size, contentRect);
      this.#fit(contentRect, mayTurn);
      if (this.isTurned !== wasTurned) onTurn?.();
      // Resizing a canvas blanks it.
      onBlank?.();
      draw(0);
    });
    observer.observe(this.element);

    let last = performance.now();
    let request = requestAnimationFrame(function paint(now) {
      request = requestAnimationFrame(paint);
      draw(Math.min(Math.max(now - last, 0), LONGEST_STEP_MS));
      last = now;
    });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(request);
    });
  }

  /**
   * A direction on the screen, as one on the field.
   * @param {{ x: number, y: number }} direction
   */
  toField({ x, y }) {
    return this.isTurned ? { x: 0 - y, y: x } : { x, y };
  }

  /**
   * Runs `paint` with the origin at a place on the field, and the axes of the screen.
   * @param {number} x
   * @param {number} y
   * @param {() => void} paint
   */
  upright(x, y, paint) {
    this.pen.save();
    this.pen.translate(x, y);
    if (this.isTurned) this.pen.rotate(Math.PI / 2);
    paint();
    this.pen.restore();
  }

  /**
   * Writes centred text.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {{ size: number, color: string, outline?: string, maxWidth?: number }} style
   */
  write(text, x, y, { size, color, outline, maxWidth }) {
    const { pen } = this;
    pen.font = `800 ${size}px ${this.#font}`;
    if (outline) {
      pen.strokeStyle = outline;
      pen.lineWidth = size / 4;
      pen.strokeText(text, x, y, maxWidth);
    }
    pen.fillStyle = color;
    pen.fillText(text, x, y, maxWidth);
  }

  /**
   * Fills a disc.
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {string | CanvasGradient} color
   */
  disc(x, y, radius, color) {
    this.#circle(x, y, radius);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  /**
   * Strokes a circle.
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {{ color: string, width: number, dash?: number[] }} style
   */
  ring(x, y, radius, { color, width, dash = [] }) {
    this.#circle(x, y, radius);
    this.pen.strokeStyle = color;
    this.pen.lineWidth = width;
    this.pen.setLineDash(dash);
    this.pen.stroke();
    this.pen.setLineDash([]);
  }

  /**
   * Fills a box.
   * @param {{ x: number, y: number, width: number, height: number }} box
   * @param {string | CanvasGradient} color
   * @param {number | number[]} [corners] their radii
   */
  box({ x, y, width, height }, color, corners = 0) {
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, corners);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  /**
   * Fills a polygon.
   * @param {number[]} points x and y by turns
   * @param {string | CanvasGradient} color
   */
  polygon(points, color) {
    this.#path(points);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  /**
   * Strokes a line.
   * @param {number[]} points x and y by turns
   * @param {string} color
   * @param {number} width
   */
  line(points, color, width) {
    this.#path(points);
    this.pen.strokeStyle = color;
    this.pen.lineWidth = width;
    this.pen.stroke();
  }

  /** @param {number[]} points */
  #path(points) {
    this.pen.beginPath();
    for (let at = 0; at < points.length; at += 2) this.pen.lineTo(points[at], points[at + 1]);
  }

  /** @param {number} x @param {number} y @param {number} radius */
  #circle(x, y, radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
  }

  /** @param {DOMRectReadOnly} room @param {boolean} mayTurn */
  #fit(room, mayTurn) {
    const { width, height } = this.size;
    const plain = Math.min(room.width / width, room.height / height);
    const turned = Math.min(room.width / height, room.height / width);
    this.isTurned = mayTurn && turned > plain * WORTH_TURNING;
    const [unit, across, down] = this.isTurned ? [turned, height, width] : [plain, width, height];
    this.unit = unit || 1;
    const density = Math.min(devicePixelRatio, MAX_DENSITY);
    const { canvas, pen, field } = this;
    canvas.width = Math.max(1, Math.floor(across * unit * density));
    canvas.height = Math.max(1, Math.floor(down * unit * density));
    field.style.width = `${canvas.width / density}px`;
    field.style.height = `${canvas.height / density}px`;
    field.style.setProperty("--unit", `${unit}px`);
    field.dataset.turned = String(this.isTurned);

    const scaleX = canvas.width / across;
    const scaleY = canvas.height / down;
    if (this.isTurned) pen.setTransform(0, -scaleY, scaleX, 0, 0, canvas.height);
    else pen.setTransform(scaleX, 0, 0, scaleY, 0, 0);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    pen.lineCap = "round";
    this.#font = getComputedStyle(field).fontFamily;
  }
}

/** @param {{ width: number, height: number }} size @param {DOMRectReadOnly} room */
function reshaped(size, { width, height }) {
  const unit = Math.sqrt((width * height) / (size.width * size.height));
  return unit > 0 ? { width: width / unit, height: height / unit } : size;
}
