export { Quaternion } from '../base/math/quaternion.js';
export { Transform } from '../base/math/transform.js';
export { Vector } from '../base/math/vector.js';
