// Where everything is now, and the camera. A player's follows their fighter, and a watcher's takes
// in the whole map.

/** @import { Spans } from "../../action/motion.js" */
/** @import { Surface } from "../../action/surface.js" */
/** @import { Entities, Heading, View } from "../../types/generated/arena.js" */
/** @import { GameClient } from "../../types/screen.js" */
/** @import { Fighter } from "./art.js" */
import { entitiesAt } from "../../action/entities.js";
import { Follower, spans } from "../../action/motion.js";
import { Sparks } from "../../action/sparks.js";
import { play } from "../../ui/sound.js";
import * as art from "./art.js";
import { isWithin, sightFrom } from "./fog.js";
import { TEAMS } from "./teams.js";

/** @typedef {{ x: number, y: number }} Point */

const FLASH_MS = 120;
const BULLET_RADIUS = 5;
/** However far out the camera is, nothing is drawn smaller than this, in CSS pixels. */
const LEAST_PX = { fighter: 5, bullet: 1.2, name: 11 };
/** With fewer pixels than this to a unit of the map, names would bury the fighters. */
const LEAST_SCALE_FOR_NAMES = 0.35;
/** How far a thing, or its name, can stick out from its middle. */
const MARGIN = 80;
/** How far the camera looks past the map's edge, to keep a fighter there clear of the scores and thumbs. */
const OVERHANG = 130;

export class Scene {
  /** How far the viewer's fighter is from the middle of the screen, in CSS pixels. */
  offset = { x: 0, y: 0 };

  #client;
  #sparks = new Sparks();
  /** Where the viewer is, or went down. @type {Point | undefined} */
  #focus;
  #own;
  /** @type {Heading | undefined} */
  #heading;
  /** By seat, as they were last drawn. @type {Map<number, Fighter>} */
  #drawn = new Map();
  /** By seat. @type {number[]} */
  #hitAt = [];

  /** @param {GameClient<Heading, unknown, Entities>} client */
  constructor(client) {
    this.#client = client;
    /** @param {"x" | "y"} axis @returns {Follower<Entities>} */
    const follower = (axis) =>
      new Follower(
        ({ entities }) => entities.fighters.find((it) => it.seat === client.seat)?.[axis],
      );
    this.#own = { x: follower("x"), y: follower("y") };
  }

  /** @param {Heading} heading the viewer's own */
  steer(heading) {
    if (this.#heading?.dx && !heading.dx) this.#own.x.brake();
    if (this.#heading?.dy && !heading.dy) this.#own.y.brake();
    this.#heading = heading;
  }

  /** @param {number} seat who went down */
  knockOut(seat) {
    const fighter = this.#drawn.get(seat);
    if (!fighter) return;
    this.#sparks.burst(fighter, [TEAMS[fighter.team].color, "#fff"], 24, 90);
    this.#sparks.say(fighter, "K.O.", "#ffd43b");
  }

  /** @param {Surface} surface @param {View} view @param {number} elapsedMs */
  draw(surface, view, elapsedMs) {
    const { pen, size } = surface;
    const now = spans(this.#client.frames, true);
    // A replay's frame can be ahead of the view that names a latecomer.
    const fighters = now
      ? this.#place(now, elapsedMs).filter(({ seat }) => view.players[seat])
      : [];
    this.#noticeHits(fighters);

    const focus = this.#focus ?? { x: view.width / 2, y: view.height / 2 };
    const fit = 0.97 * Math.min(size.width / view.width, size.height / view.height);
    const zoom = this.#focus ? 1 : fit;
    const [across, down] = [size.width / 2 / zoom, size.height / 2 / zoom];
    const middle = {
      x: keepOn(view.width, focus.x, across),
      y: keepOn(view.height, focus.y, down),
    };
    this.offset = {
      x: (focus.x - middle.x) * surface.unit,
      y: (focus.y - middle.y) * surface.unit,
    };
    /** @param {Point} thing */
    const isOnScreen = (thing, reach = MARGIN) =>
      isWithin(thing, middle, across + reach, down + reach);

    surface.box({ x: 0, y: 0, ...size }, art.COLORS.outside);
    pen.save();
    pen.scale(zoom, zoom);
    pen.translate(across - middle.x, down - middle.y);
    this.#drawMap(surface, view, fighters, isOnScreen);
    const visible = fighters.filter((fighter) => isOnScreen(fighter));
    if (now) this.#drawEntities(surface, view, now, visible, surface.unit * zoom);
    this.#sparks.draw(surface, elapsedMs);
    pen.restore();
    if (this.#focus) art.drawMinimap(surface, view, fighters, focus);
  }

  /** The viewer's own fighter is in the present, and last. @param {Spans<Entities>} now @param {number} elapsedMs */
  #place({ past, present }, elapsedMs) {
    const isOwn = (/** @type {{ seat: number }} */ { seat }) => seat === this.#client.seat;
    const others = entitiesAt(past, "fighters").filter((fighter) => !isOwn(fighter));
    const own = entitiesAt(present, "fighters").findLast(isOwn);
    if (!own || own.isGone) {
      this.#focus = present.to.entities.fallen.find(isOwn) ?? this.#focus;
      return others;
    }
    own.x = this.#own.x.follow(present, elapsedMs);
    own.y = this.#own.y.follow(present, elapsedMs);
    const { aimX = 0, aimY = 0 } = this.#heading ?? {};
    if (aimX || aimY) Object.assign(own, { aimX, aimY });
    this.#focus = own;
    return [...others, own];
  }

  /** @param {Fighter[]} fighters */
  #noticeHits(fighters) {
    for (const fighter of fighters) {
      const before = this.#drawn.get(fighter.seat);
      if (before?.id !== fighter.id || before.health <= fighter.health) continue;
      this.#hitAt[fighter.seat] = performance.now();
      this.#sparks.burst(fighter, [TEAMS[fighter.team].light], 5, 36);
      if (fighter.seat === this.#client.seat) play({ notes: [-17], step: 0.04, wave: "square" });
    }
    this.#drawn = new Map(fighters.map((fighter) => [fighter.seat, fighter]));
  }

  /**
   * @param {Surface} surface
   * @param {View} view
   * @param {Fighter[]} fighters
   * @param {(thing: Point, reach?: number) => boolean} isOnScreen
   */
  #drawMap(surface, view, fighters, isOnScreen) {
    const { pen } = surface;
    const { seat } = this.#client;
    const ownTeam = seat === null ? undefined : view.players[seat].team;
    const seesAll = seat === null && fighters.length > 0;
    const floor = { x: 0, y: 0, width: view.width, height: view.height };
    surface.box(floor, seesAll ? art.COLORS.lit : art.COLORS.dark);
    pen.save();
    pen.clip();
    for (const fighter of fighters) {
      const { sight } = view.builds[view.players[fighter.seat].role];
      if (fighter.team !== ownTeam || !isOnScreen(fighter, sight)) continue;
      surface.polygon(sightFrom(fighter, sight, view.walls), art.COLORS.lit);
    }
    pen.restore();
    art.drawTiles(surface, view);
    pen.strokeStyle = art.COLORS.wall;
    pen.lineWidth = 6;
    pen.strokeRect(-3, -3, view.width + 6, view.height + 6);
    for (const wall of view.walls) if (isOnScreen(wall)) surface.box(wall, art.COLORS.wall, 4);
    for (const pad of view.pads) {
      const style = { color: "#ffffff38", width: 2 };
      if (isOnScreen(pad)) surface.ring(pad.x, pad.y, view.pickupRadius + 5, style);
    }
  }

  /**
   * @param {Surface} surface
   * @param {View} view
   * @param {Spans<Entities>} now
   * @param {Fighter[]} fighters
   * @param {number} scale CSS pixels to a unit of the map
   */
  #drawEntities(surface, view, { past, present }, fighters, scale) {
    const { seat } = this.#client;
    for (const fallen of entitiesAt(past, "fallen")) art.drawFallen(surface, fallen, view);
    for (const it of entitiesAt(past, "pickups")) art.drawPickup(surface, it, view.pickupRadius);

    // A player dodges at their own fighter's moment. A bullet flies straight, so the guess is good.
    const bulletRadius = Math.max(BULLET_RADIUS, LEAST_PX.bullet / scale);
    for (const { x, y, team, appeared } of entitiesAt(seat === null ? past : present, "bullets")) {
      surface.disc(x, y, bulletRadius * appeared, TEAMS[team].color);
    }

    const radius = Math.max(view.fighterRadius, LEAST_PX.fighter / scale);
    for (const fighter of fighters) {
      const isHit = performance.now() - this.#hitAt[fighter.seat] < FLASH_MS;
      art.drawFighter(surface, fighter, view, { radius, isOwn: fighter.seat === seat, isHit });
    }
    if (seat === null && scale < LEAST_SCALE_FOR_NAMES) return;
    const size = Math.max(13, LEAST_PX.name / scale);
    for (const fighter of fighters) {
      art.drawHealth(surface, fighter, view);
      if (fighter.seat !== seat) art.drawName(surface, fighter, view, size);
    }
  }
}

/**
 * Where the camera stands on one axis.
 * @param {number} length the map's
 * @param {number} wanted
 * @param {number} reach half of what the screen shows
 */
function keepOn(length, wanted, reach) {
  const least = Math.min(reach - OVERHANG, length / 2);
  return Math.min(Math.max(wanted, least), length - least);
}
