import type { LiveScene } from '../scenes/types.js';

/** The answer to one of a scene's own checks. */
export interface CheckResult {
  /** Its key in the scene's `checks`. */
  name: string;
  /** False also if it threw. */
  passed: boolean;
  /** What it threw, if anything. */
  message?: string;
}

export async function runChecks({ scene, checks = {} }: LiveScene): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const [name, check] of Object.entries(checks)) {
    try {
      const passed: unknown = await check(scene);
      if (typeof passed !== 'boolean') throw new Error(`it must return true or false, not ${String(passed)}`);
      results.push({ name, passed });
    } catch (error) {
      results.push({ name, passed: false, message: error instanceof Error ? error.message : String(error) });
    }
  }
  return results;
}
