import { watchOutput } from './output/terminal.js';
import { withPrestartedThreads } from './threads/launcher.js';

const args = process.argv.slice(2);
watchOutput();
await withPrestartedThreads(args, async () => (await import('./program.js')).runCommand(args));
