export {
  type ConformanceCase,
  type ConformanceOptions,
  type ConformanceReport,
  type ConformanceResult,
  runConformance,
  topics,
} from './harness/run-conformance.js';
