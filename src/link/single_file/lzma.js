// Browsers have only gzip, and LZMA packs code a seventh smaller. The format is the LZMA SDK's, with
// no header, 3 bits of literal context and no bits of position.

/**
 * @param {Uint8Array} input
 * @param {number} size Of what it holds.
 */
export const expand = (input, size) => {
  // The range decoder. Each entry of a table is the chance of a 0, in 2048ths.
  let read = 0;
  let range = 2 ** 32 - 1;
  let code = 0;
  while (read < 5) code = code * 256 + input[read++];

  /** @param {number} length */
  const table = (length) => new Uint16Array(length).fill(1024);
  const refill = () => {
    if (range >= 2 ** 24) return;
    range *= 256;
    code = code * 256 + input[read++];
  };
  /** @type {(chances: Uint16Array, at: number) => number} */
  const bit = (chances, at) => {
    const chance = chances[at];
    const bound = (range >>> 11) * chance;
    const isSet = code >= bound;
    chances[at] += isSet ? -(chance >> 5) : (2048 - chance) >> 5;
    range = isSet ? range - bound : bound;
    if (isSet) code -= bound;
    refill();
    return +isSet;
  };
  const evenBit = () => {
    range >>>= 1;
    const isSet = code >= range;
    if (isSet) code -= range;
    refill();
    return +isSet;
  };
  /** @type {(chances: Uint16Array, start: number, bits: number, isReversed?: boolean) => number} */
  const number = (chances, start, bits, isReversed) => {
    let node = 1;
    let reversed = 0;
    for (let place = 0; place < bits; place++) {
      node = 2 * node + bit(chances, start + node);
      reversed |= (node & 1) << place;
    }
    return isReversed ? reversed : node - (1 << bits);
  };

  // The stream is a row of literal bytes, and of matches that copy earlier output.
  const [isMatch, isRepeat, isOlder, isOlderStill, isOldest, isLong] = Array.from(
    { length: 6 },
    () => table(12),
  );
  const [literals, newLengths, repeatLengths, slots, nearBits, lowBits] = [
    8 * 768,
    273,
    273,
    256,
    128,
    16,
  ].map(table);
  const output = new Uint8Array(size);
  /** The last four, newest first. */
  const distances = [1, 1, 1, 1];
  let written = 0;
  /** Sums up the last few packets. From 7 on, the last one was a match. */
  let state = 0;

  const literal = () => {
    const start = 768 * (output[written - 1] >> 5);
    // After a match, the byte that would have gone on with it predicts this one, until they differ.
    let predicts = state >= 7;
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const expected = predicts ? (output[written - distances[0]] >> place) & 1 : -1;
      node = 2 * node + bit(literals, start + 256 * (expected + 1) + node);
      predicts = (node & 1) === expected;
    }
    return node;
  };
  /** @param {Uint16Array} chances */
  const length = (chances) => {
    if (!bit(chances, 0)) return 2 + number(chances, 1, 3);
    return bit(chances, 1) ? 18 + number(chances, 17, 8) : 10 + number(chances, 9, 3);
  };
  /** @param {number} count The match's length. */
  const distance = (count) => {
    const slot = number(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    let bits = (slot >> 1) - 1;
    let least = (2 + (slot & 1)) << bits;
    if (slot < 14) return least + number(nearBits, least - slot, bits, true);
    while (bits > 4) least += evenBit() << --bits;
    return least + number(lowBits, 0, 4, true);
  };

  while (written < size) {
    let count = 0;
    if (!bit(isMatch, state)) {
      output[written] = literal();
      written++;
      state = Math.max(0, state - (state < 10 ? 3 : 6));
    } else if (!bit(isRepeat, state)) {
      count = length(newLengths);
      distances.unshift(distance(count) + 1);
      distances.pop();
      state = state < 7 ? 7 : 10;
    } else {
      const age = bit(isOlder, state) && (bit(isOlderStill, state) ? 2 + bit(isOldest, state) : 1);
      const isOneByte = age === 0 && !bit(isLong, state);
      distances.unshift(...distances.splice(age, 1));
      count = isOneByte ? 1 : length(repeatLengths);
      state = state >= 7 ? 11 : isOneByte ? 9 : 8;
    }
    for (; count > 0; count--, written++) output[written] = output[written - distances[0]];
  }
  return output;
};
