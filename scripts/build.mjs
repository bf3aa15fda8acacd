// Installs what is missing and builds what changed.
import { installIfNeeded, runTasks } from './tasks.mjs';

installIfNeeded();
runTasks('Building…', 'build');
