import type { App } from 'aws-cdk-lib';
import { type CairnOptions, runCairn } from './cairn';
import { exitAfterDraft, isDrafting, withDraft } from './draft';
import { parseRepairs, repairAtSynthesis } from './repair';

let apps = 0;

/**
 * Adds the dependencies that cairn infers, at every synthesis, with no file to keep. It never cuts an edge or sets a property.
 *
 * cairn reads a first synthesis, for which the program is run a second time, up to the end of `app.synth()`.
 * So call this in the app's entry point, and not in code that a test runner loads.
 */
export function autoOrder(app: App, options: CairnOptions = {}): void {
  const number = ++apps;
  if (isDrafting()) {
    exitAfterDraft(app, number);
    return;
  }
  const name = 'the output of `cairn fix`';
  repairAtSynthesis(app, {
    name,
    remedy: 'autoOrder runs the app twice, and needs the same construct ids both times.',
    repairs: () =>
      withDraft(app, number, (assembly) => parseRepairs(runCairn('fix', assembly, ['--edges-only'], options).output, name)),
  });
}
