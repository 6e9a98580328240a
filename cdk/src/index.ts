export { autoOrder } from './auto-order';
export type { CairnOptions } from './cairn';
export { applyRepairs } from './repair-file';
export { CairnValidator, type CairnValidatorOptions } from './validator';
