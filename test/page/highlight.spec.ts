import { expect, type Page } from '@playwright/test';
import { marked, painted } from '../support/marks.ts';
import { test, type Site } from '../support/site.ts';

/** Opens `html` with the library's exports as globals. */
async function show(page: Page, site: Site, html: string) {
  site.html = html;
  await page.reload();
  await page.evaluate(async () => void Object.assign(window, await import('/zhuanming.js')));
}

test('highlight reads what a reader sees, leaves the DOM alone, follows changes and stops', async ({
  page,
  site,
}) => {
  await show(
    page,
    site,
    `<main><p><b>林</b>晓<span hidden>错</span>梅昨天到了<ruby>杭<rt>háng</rt></ruby>州。</p>
      <div>他昨天到了上</div><div>海水很冷。</div>
      <p style="display: none" id="later">王建国在北京。</p><p style="visibility: hidden">李秀兰在南京。</p>
      <details>赵志强在西安。</details><textarea>孙丽娟在成都。</textarea><script type="text">周海燕在武汉。</script></main>`,
  );
  const seen = await page.evaluate(async () => {
    const main = document.querySelector('main');
    const changes = [];
    new MutationObserver((records) => changes.push(...records)).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    window.marks = highlight(main);
    await marks.ready;
    return {
      changes,
      spans: marks.entities.map(({ text, start, end }) => [text, main.textContent.slice(start, end)]),
    };
  });
  expect(seen.changes).toEqual([]);
  expect(seen.spans.filter(([text]) => text !== '上')).toEqual([
    ['林晓梅', '林晓错梅'],
    ['杭州', '杭háng州'],
  ]);
  expect(await painted(page)).toEqual(
    expect.arrayContaining(['LOC 州', 'LOC 杭', 'PER 晓', 'PER 林', 'PER 梅']),
  );

  await page.evaluate(() => {
    for (const div of document.querySelectorAll('div')) div.remove();
    document.querySelector('p').textContent = '他去了长沙。';
    later.style.display = '';
  });
  await expect.poll(() => painted(page)).toEqual(['LOC 北京', 'LOC 长沙', 'PER 王建国']);
  await page.evaluate(() => marks.stop());
  expect(await painted(page)).toEqual([]);
});

test('in one long block, the text in view is marked first, also after a scroll', async ({ page, site }) => {
  const lines = Array.from({ length: 3000 }, (_, i) => `第${i}天，林晓梅到了杭州。`);
  await show(page, site, `<pre style="line-height: 40px; margin: 0">${lines.join('\n')}</pre>`);
  const [first, afterScroll] = await page.evaluate(async () => {
    const pre = document.querySelector('pre');
    const lineOf = ({ start }) => pre.textContent.slice(0, start).split('\n').length - 1;
    scrollTo(0, 1500 * 40);
    const marks = highlight(pre);
    const linesOnce = async (done) => {
      while (!marks.entities.some(done)) await new Promise(requestAnimationFrame);
      return marks.entities.map(lineOf);
    };
    const first = await linesOnce(() => true);
    scrollTo(0, 2900 * 40);
    return [first, await linesOnce((entity) => lineOf(entity) === 2905)];
  });
  expect(first).toContain(1505);
  expect(first).not.toContain(0);
  expect(afterScroll).not.toContain(2500);
});

test('elements and highlights share one worker, each with its model, and outlive its death', async ({
  page,
  site,
}) => {
  await show(page, site, '<zhuanming-text> </zhuanming-text><p>林晓梅到了杭州。</p>');
  await page.evaluate(() => highlight(document.createElement('p')).ready);
  expect(page.workers()).toEqual([]);

  await page.evaluate(() => {
    document.querySelector('zhuanming-text').textContent = '<img src=x>，王建国在北京。';
    document.body.insertAdjacentHTML(
      'beforeend',
      '<zhuanming-text model="resume">本科学历。</zhuanming-text>',
    );
    return highlight(document.querySelector('p')).ready;
  });
  await expect.poll(() => marked(page)).toEqual(['PER 王建国', 'LOC 北京', 'EDU 本科学历']);
  expect(await painted(page)).toEqual(['LOC 杭州', 'PER 林晓梅']);
  await expect(page.locator('img')).toHaveCount(0);
  expect(page.workers()).toHaveLength(1);

  await page.workers()[0].evaluate(() => void setTimeout(close));
  await expect.poll(() => page.workers()).toEqual([]);
  await page.evaluate(() => (document.querySelector('p').firstChild.data = '他去了长沙。'));
  await expect.poll(() => painted(page)).toEqual(['LOC 长沙']);
});

test('short elements share calls to the worker, and each gets its own entities', async ({ page, site }) => {
  await show(page, site, '<body>');
  const cities = Array.from({ length: 60 }, (_, i) => ['北京', '杭州', '长沙'][i % 3]);
  await page.evaluate((cities) => {
    window.calls = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
      calls++;
      postMessage.apply(this, message);
    };
    document.body.innerHTML = cities
      .map((city) => `<zhuanming-text>他去了${city}。</zhuanming-text>`)
      .join('');
    // By then it has asked.
    setTimeout(() => document.body.children[1].remove());
  }, cities);
  await expect.poll(() => marked(page)).toEqual(cities.toSpliced(1, 1).map((city) => `LOC ${city}`));
  expect(await page.evaluate(() => calls)).toBeLessThan(10);
});

test('text far from the view is marked too, with no scroll', async ({ page, site }) => {
  await show(page, site, `<main>${'<p>林晓梅到了杭州。</p>'.repeat(1000)}</main>`);
  await page.evaluate(() => highlight(document.querySelector('main')).ready);
  expect(await painted(page)).toHaveLength(2000);
});

test('a model that cannot load is reported by both, and the text stays', async ({ page, site }) => {
  await show(page, site, '<p>林晓梅</p>');
  const failures = await page.evaluate(() => {
    document.body.insertAdjacentHTML('beforeend', '<zhuanming-text model="absent">杭州</zhuanming-text>');
    return Promise.all([
      highlight(document.querySelector('p'), { model: 'absent' }).ready.catch(({ message }) => message),
      new Promise((resolve) =>
        document.body.lastChild.addEventListener('zhuanming-error', ({ detail }) => resolve(detail.message)),
      ),
    ]);
  });
  expect(failures).toEqual(Array(2).fill(expect.stringMatching(/absent: the server answered 404/)));
  expect(await page.locator('body').innerText()).toContain('杭州');
});

test('entities computed elsewhere are checked, and the element reports the pointer', async ({
  page,
  site,
}) => {
  site.html = `<p>我想吃菠萝。</p><zhuanming-text>我想吃菠萝。</zhuanming-text><script>
    document.querySelector('zhuanming-text').entities = [{ start: 3, end: 5, label: '<i> }', id: 7 }];
    events = [];
    for (const type of ['hover', 'click'])
      addEventListener('zhuanming-' + type, ({ detail }) => events.push([type, detail?.entity.id]));
  </script>`;
  await show(page, site, site.html);
  await page.locator('mark').click();
  await page.locator('p').hover();
  expect(await page.evaluate(() => events)).toEqual([
    ['hover', 7],
    ['click', 7],
    ['hover', undefined],
  ]);

  const span = { start: 3, end: 5, label: 'A' };
  for (const [entities, cause] of [
    [[{ ...span, start: '3' }], 'entities.0.start'],
    [[{ ...span, end: 3 }], 'is empty'],
    [[{ ...span, end: 7 }], 'ends past the text'],
    [[span, { ...span, start: 2, end: 4 }], 'overlaps'],
    [[{ ...span, text: '苹果' }], 'covers "菠萝", not "苹果"'],
  ]) {
    const highlighting = page.evaluate(
      (entities) => highlight(document.querySelector('p'), { entities }),
      entities,
    );
    await expect(highlighting).rejects.toThrow(cause);
  }

  await page.evaluate(
    (span) => highlight(document.querySelector('p'), { entities: [{ ...span, label: '<i> }' }] }).ready,
    span,
  );
  expect(await painted(page)).toEqual(['<i> } 菠萝']);
  await page.evaluate(() => document.querySelector('p').prepend('今天'));
  await expect.poll(() => painted(page)).toEqual([]);
});

test('the shared tagger obeys a dictionary', async ({ page, site }) => {
  await show(page, site, '<p>林晓梅在杭州吃菠萝。</p>');
  await page.evaluate(async () => {
    const { configureHighlights } = await import('/zhuanming.js');
    configureHighlights({
      dictionary: new Map([
        ['菠萝', 'FRUIT'],
        ['杭州', null],
      ]),
    });
    await highlight(document.querySelector('p')).ready;
  });
  expect((await painted(page)).sort()).toEqual(['FRUIT 菠萝', 'PER 林晓梅']);
});
