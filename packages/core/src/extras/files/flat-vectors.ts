import { describe, invalid } from '../../base/checks/values.js';
import type { SceneDocument } from './document.js';
import type { ListCheck } from './revive.js';

/**
 * A 2D scene drops the third number of a vector, so `[2,5, 4]` would be read as (2, 5) without a word. Version 1 took
 * any three numbers, so its files get only a warning, unless the list both looks mistyped and would lose a number.
 */
export function listChecker(document: SceneDocument, dimensions: 2 | 3): ListCheck {
  let hasWarned = false;
  return (list, field, ignoresZ) => {
    if (dimensions === 3 || list.length !== 3) return;
    const looksMistyped = document.decimalCommas?.has(list);
    const losesZ = ignoresZ && typeof list[2] === 'number' && list[2] !== 0;
    if (!looksMistyped && !losesZ) return;
    const problem = looksMistyped
      ? 'has three numbers in a 2D scene, and looks like two with a decimal comma: write 2.5, not 2,5'
      : `is ${describe(list)}, but a 2D scene has no z: give two numbers, with a point for any decimals`;
    if (document.file.version > 1 || (looksMistyped && losesZ)) invalid(field, problem);
    if (!hasWarned) console.warn(`anyphys: ${field.replace('desc.', '')} in a scene file ${problem}`);
    hasWarned = true;
  };
}
