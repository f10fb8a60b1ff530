import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import sirv from 'sirv';
import { createAppDriver } from './support/app.ts';
import { pixels } from './support/editor.ts';
import { expect, test } from './support/test.ts';

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  /** Serves the build from a sub-path. `host.suffix` is appended to the service worker, as a new release would change it. */
  async function startHost() {
    const serveFile = sirv('dist/app');
    const host = createServer((request, response) => {
      const [, path] = request.url.split('/office/tools');
      if (!path) response.writeHead(404).end();
      else if (path !== '/sw.js') serveFile(Object.assign(request, { url: path }), response);
      else
        response
          .setHeader('Content-Type', 'text/javascript')
          .end(`${readFileSync('dist/app/sw.js')}\n${host.suffix ?? ''}`);
    }).listen(0, '127.0.0.1');
    await once(host, 'listening');
    return Object.assign(host, { url: `http://127.0.0.1:${host.address().port}/office/tools/?model=fast` });
  }

  const waitUntilCached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

  test('a waiting update is announced', async ({ page }) => {
    const host = await startHost();
    await page.goto(host.url);
    await waitUntilCached(page);
    await expect(page.getByText('A new version')).toBeHidden();
    host.suffix = '// The next release.';
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(page.getByRole('status')).toContainText('A new version of Rooftrace is ready');
    host.close();
  });

  test('the first visit to a sub-path of a static host works offline, without a reload', async ({ page, save }) => {
    const host = await startHost();
    await page.goto(host.url);
    await waitUntilCached(page);
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    host.close();
    host.closeAllConnections();

    const app = createAppDriver(page);
    await app.open(await save('village.tif', pixels));
    await app.detect();
    await expect(app.count).toHaveText(/^1\d$/);
    expect((await app.download('GeoPackage')).toString('latin1', 0, 6)).toBe('SQLite');
    await page.reload();
    await expect(page.getByText('village.tif')).toBeVisible();
  });
});

test('a browser that lacks a required built-in gets a message that names it', async ({ page }) => {
  await page.addInitScript(() => delete Uint8Array.prototype.toHex);
  await page.goto('');
  await expect(page.getByRole('alert')).toHaveText(/Chrome or Edge 145.* lacks Uint8Array\.toHex\.$/);
});

test('the page runs no script but its own', async ({ page }) => {
  await page.goto('');
  const blocked = page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener(
          'securitypolicyviolation',
          ({ blockedURI }) => blockedURI === 'inline' && done(globalThis.hasRun),
        );
        document.head.append(Object.assign(document.createElement('script'), { text: 'hasRun = true' }));
      }),
  );
  expect(await blocked).toBeUndefined();
});

test('the server gives nothing but the app', async ({ baseURL }) => {
  const { hostname, port } = new URL(baseURL);
  expect(hostname).toBe('127.0.0.1');
  const getStatus = async (path) => (await once(get({ hostname, port, path }), 'response'))[0].resume().statusCode;
  const paths = ['/icon.svg', '/../../package.json', '/%2e%2e/cli/rooftrace.js', '/..%5ccli%5crooftrace.js'];
  expect(await Promise.all(paths.map(getStatus))).toEqual([200, 404, 404, 404]);
});
