/** Whether an item shares its place. @param {number[]} places @param {number} index */
export const isTied = (places, index) => places.filter((one) => one === places[index]).length > 1;

/** "2", or "=2" for a place that is shared. @param {number[]} places @param {number} index */
export const placeName = (places, index) => `${isTied(places, index) ? "=" : ""}${places[index]}`;
