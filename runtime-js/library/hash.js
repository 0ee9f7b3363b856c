// Hash codes for sprites and clones, which are the same in every run of a program.

const MASK = 0x7fffffff;

/**
 * One step of a 31-bit Fibonacci LFSR with taps 31, 30, 29 and 28. It passes every state but 0.
 * @param {number} state
 */
export function nextHashCode(state) {
  const bit = ((state >> 30) ^ (state >> 29) ^ (state >> 28) ^ (state >> 27)) & 1;
  return ((state << 1) | bit) & MASK;
}

/** @param {string} [hash] The program's FNV-1a hash, in hexadecimal. */
export function hashSeed(hash = "0") {
  return parseInt(hash.slice(-8), 16) & MASK || 1;
}
