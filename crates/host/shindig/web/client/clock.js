const SAMPLES_KEPT = 8;

/** The room's time, which owes nothing to the device's idea of the date. */
export class RoomClock {
  #offset = 0;
  /** @type {{ trip: number, offset: number }[]} */
  #samples = [];

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * Takes the server's word, which is late by the journey, if it is far from what was thought.
   * @param {number} roomTime
   */
  hear(roomTime) {
    const slowest = Math.max(0, ...this.#samples.map(({ trip }) => trip));
    if (this.#samples.length > 0 && Math.abs(roomTime - this.now()) < slowest + 100) return;
    this.#samples = [];
    this.#offset = roomTime - performance.now();
  }

  /**
   * Of the recent pings, the quickest leaves the least doubt.
   * @param {number} sentAt
   * @param {number} roomTime
   */
  measure(sentAt, roomTime) {
    const trip = performance.now() - sentAt;
    const offset = roomTime - sentAt - trip / 2;
    // The page's own clock may have stood still while the device slept.
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offset - offset) <= (old.trip + trip) / 2 + 5,
    );
    this.#samples = [...agreeing, { trip, offset }].slice(-SAMPLES_KEPT);
    this.#offset = this.#samples.reduce((best, one) => (one.trip < best.trip ? one : best)).offset;
  }
}
