// Each fault ends with the right entities, or with a message that names its cause, and the text is never lost.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { fruitJsonl } from '../support/fruit.ts';
import { hosted as test, SENTENCE, SENTENCE_HIGHLIGHTS } from './app.ts';

/** Lets `auto` take the software adapter. */
const AS_HARDWARE = `Object.defineProperty(GPUAdapter.prototype, 'info', { value: { description: 'Test GPU' } })`;

/** Destroys each device at the `count`th use of a kernel. */
const losingDevice = (kernel, count) => `{
  let device, uses;
  const { requestDevice } = GPUAdapter.prototype, { setPipeline } = GPUComputePassEncoder.prototype;
  GPUAdapter.prototype.requestDevice = async function () { uses = 0; return (device = await requestDevice.call(this)); };
  GPUComputePassEncoder.prototype.setPipeline = function (pipeline) {
    if (pipeline.label === '${kernel}' && ++uses === ${count}) { device.destroy(); console.log('lost'); }
    setPipeline.call(this, pipeline);
  };
}`;

/** A kernel that never runs leaves zeros. */
const SKIPPING_LSTM = `{
  const { setPipeline, dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  Object.assign(GPUComputePassEncoder.prototype, {
    setPipeline(pipeline) { this.skips = pipeline.label === 'lstm'; setPipeline.call(this, pipeline); },
    dispatchWorkgroups(...counts) { if (!this.skips) dispatchWorkgroups.apply(this, counts); },
  });
}`;

async function expectWorking(app, engine = 'WebAssembly') {
  await app.paste(SENTENCE);
  // A software adapter is slow to compile a GPU's kernels, and a fault makes it do so twice.
  await app.expectHighlights(SENTENCE_HIGHLIGHTS, { timeout: 150_000 });
  await expect(app.status).toContainText(engine);
}

function lossesIn(page) {
  const losses = [];
  page.on('console', (message) => message.text() === 'lost' && losses.push(message));
  return losses;
}

test('no WebGPU and no isolation: one thread tags, and forcing the GPU says why not', async ({
  app,
  page,
  site,
}) => {
  site.patchWorkers('delete WorkerNavigator.prototype.gpu');
  await app.openEmpty();
  await expectWorking(app, 'WebAssembly · 1 thread');
  await page.goto('./?engine=webgpu');
  await expect(page.getByRole('alert')).toContainText('WebGPU is not available');
  await expect(app.editor).toHaveText(SENTENCE);
});

test('a GPU with default limits and no optional feature tags', async ({ app, site }) => {
  site.patchWorkers(`${AS_HARDWARE}; {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = function (wishes) { if (!wishes) return requestDevice.call(this); };
  }`);
  await app.openEmpty();
  await app.paste('他在长沙。');
  await app.expectHighlights(['LOC 长沙'], { timeout: 150_000 });
  await expect(app.status).toContainText('WebGPU · Test GPU');
});

test('the device is lost in tagging, twice', async ({ app, page, site }) => {
  const losses = lossesIn(page);
  site.patchWorkers(`${AS_HARDWARE}; ${losingDevice('attention', 1)}`);
  await app.openEmpty();
  await expectWorking(app);
  expect(losses).toHaveLength(2);
});

test('a kernel returns zeros', async ({ app, site }) => {
  site.patchWorkers(`${AS_HARDWARE}; ${SKIPPING_LSTM}`);
  await app.openEmpty();
  await expectWorking(app);
});

test('the device is lost in training, twice', async ({ app, page, site }) => {
  const losses = lossesIn(page);
  site.patchWorkers(losingDevice('adam', 3), /train-service-/);
  // Forced, the software adapter keeps its own kernels, which compile far sooner than a GPU's.
  await app.openEmpty('?engine=webgpu#train');
  await app.addLabelled({
    'a.jsonl': '{"text":"吃苹果","entities":[{"start":1,"end":3,"label":"水果"}]}',
  });
  await page.getByText('Advanced').click();
  await page.getByLabel('Altered copies').fill('0');
  await page.getByLabel('Epochs').fill('40');
  await app.button('Train').click();
  await app.button('Keep and use').click({ timeout: 150_000 });
  await app.paste('吃苹果');
  await app.expectHighlights(['水果 苹果']);
  expect(losses).toHaveLength(2);
});

const kill = (page, name) =>
  page
    .workers()
    .find((worker) => name.test(worker.url()))
    .evaluate(() => void setTimeout(() => self.close()));

test("the tagger's worker is killed", async ({ app, page }) => {
  await app.openEmpty();
  await kill(page, /\/service-/);
  await app.paste(SENTENCE);
  await expect(page.getByRole('alert')).toContainText('it was killed');
  await app.button('Try again').click();
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
});

test('the training worker is killed', async ({ app, page }) => {
  await page.goto('./#train');
  await app.addLabelled({ 'fruit.jsonl': fruitJsonl(20) });
  await page.getByText('Advanced').click();
  await page.getByLabel('Epochs').fill('1000');
  await app.button('Train').click();
  await expect(page.locator('figure b').last()).toHaveText(/\d/);
  await kill(page, /train-service-/);
  await expect(page.getByRole('alert')).toContainText(/it was killed.*best head so far is in the Library/s);
  await app.go('Library');
  await expect(page.getByText('Unfinished')).toBeVisible();
});

test('a download is cut off, corrupt, or a web page, and then works', async ({ app, page, site }) => {
  const backbone = readFileSync('public/weights/compact.safetensors.deflate');
  const answers = [
    (response) =>
      response
        .writeHead(200, { 'Content-Length': 9000 })
        .write('a'.repeat(2000), () => response.socket.end()),
    (response) => response.end(Buffer.from(backbone).fill(0, 5000, 5100)),
    (response) => response.end('<!doctype html><p>Log in'),
  ];
  site.intercept = ({ url }, response, pass) =>
    url.endsWith('.deflate') && answers.length ? answers.shift()(response) : pass();
  await page.goto('./');
  await expect(app.editor).toContainText('沈若衡');
  await app.paste(SENTENCE);
  for (const cause of ['cut off', 'SHA-256', 'a web page']) {
    await expect(page.getByRole('alert')).toContainText(cause);
    await app.button('Try again').click();
  }
  await app.expectHighlights(SENTENCE_HIGHLIGHTS);
});

test('the model is switched in mid-run', async ({ app, page }) => {
  await app.openEmpty();
  await app.paste(
    Array.from({ length: 150 }, (_, i) => `顾清妍女士，${1850 + i}年出生，高级工程师。`).join('\n'),
  );
  await expect(app.rows.first()).toBeVisible();
  for (const name of ['All types', 'General', 'Resume']) await page.getByRole('radio', { name }).check();
  await expect(app.button('NAME Name 150')).toBeVisible();
  const { spans } = await app.copyJson();
  expect(new Set(spans.map(([label, text]) => `${label} ${text}`))).toEqual(
    new Set(['NAME 顾清妍', 'TITLE 高级工程师']),
  );
});

test('typing faster than tagging', async ({ app, page, site }) => {
  site.patchWorkers(
    `{ const send = postMessage; self.postMessage = (message) => setTimeout(() => send(message), 150); }`,
  );
  await app.openEmpty();
  await app.editor.focus();
  await page.keyboard.type(SENTENCE, { delay: 80 });
  expect((await app.copyJson()).spans).toEqual([
    ['PER', '商砚宁', 0, 3],
    ['LOC', '长沙', 8, 10],
  ]);
});
