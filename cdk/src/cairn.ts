import { spawnSync } from 'node:child_process';

/** How to find cairn, and what it should read beside the app. Paths are relative to the working directory. */
export interface CairnOptions {
  /** The cairn program. The default is the variable CAIRN, or else `cairn` on PATH. */
  readonly cairn?: string;
  /** Folders of local Helm charts, found by name and version. */
  readonly charts?: string | readonly string[];
  /** The configuration file. The default is the nearest cairn.yaml at or above the cloud assembly. */
  readonly config?: string;
}

/** What a run of cairn printed, and whether its exit status was 0. */
export interface Answer {
  readonly clean: boolean;
  readonly output: unknown;
}

/** Runs one of cairn's commands on a cloud assembly. Anything short of an answer in JSON throws. */
export function runCairn(command: string, assembly: string, flags: readonly string[], options: CairnOptions): Answer {
  const program = options.cairn ?? (process.env.CAIRN || 'cairn');
  const args = [
    command,
    '--format=json',
    ...flags,
    ...flag('charts', options.charts),
    ...flag('config', options.config),
    '--',
    assembly,
  ];
  const run = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
  if (run.error) {
    throw new Error(
      `cannot run cairn (${run.error.message}). Install it with ` +
        '`go install github.com/cairn-iac/cairn/cmd/cairn@latest`, then put it on PATH, ' +
        'or name it in the variable CAIRN or the option `cairn`.',
    );
  }
  const failure = `${program} ${command} ended with ${run.signal ?? `status ${String(run.status)}`}`;
  if (run.status !== 0 && run.status !== 1) {
    throw new Error(`${failure}: ${run.stderr.trim()}`);
  }
  try {
    return { clean: run.status === 0, output: JSON.parse(run.stdout) };
  } catch {
    throw new Error(`${failure} and printed no JSON. ${run.stderr}`.trim());
  }
}

/** The arguments that give a flag each of its values. */
export function flag(name: string, values: string | readonly string[] = []): string[] {
  return [values].flat().map((value) => `--${name}=${value}`);
}
