// The entry point of the `rollstep` command. The program is imported late, so that worker threads can start loading
// first.
import { watchOutput } from './output/terminal.js';
import { withPrestartedThreads } from './threads/launcher.js';

const args = process.argv.slice(2);
watchOutput();
await withPrestartedThreads(args, async () => (await import('./program.js')).runCommand(args));
