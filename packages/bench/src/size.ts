import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { figure, target } from './measure.js';

const { outputFiles, metafile } = await build({
  stdin: {
    contents: "export { createRng } from 'rollstep'; export { dragon } from 'rollstep/dragon';",
    resolveDir: fileURLToPath(new URL('.', import.meta.url)),
  },
  bundle: true,
  minify: true,
  format: 'esm',
  write: false,
  metafile: true,
});
const bundle = outputFiles[0]!.contents;
const gzipped = gzipSync(bundle).length;

console.log(
  `  createRng and the dragon, with all dependencies: ${figure(bundle.length / 1000)} kB, ${figure(gzipped / 1000)} kB gzipped`,
);
target('27 kB gzipped or less', gzipped <= 27_000);
const bundled = Object.keys(Object.values(metafile.outputs)[0]!.inputs);
target('the bundle holds none of rollstep/script', !bundled.some((file) => file.includes('dist/script/')));
