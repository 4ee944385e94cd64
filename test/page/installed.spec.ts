// The package as another project gets it, outside the checkout.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { build, createServer } from 'vite';
import { ISOLATION_HEADERS } from '../../src/policy.ts';
import { example } from '../support/doc-examples.ts';
import { logged, marked } from '../support/marks.ts';
import { test } from '../support/site.ts';

const SENTENCE = '林晓梅昨天到了杭州。';
const TAGGED = { entities: [{ text: '林晓梅' }, { text: '杭州' }] };

let scratch: string;
/** Has the package from `npm pack`. */
let project: string;

function run(cwd: string, command: string, args: string[], input = '') {
  return execFileSync(command, args, { cwd, input, encoding: 'utf8', stdio: 'pipe' });
}

function install(name: string, source: string) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source]);
  return folder;
}

const commandIn = (folder: string) => join(folder, 'node_modules/.bin/zhuanming');
const filesIn = (...path: string[]) =>
  readdirSync(join(...path), { recursive: true, encoding: 'utf8' }).sort();

/** The worker that a page of the library starts, and one for each helper thread. */
async function expectThreads(page: Page) {
  const threads = await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 8));
  await expect.poll(() => page.workers().length).toBe(threads);
}

test.beforeAll(() => {
  test.setTimeout(600_000);
  scratch = mkdtempSync(join(tmpdir(), 'zhuanming-test-'));
  const tarball = run('.', 'npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', scratch]);
  project = install('packed', join(scratch, tarball.trim().split('\n').at(-1)));
});
test.afterAll(() => rmSync(scratch, { recursive: true }));

test('the command tags and serves, from one copy of the weights', async ({ page }) => {
  expect(filesIn(project, 'node_modules/zhuanming').filter((file) => file.endsWith('.deflate'))).toHaveLength(
    1,
  );
  expect(JSON.parse(run(project, commandIn(project), ['tag'], SENTENCE))).toMatchObject(TAGGED);

  const server = spawn(commandIn(project), ['serve', '--port', '0'], { cwd: project });
  try {
    await page.goto(String(await once(server.stdout, 'data')).match(/http\S+/)[0]);
    await expect(page.locator('mark').first()).toBeVisible();
  } finally {
    server.kill();
  }
});

test('Node imports it, as a server that renders pages does too, and its types resolve', () => {
  const node = (code: string, input = '') =>
    run(project, process.execPath, ['--input-type=module', '-e', code], input);
  expect(node(example('api', 'Streams', 'js'), `${SENTENCE}\n\n他去了长沙。`)).toBe('林晓梅 杭州\n\n长沙\n');
  const exported = (module: string) => node(`console.log(Object.keys(await import('${module}')))`);
  expect(exported('zhuanming')).toBe(exported('./node_modules/zhuanming/dist/lib/zhuanming.js'));
  expect(exported('zhuanming/offline')).toContain('addBase');

  writeFileSync(
    join(project, 'typed.ts'),
    `${example('api', 'Library', 'ts')}
    import { hasBase } from 'zhuanming/offline';
    // @ts-expect-error
    entities[0].label satisfies number;
    // @ts-expect-error
    hasBase() satisfies string;
    document.querySelector('zhuanming-text')?.addEventListener('zhuanming-click', ({ detail }) => detail.entity.label);`,
  );
  run(project, resolve('node_modules/.bin/tsc'), [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'typed.ts',
  ]);
});

test.describe('a new Vite app with no configuration', () => {
  test.beforeAll(() => {
    const html = `<meta charset="utf-8"><script type="module" src="/main.ts"></script>`;
    writeFileSync(join(project, 'index.html'), html);
    const code = example('api', 'Library', 'ts').replace('tagger.dispose();', 'console.log({ entities });');
    writeFileSync(join(project, 'main.ts'), code);
  });

  test('builds with only the weights it can use, and tags', async ({ page, serve }) => {
    await build({ root: project, logLevel: 'error' });
    const files = filesIn(project, 'dist');
    expect(files.filter((file) => file.includes('safetensors'))).toHaveLength(5);

    const site = await serve(join(project, 'dist'));
    site.headers = {
      ...ISOLATION_HEADERS,
      'Content-Security-Policy': "default-src 'self' 'wasm-unsafe-eval'",
    };
    const [result] = await Promise.all([logged(page), page.goto(site.url)]);
    expect(result).toMatchObject(TAGGED);
    await expectThreads(page);
  });

  test('tags under the development server', async ({ page }) => {
    const server = await createServer({
      root: project,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
    });
    try {
      await server.listen();
      const [result] = await Promise.all([logged(page), page.goto(server.resolvedUrls.local[0])]);
      expect(result).toMatchObject(TAGGED);
    } finally {
      await server.close();
    }
  });
});

test('a plain page takes the library and all it loads from a second origin', async ({ page, serve }) => {
  run(project, commandIn(project), ['assets', 'cdn/ner']);
  const [cdn, site] = [await serve(join(project, 'cdn')), await serve('docs')];
  cdn.headers = { 'Access-Control-Allow-Origin': '*' };
  const policy = `script-src 'unsafe-inline' 'wasm-unsafe-eval' ${cdn.url}; worker-src blob: ${cdn.url}; connect-src ${cdn.url}`;
  site.headers = { ...ISOLATION_HEADERS, 'Content-Security-Policy': policy };
  site.html = example('embedding', 'From another origin', 'html').replace(
    'https://cdn.example.com/',
    cdn.url,
  );

  const [result] = await Promise.all([logged(page), page.goto(site.url)]);
  expect(result).toMatchObject(TAGGED);
  await expectThreads(page);
  if (page.workers().length > 1) await expect.poll(() => cdn.requests.join()).toContain('/thread-');
  expect(site.requests.filter((path) => path !== '/favicon.ico')).toEqual(['/']);

  await page.evaluate(
    (text) => (document.body.innerHTML = `<zhuanming-text>${text}</zhuanming-text>`),
    SENTENCE,
  );
  await expect.poll(() => marked(page)).toEqual(['PER 林晓梅', 'LOC 杭州']);
});

test('a git URL builds the same package', () => {
  test.setTimeout(600_000);
  // The working tree, so that changes count before they are committed.
  const repository = join(scratch, 'repository');
  for (const file of run('.', 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split(
    '\0',
  ))
    if (existsSync(file)) cpSync(file, join(repository, file));
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Snapshot']])
    run(repository, 'git', args);

  const cloned = install('cloned', `git+${pathToFileURL(repository)}`);
  // Built files are named by their contents.
  const builtIn = (folder: string) => filesIn(folder, 'node_modules/zhuanming/dist');
  expect(builtIn(cloned)).toEqual(builtIn(project));
  expect(JSON.parse(run(cloned, commandIn(cloned), ['tag'], SENTENCE))).toMatchObject(TAGGED);
});
