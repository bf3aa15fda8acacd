import { describe, invalid } from '../../base/checks/values.js';
import type { SceneDocument } from './document.js';
import type { ListCheck } from './revive.js';

/** A 2D scene drops the third number of a vector, so `[2,5, 4]` would be read as (2, 5) without a word. */
export function listChecker(document: SceneDocument, dimensions: 2 | 3): ListCheck {
  let hasWarned = false;
  return (list, field, ignoresZ) => {
    if (dimensions === 3 || list.length !== 3) return;
    if (document.decimalCommas?.has(list) && (list[1] || list[2])) {
      invalid(field, 'has three numbers in a 2D scene, and looks like two with a decimal comma: write 2.5, not 2,5');
    }
    if (!ignoresZ || typeof list[2] !== 'number' || list[2] === 0) return;
    const problem = `is ${describe(list)}, but a 2D scene has no z: give two numbers, with a point for any decimals`;
    if (document.file.version > 1) invalid(field, problem);
    // Version 1 took these, so its files must still open.
    if (!hasWarned) console.warn(`anyphys: ${field.replace('desc.', '')} in a scene file ${problem}`);
    hasWarned = true;
  };
}
