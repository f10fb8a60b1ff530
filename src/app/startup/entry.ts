import { listMissingFeatures } from './browser-support.ts';

// The app is imported only after this check, because an unsupported browser may fail to parse or evaluate it.
const missingFeatures = listMissingFeatures();

async function showUnsupportedNotice(): Promise<void> {
  const { t } = await import('../language/translate.ts');
  const textContent = isSecureContext
    ? t`Rooftrace needs Chrome or Edge 145, Firefox 144, or a later version. This browser lacks ${missingFeatures.join(', ')}.`
    : t`Rooftrace needs an address that starts with https://, or localhost.`;
  document.body.append(Object.assign(document.createElement('p'), { role: 'alert', textContent }));
}

if (isSecureContext && missingFeatures.length === 0) import('../main.tsx');
else showUnsupportedNotice();
