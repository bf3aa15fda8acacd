// The quick checks, with those that fail soonest first.
import { installIfNeeded, runTasks } from './tasks.mjs';

installIfNeeded();
runTasks('Linting…', 'lint');
runTasks('Building…', 'build');
runTasks('Checking types…', 'typecheck');
runTasks('Testing…', 'check:unit', 'check:conformance', 'check:repository');
console.error('All passed.');
