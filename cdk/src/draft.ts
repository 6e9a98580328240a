// A draft is a first synthesis of the app, made only for cairn to read.
//
// It takes a process of its own, because an app cannot be synthesized twice: CDK hashes a nested stack's template once.
// It goes to the app's own output folder, where the assets are already staged and from which cairn.yaml is found.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { App } from 'aws-cdk-lib';
import { aroundSynthesis } from './synthesis';

/** The variable that marks the drafting process. It holds the number of the app to draft, as a program may make several. */
const marker = 'CAIRN_CDK_DRAFT';

/** The program may change directory once it has started. */
const startDirectory = process.cwd();

/** Whether this process exists only to make a draft. */
export function isDrafting(): boolean {
  return marker in process.env;
}

/** In the drafting process, exits as soon as the wanted app is synthesized: what a program does next must not happen twice. */
export function exitAfterDraft(app: App, number: number): void {
  if (process.env[marker] !== String(number)) {
    return;
  }
  aroundSynthesis(app, (stage, synthesize) => {
    if (stage !== app) {
      return synthesize();
    }
    try {
      synthesize();
    } catch (error) {
      console.error(error);
    }
    process.exit();
  });
}

/** Runs this program again as far as the app's synthesis, and hands the cloud assembly's folder to `read`. */
export function withDraft<T>(app: App, number: number, read: (assembly: string) => T): T {
  const assembly = resolve(app.outdir);
  const manifest = join(assembly, 'manifest.json');
  rmSync(manifest, { force: true });
  try {
    // ts-node and tsx keep execArgv fit for starting the program again.
    const run = spawnSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
      cwd: startDirectory,
      env: { ...process.env, [marker]: String(number), CDK_OUTDIR: assembly, CDK_VALIDATION: 'false', CDK_ERROR_FILE: undefined },
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    // The exit status says nothing: a validation plugin may object to the draft, and it runs after the manifest is written.
    if (!existsSync(manifest)) {
      throw new Error(`cairn: autoOrder ran the app a second time, and it was not synthesized.\n${run.error?.message ?? run.stderr}`);
    }
    return read(assembly);
  } finally {
    // Should the real synthesis fail, the draft must not be there to deploy.
    rmSync(manifest, { force: true });
  }
}
