// Stands in for a screen, which shows two seconds of frames and then closes.
let frame = 0;
globalThis.requestAnimationFrame = (callback) => {
  if (frame < 120) setImmediate(callback, (frame++ * 1000) / 60);
  return frame;
};
