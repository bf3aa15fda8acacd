import type { Flaw } from '../quality/types.js';
import type { SceneInfo } from '../scenes/types.js';
import { count } from './format.js';

const DEEDS = {
  collapse: 'left its place',
  lost: 'was lost',
  joints: 'came apart',
  rotation: 'turns elsewhere',
  check: '',
};

/** A line for each culprit, and the command that opens the scene one step before the flaw. */
export function explain(flaw: Flaw, scene: SceneInfo): { culprits: string[]; command: string } {
  const culprits = flaw.culprits.map(({ label, step, position: { x, y, z } }) => {
    const place = [x, y, z].slice(0, scene.requires.dimensions).map((value) => Number(value.toFixed(2)));
    return `${label} ${DEEDS[flaw.kind]} in step ${count(step)}, at (${place.join(', ')})`;
  });
  const path = scene.name.startsWith('-') ? `./${scene.name}` : scene.name;
  return { culprits, command: `anyphys view ${shellWord(path)} --step ${flaw.step - 1}` };
}

/** Double quotes mean the same in sh, PowerShell and cmd, so single ones are kept for what would expand in them. */
function shellWord(text: string): string {
  if (/^[\w./-]+$/.test(text)) return text;
  return /["$`!%“”„]|\\(\\|$)/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
