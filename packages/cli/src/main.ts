import { watchOutput } from './output/stdout.js';
import { runCommand } from './program.js';

watchOutput();
await runCommand(process.argv.slice(2));
