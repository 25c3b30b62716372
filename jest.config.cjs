const common = {
  transform: { '\\.(tsx?|js)$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  // These ship only ES modules.
  transformIgnorePatterns: [
    '/node_modules/(?!@noble/|@formatjs/|intl-messageformat/|any-ascii/|p-retry/|p-limit/|yocto-queue/|is-network-error/)',
    '/dist/',
    '/cdk\\.out/',
  ],
  moduleNameMapper: { '^csv-stringify/browser/esm/sync$': 'csv-stringify/sync' },
  // A global is slow to reach from jest's sandbox, and the solvers use this one in their inner loops.
  sandboxInjectedGlobals: ['Math'],
  roots: ['<rootDir>/test'],
  setupFiles: ['<rootDir>/test/support/environment.ts'],
};

// These need more than Node (browsers, Python tools, a fresh install, compilers), so each has its own npm script.
const SEPARATE = ['browser', 'deploy', 'journey', 'package', 'teaching'];

module.exports = {
  testTimeout: 60_000,
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: SEPARATE.map((name) => `<rootDir>/test/${name}/`),
    },
    ...SEPARATE.map((name) => ({ ...common, displayName: name, testMatch: [`**/test/${name}/**/*.test.ts`] })),
  ],
};
