/**
 * Prints the mean time of one unit of work in nanoseconds, over a second, after a warm-up.
 * @param {number} units how many one call does
 * @param {() => unknown} batch
 */
export async function printNanoseconds(units, batch) {
  let nanoseconds = 0;
  for (const length of [1500, 1000]) {
    const began = performance.now();
    let done = 0;
    for (; performance.now() - began < length; done += units) await batch();
    nanoseconds = ((performance.now() - began) * 1e6) / done;
  }
  console.log(nanoseconds.toFixed(1));
}
