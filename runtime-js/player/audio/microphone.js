// Loudness, on Scratch's scale.

/** In ms. The level is measured at most this often, however often scripts ask. */
const PERIOD = 30;

/**
 * Asks for the microphone, and gives a function that reads its loudness.
 * @param {AudioContext} context
 * @param {AbortSignal} signal Gives the microphone back.
 */
export async function listen(context, signal) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const release = () => stream.getTracks().forEach((track) => track.stop());
  if (signal.aborted) release();
  signal.throwIfAborted();
  signal.addEventListener("abort", release);

  const analyser = new AnalyserNode(context);
  context.createMediaStreamSource(stream).connect(analyser);
  const wave = new Float32Array(analyser.fftSize);
  let level = 0;
  let measured = -Infinity;
  return () => {
    if (!stream.active) return -1;
    if (performance.now() - measured >= PERIOD) {
      measured = performance.now();
      analyser.getFloatTimeDomainData(wave);
      // It rises at once and falls slowly.
      level = Math.max(Math.hypot(...wave) / Math.sqrt(wave.length), 0.6 * level);
    }
    return Math.min(100, Math.round(100 * Math.sqrt(1.63 * level)));
  };
}
