import { readFileSync } from 'node:fs';
import type { App } from 'aws-cdk-lib';
import { parseRepairs, repairAtSynthesis } from './repair';

/**
 * Applies the repairs that `cairn fix --write` has saved, at every synthesis. It does not need the cairn program.
 * A repair whose construct path is no longer in the app fails the synthesis.
 *
 * @param file The repair file, relative to the working directory.
 */
export function applyRepairs(app: App, file = 'cairn.repairs.json'): void {
  const repairs = parseRepairs(read(file), file);
  repairAtSynthesis(app, {
    name: file,
    remedy:
      'If they were renamed, correct the paths. Otherwise delete those repairs from the file, ' +
      'synthesize, and run `cairn fix --write` again.',
    repairs: () => repairs,
  });
}

function read(file: string): unknown {
  try {
    // TextDecoder drops a byte order mark.
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (cause) {
    throw new Error(`cairn: cannot read ${file}, which \`cairn fix --write\` makes: ${(cause as Error).message}`, { cause });
  }
}
