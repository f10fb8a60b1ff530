import { t } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';

/** Caches the app for offline use, and announces a new version that waits for every tab to close. */
export async function registerServiceWorker(): Promise<void> {
  // A browser that refuses storage also refuses service workers, and then the app only works online.
  const registration = await navigator.serviceWorker?.register('sw.js').catch(() => undefined);
  if (!registration) return;
  const announceUpdate = () => {
    if (registration.waiting && registration.active) {
      showInfo(t`A new version of Rooftrace is ready. It starts after you close all of its tabs.`);
    }
  };
  const watchInstallation = () => registration.installing?.addEventListener('statechange', announceUpdate);
  registration.addEventListener('updatefound', watchInstallation);
  watchInstallation();
  announceUpdate();
}
