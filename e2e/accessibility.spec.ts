import AxeBuilder from '@axe-core/playwright';
import { openWithBuildings, parsePositions, pixels } from './support/editor.ts';
import { expect, test } from './support/test.ts';

test.use({ reducedMotion: 'reduce' });

/** The WCAG violations that axe finds, and the controls outside the viewport. */
async function findViolations(page) {
  await page.evaluate(() =>
    Promise.allSettled(
      document.getAnimations().map(({ finished, effect }) => effect.getTiming().iterations === 1 && finished),
    ),
  );
  const { violations } = await new AxeBuilder({ page })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'])
    .analyze();
  const outside = await page.locator('button:visible, input:visible').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { right, bottom } = control.getBoundingClientRect();
        return right > innerWidth || bottom > innerHeight;
      })
      .map((control) => `outside: ${control.ariaLabel ?? control.textContent}`),
  );
  return [
    ...violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
    ...outside,
  ];
}

for (const colorScheme of ['light', 'dark']) {
  test(`every screen passes axe and fits a laptop, in the ${colorScheme} theme`, async ({ app, page, save }) => {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    expect.soft(await findViolations(page), 'start').toEqual([]);
    await openWithBuildings({ app, save }, [20, 20, 10, 8, { status: 'suggested', confidence: 0.8 }]);
    await app.click(...parsePositions('25 24'));
    await page.keyboard.press('T');
    expect.soft(await findViolations(page), 'editor').toEqual([]);
    await page.keyboard.press('T');
    await page.keyboard.press('Shift+U');
    await app.button('Building 1').click();
    expect.soft(await findViolations(page), 'grid').toEqual([]);
    await page.keyboard.press('Escape');
    for (const panel of [
      'Review',
      'Deliver',
      'More steps and exports',
      'Shadow settings',
      'Search',
      'Choose the model',
      'Tools and keys',
    ]) {
      await app.button(panel).press('Enter');
      await expect(page.getByRole('dialog').or(page.getByRole('menu'))).toHaveCSS('opacity', '1');
      expect.soft(await findViolations(page), panel).toEqual([]);
      await page.keyboard.press('Escape');
      await expect(page.getByRole('dialog').or(page.getByRole('menu'))).toBeHidden();
    }
  });
}

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('the interface and its errors are in Chinese, until English is chosen', async ({ app, page, save }) => {
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await page.getByLabel('打开正射影像').setInputFiles(await save('村.tif', '<html></html>'));
    await expect(app.alert).toContainText('“村.tif”是网页而不是影像');
    await page.getByLabel('打开正射影像').setInputFiles(await save('村.tif', pixels));
    await expect(app.button('检测建筑')).toBeVisible();
    await page.reload();
    await app.button('English').click();
    await expect(app.button('Try a sample')).toBeVisible();
  });
});
