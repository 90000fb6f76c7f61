import { defineConfig } from 'vitest/config';

// Tests inside core import its source. All others import "rollstep" as a user does, and so run on the build.
export default defineConfig({
  test: {
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 600_000,
    // Node loads the build itself, which is far faster than through Vite's module runner.
    server: { deps: { external: [/packages\/\w+\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          // Loading the library afresh for each file, and running it cold, would take a third of the time.
          isolate: false,
          restoreMocks: true,
          include: ['{packages,examples,test}/**/*.test.ts'],
          exclude: ['**/node_modules/**', 'test/{install,web}/**', '**/*.{heavy,postgres}.test.ts'],
        },
      },
      {
        extends: true,
        test: {
          name: 'heavy',
          testTimeout: 600_000,
          include: ['{packages,examples,test}/**/*.heavy.test.ts'],
          exclude: ['**/node_modules/**'],
        },
      },
      { extends: true, test: { name: 'postgres', include: ['{packages/*/src,test}/**/*.postgres.test.ts'] } },
      { extends: true, test: { name: 'install', include: ['test/install/*.test.ts'] } },
      { extends: true, test: { name: 'web', include: ['test/web/*.test.ts'] } },
    ],
  },
});
