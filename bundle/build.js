// Writes the bundle where the Go build embeds it. Each library is a chunk, fetched when a page needs it.
import { copyFile, rm } from 'node:fs/promises';
import { build } from 'esbuild';

const outdir = '../internal/front/web/static/bundle';
await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['src/figures.js'], outdir, bundle: true, splitting: true, minify: true, format: 'esm', target: 'es2022',
  define: { 'process.env.NODE_ENV': '"production"' }, loader: { '.png': 'empty' }, legalComments: 'eof',
});
for (const file of ['echarts/LICENSE', 'echarts/NOTICE', 'zrender/LICENSE', 'leaflet/LICENSE']) {
  await copyFile(`node_modules/${file}`, `${outdir}/${file.replace('/', '-')}.txt`);
}
