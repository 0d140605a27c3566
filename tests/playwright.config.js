import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'browser',
  outputDir: '../build/reports/browser',
  reporter: [['list'], ['json', { outputFile: '../build/reports/playwright.json' }]],
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.MICROCADE_CHROMIUM },
  },
});
