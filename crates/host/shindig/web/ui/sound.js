import { h } from "./dom.js";
import { icon } from "./icons.js";
import { recall, remember } from "./remember.js";

/** @typedef {{ notes: number[], step?: number, wave?: OscillatorType }} Tune semitones from A4 */

/** @satisfies {Record<string, Tune>} */
const TUNES = {
  tap: { notes: [10], step: 0.04 },
  tick: { notes: [7], step: 0.05, wave: "sine" },
  pop: { notes: [3, 15], step: 0.04, wave: "sine" },
  join: { notes: [3, 10] },
  go: { notes: [3, 7, 15], wave: "square" },
  good: { notes: [7, 10, 15] },
  bad: { notes: [-14, -19], step: 0.12, wave: "sawtooth" },
  reveal: { notes: [-2, 0, 3, 5, 10], step: 0.05 },
  win: { notes: [3, 7, 10, 15, 10, 15, 19], step: 0.11 },
};

/** @type {AudioContext | undefined} */
let audio;
let muted = recall("muted") === "true";

// Browsers allow sound only after a touch or a key.
for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, { capture: true });

function wake() {
  if (muted || !globalThis.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof TUNES | Tune} sound */
export function play(sound) {
  if (muted || audio?.state !== "running" || document.hidden) return;
  /** @type {Tune} */
  const {
    notes,
    step = 0.08,
    wave = "triangle",
  } = typeof sound === "string" ? TUNES[sound] : sound;
  for (const [index, note] of notes.entries()) {
    const at = audio.currentTime + index * step;
    const tone = new OscillatorNode(audio, { type: wave, frequency: 440 * 2 ** (note / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(wave === "sine" || wave === "triangle" ? 0.16 : 0.05, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + step * 2.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + step * 2.5);
  }
}

/** The button that mutes every sound. @param {() => void} redraw */
export function muteButton(redraw) {
  const onclick = () => {
    muted = !muted;
    remember("muted", String(muted));
    wake();
    play("pop");
    redraw();
  };
  const props = { type: "button", "aria-label": "Mute", "aria-pressed": muted, onclick };
  return h("button.icon-button", props, icon(muted ? "muted" : "sound"));
}
