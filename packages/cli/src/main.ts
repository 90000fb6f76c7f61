import { watchOutput } from './output/terminal.js';
import { withHeadStart } from './threads/head-start.js';

const args = process.argv.slice(2);
watchOutput();
await withHeadStart(args, async () => (await import('./program.js')).runCommand(args));
