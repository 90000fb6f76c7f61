// Bundles both pages into the command's package, which serves them. They load nothing from any other site.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

await build({
  absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
  entryPoints: { dev: 'src/dev/main.tsx', table: 'src/table/main.tsx' },
  outdir: '../cli/dist/pages',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
});
