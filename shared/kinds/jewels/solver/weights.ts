/** The fitted weights are stored as 16-bit fixed-point numbers in base64. bench/tuning/fit.ts writes them. */

const ONE = 4096;

export function parseWeights(text: string): Float32Array {
  const bytes = atob(text);
  const weights = new Float32Array(bytes.length / 2);
  for (let at = 0; at < weights.length; at++) {
    weights[at] = (((bytes.charCodeAt(2 * at) << 24) >> 16) | bytes.charCodeAt(2 * at + 1)) / ONE;
  }
  return weights;
}

export function formatWeights(weights: Float32Array): string {
  const pairs = Array.from(weights, (weight) => {
    const fixed = Math.max(-0x8000, Math.min(0x7fff, Math.round(weight * ONE)));
    return String.fromCharCode((fixed >> 8) & 0xff, fixed & 0xff);
  });
  return btoa(pairs.join(''));
}
