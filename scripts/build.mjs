// Installs what is missing and builds what changed.
import { stampRelease } from './stamp.mjs';
import { installIfNeeded, runTasks } from './tasks.mjs';

installIfNeeded();
runTasks('Building…', 'build');
stampRelease();
