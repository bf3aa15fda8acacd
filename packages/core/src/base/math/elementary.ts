// The language lets each runtime round `Math.sin` and its relatives its own way, which would part two peers. These use
// only operations that it defines exactly, and are within a few last bits of the true value.

/** π/2 in three parts. A whole number below a million times either of the first two is exact. */
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_MIDDLE = 6.077100506303966e-11;
const QUARTER_LOW = 2.0222662487959506e-21;
const TAN_SIXTEENTH = Math.SQRT2 - 1;

/** 1/n and 1/n!, by n. */
const RECIPROCALS = new Float64Array(44).map((_, n) => 1 / n);
const TAYLOR = new Float64Array(20).fill(1);
for (let n = 1, factorial = 1; n < TAYLOR.length; factorial *= ++n) TAYLOR[n] = 1 / factorial;

/** As `Math.sin`, but with the same bits in every runtime. */
export function sin(angle: number): number {
  return angle && sineAfter(angle, 0);
}

/** As `Math.cos`, but with the same bits in every runtime. */
export function cos(angle: number): number {
  return sineAfter(angle, 1);
}

/** The sine of an angle plus a number of quarter turns. */
function sineAfter(given: number, quarters: number): number {
  const angle = Math.abs(given) < 1e6 ? given : given % (2 * Math.PI);
  const whole = Math.round(angle / (Math.PI / 2));
  const rest = angle - whole * QUARTER_HIGH - whole * QUARTER_MIDDLE - whole * QUARTER_LOW;
  const quadrant = whole + quarters;
  const squared = rest * rest;
  let tail = 0;
  for (let n = quadrant & 1 ? 18 : 17; n > 1; n -= 2) tail = squared * (TAYLOR[n] - tail);
  const value = quadrant & 1 ? 1 - tail : rest - rest * tail;
  return quadrant & 2 ? -value : value;
}

/** As `Math.atan2` for finite numbers, but with the same bits in every runtime. */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  const ratio = rise && (rise > run ? run / rise : rise / run);
  // The series converges quickly only near 0, so a larger angle is measured from π/4.
  const isLarge = ratio > TAN_SIXTEENTH;
  const small = isLarge ? (ratio - 1) / (ratio + 1) : ratio;
  let tail = 0;
  for (let n = 43; n > 1; n -= 2) tail = small * small * (RECIPROCALS[n] - tail);
  let angle = small - small * tail + (isLarge ? Math.PI / 4 : 0);
  if (rise > run) angle = Math.PI / 2 - angle;
  if (1 / x < 0) angle = Math.PI - angle;
  return Number.isNaN(y + x) ? Number.NaN : y < 0 || 1 / y < 0 ? -angle : angle;
}

/** As `Math.asin`, but with the same bits in every runtime. */
export function asin(sine: number): number {
  return atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
}

/** As `Math.expm1`, which is eˣ - 1, but with the same bits in every runtime. */
export function expm1(x: number): number {
  let small = Math.max(-800, Math.min(x, 800));
  let halvings = 0;
  for (; Math.abs(small) > 0.5; small /= 2) halvings++;
  let value = 0;
  for (let n = 17; n > 0; n--) value = small * (TAYLOR[n] + value);
  for (; halvings > 0; halvings--) value *= value + 2;
  return value;
}

/** For `x ** 2`, which runtimes may also round differently. */
export function square(x: number): number {
  return x * x;
}
