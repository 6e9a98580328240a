export { autoOrder } from './auto-order';
export type { CairnOptions } from './cairn';
export { type NativeHandlerOptions, useNativeHandler } from './native-handler';
export { applyRepairs } from './repair-file';
export { CairnValidator, type CairnValidatorOptions } from './validator';
